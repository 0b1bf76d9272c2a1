/** A unit that models read. `original.slice(start, end)` is what it came from. */
export interface Token {
  /** The cleaned form, as it stands in a vocabulary. */
  text: string;
  start: number;
  end: number;
}
