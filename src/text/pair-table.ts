/** Numbers pairs of integers 0, 1, 2... in order of first sight, in typed arrays of a fixed size. */
export class PairTable {
  size = 0;
  /** Pair p is `members[2p]`, `members[2p + 1]`. */
  readonly members: Int32Array;
  /** Open addressing, at most half full. A slot holds a pair's number plus one, or zero. */
  private readonly slots: Int32Array;

  constructor(readonly capacity: number) {
    this.members = new Int32Array(2 * capacity);
    this.slots = new Int32Array(2 ** Math.ceil(Math.log2(2 * capacity + 1)));
  }

  /** The pair's number, or -1. */
  find(first: number, second: number): number {
    return this.slots[this.slotOf(first, second)] - 1;
  }

  /** The pair's number, or -1 if it is new and the table is full. */
  add(first: number, second: number): number {
    const slot = this.slotOf(first, second);
    if (this.slots[slot] === 0 && this.size < this.capacity) {
      this.members[2 * this.size] = first;
      this.members[2 * this.size + 1] = second;
      this.slots[slot] = ++this.size;
    }
    return this.slots[slot] - 1;
  }

  private slotOf(first: number, second: number): number {
    const { slots, members } = this;
    const mask = slots.length - 1;
    const hash = Math.imul(Math.imul(first, 0x9e3779b1) ^ second, 0x85ebca6b);
    for (let slot = (hash ^ (hash >>> 15)) & mask; ; slot = (slot + 1) & mask) {
      const pair = slots[slot] - 1;
      if (pair < 0 || (members[2 * pair] === first && members[2 * pair + 1] === second)) return slot;
    }
  }
}
