import { gatherRows } from "./weights";

/** The distinct ids of some texts, and the texts again as places among those. */
export function renumber(texts: Int32Array[]): { distinct: Int32Array; texts: Int32Array[] } {
  const places = new Map<number, number>();
  function placeOf(id: number): number {
    if (!places.has(id)) places.set(id, places.size);
    return places.get(id) as number;
  }
  const renumbered = texts.map((text) => text.map(placeOf));
  return { distinct: Int32Array.from(places.keys()), texts: renumbered };
}

/** The rows of the table that a run's texts use. Only these can learn, so only these go to the back end. */
export class UsedWords {
  /** The texts, as places among the used rows. */
  readonly texts: Int32Array[];
  private readonly ids: Int32Array;

  constructor(
    private readonly table: Float32Array,
    private readonly width: number,
    texts: Int32Array[],
  ) {
    ({ distinct: this.ids, texts: this.texts } = renumber(texts));
  }

  get initial(): { shape: number[]; values: Float32Array } {
    return { shape: [this.ids.length, this.width], values: gatherRows(this.table, this.width, this.ids) };
  }

  /** A copy of the whole table, with the used rows replaced. */
  merged(rows: Float32Array): Float32Array {
    const table = this.table.slice();
    this.ids.forEach((id, i) => {
      table.set(rows.subarray(i * this.width, (i + 1) * this.width), id * this.width);
    });
    return table;
  }
}
