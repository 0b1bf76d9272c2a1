import { fingerprint } from "../../data/fingerprints";
import { Groups, groupRows } from "../../data/groups";
import { indices } from "../../data/random";
import { type Breathe, finishWithBreaths } from "../../data/steps";
import { wordsOf } from "../drift/familiar-words";

/** The duplicate id of a row that has no copy in its batch. */
export const SINGLETON = -1;

/** These bound the texts held in memory. Near-duplicates are found within a block, exact ones across blocks too. */
const MAX_BLOCK_ROWS = 100_000;
const MAX_BLOCK_CHARACTERS = 16_000_000;

/** The rows of one block that copy one another, with the fingerprint of the first. */
export interface DuplicateGroup<Row> {
  rows: Row[];
  key: number;
  words: Int32Array;
}

/** Groups a stream of rows by the split's rule: equal after normalising (a retweet is), near-duplicate or excerpt. */
export class DuplicateGrouper<Row extends { text: string }> {
  private block: Row[] = [];
  private characterCount = 0;
  private rowCount = 0;
  /** For each finished block, its rows' fingerprint keys and the first row of each one's group within the block. */
  private readonly blocks: { keys: Float64Array; groups: Int32Array }[] = [];

  constructor(
    private readonly onGroup: (group: DuplicateGroup<Row>) => void,
    private readonly breathe: Breathe,
    private readonly maxBlockRows = MAX_BLOCK_ROWS,
  ) {}

  async addRows(rows: Row[]): Promise<void> {
    for (const row of rows) {
      this.block.push(row);
      this.characterCount += row.text.length;
    }
    if (this.block.length >= this.maxBlockRows || this.characterCount >= MAX_BLOCK_CHARACTERS) await this.flushBlock();
  }

  /** Ends the stream. For each row, the index of the first row of its group, or `SINGLETON`. */
  async getDuplicateIds(): Promise<Int32Array> {
    await this.flushBlock();
    const keys = new Float64Array(this.rowCount);
    const groups = new Groups(new Int32Array(this.rowCount));
    let offset = 0;
    for (const block of this.blocks) {
      keys.set(block.keys, offset);
      groups.parents.set(
        block.groups.map((first) => first + offset),
        offset,
      );
      offset += block.keys.length;
    }
    // Sorting takes a fraction of a Map's memory, and has no limit on the number of entries.
    const order = indices(keys.length).sort((a, b) => keys[a] - keys[b]);
    for (let i = 1; i < order.length; i++) {
      if (keys[order[i]] === keys[order[i - 1]]) groups.join(order[i], order[i - 1]);
    }
    const ids = new Int32Array(keys.length).fill(SINGLETON);
    for (let row = 0; row < ids.length; row++) {
      const first = groups.find(row);
      if (first !== row) ids[row] = ids[first] = first;
    }
    return ids;
  }

  private async flushBlock(): Promise<void> {
    const { block, breathe } = this;
    this.block = [];
    this.characterCount = 0;
    const fingerprints = await finishWithBreaths(fingerprint(block.map(({ text }) => text)), breathe);
    const { groups } = await finishWithBreaths(groupRows(fingerprints, new Int32Array(block.length)), breathe);
    this.blocks.push({ keys: fingerprints.keys, groups });
    this.rowCount += block.length;
    const members = new Map<number, Row[]>();
    groups.forEach((first, row) => {
      if (!members.get(first)?.push(block[row])) members.set(first, [block[row]]);
    });
    for (const [first, rows] of members) {
      this.onGroup({ rows, key: fingerprints.keys[first], words: wordsOf(fingerprints, first) });
    }
  }
}

/** The predicate is true for a singleton, and the first time that it is given any other duplicate id. */
export function createDuplicateFilter(): (duplicateId: number) => boolean {
  const seenIds = new Set<number>();
  return (id) => {
    if (seenIds.has(id)) return false;
    if (id !== SINGLETON) seenIds.add(id);
    return true;
  };
}
