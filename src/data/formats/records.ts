import { MAX_COLUMNS, tooManyColumns } from "../limits";
import { cellText } from "../rows";

export function isRecord(value: unknown): value is Record<string, unknown> {
  const isBuiltIn = Array.isArray(value) || value instanceof Date || value instanceof Uint8Array;
  return typeof value === "object" && value !== null && !isBuiltIn;
}

const DEEPEST_COLUMN = 4;

/** Lays records out in columns, adding one for each new key. A nested key is named "user.name". */
export class RecordColumns {
  readonly header: string[] = [];
  private readonly positions = new Map<string, number>();

  constructor(private readonly name: string) {}

  cells(record: unknown): string[] {
    const cells: string[] = new Array(this.header.length).fill("");
    if (isRecord(record)) this.fill(cells, record, "", 1);
    else if (Array.isArray(record))
      this.fill(cells, Object.fromEntries(record.map((v, i) => [i + 1, v])), "column ", 1);
    else if (record !== null) cells[this.position("text")] = cellText(record);
    return cells;
  }

  private fill(cells: string[], record: Record<string, unknown>, prefix: string, depth: number): void {
    for (const key in record) {
      const value = record[key];
      if (isRecord(value) && depth < DEEPEST_COLUMN) this.fill(cells, value, `${prefix}${key}.`, depth + 1);
      else cells[this.position(prefix + key)] = cellText(value);
    }
  }

  private position(key: string): number {
    let position = this.positions.get(key);
    if (position === undefined) {
      position = this.header.push(key) - 1;
      if (position >= MAX_COLUMNS) throw tooManyColumns(this.name);
      this.positions.set(key, position);
    }
    return position;
  }
}
