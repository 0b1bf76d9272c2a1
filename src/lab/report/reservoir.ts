import { seededRandom } from "../../data/random";

/** An even, repeatable sample of a stream of any length. */
export class Reservoir<Item> {
  readonly items: Item[] = [];
  seen = 0;
  private readonly random = seededRandom(1, "reservoir");

  constructor(private readonly size: number) {}

  add(item: Item): void {
    const place = this.seen < this.size ? this.seen : Math.floor(this.random() * (this.seen + 1));
    this.seen++;
    // A cell is a slice of a whole chunk of its file, which it would keep in memory.
    if (place < this.size) this.items[place] = structuredClone(item);
  }
}
