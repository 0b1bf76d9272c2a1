import { InputError } from "./input-error";

export const MAX_ROWS = 2_000_000;
export const MAX_BYTES = 500_000_000;
export const MAX_CLASSES = 200;
export const MAX_CELL_LENGTH = 1_000_000;
/** How far a reader looks for the end of a row. */
export const MAX_ROW_LENGTH = 8 * MAX_CELL_LENGTH;
/** As many as a spreadsheet holds. */
export const MAX_COLUMNS = 16_384;

export function tooLarge(name: string): InputError {
  return new InputError(`${name} takes the data past the limit of 500 MB unpacked; use a sample or fewer columns.`);
}

export function tooManyRows(name: string): InputError {
  return new InputError(`${name} takes the data past the limit of 2 million rows; train on a sample of it.`);
}

export function cellTooLong(name: string, line?: number): InputError {
  const place = line === undefined ? name : `Line ${line} of ${name}`;
  return new InputError(`${place} has a cell past the limit of 1 MB; shorten or remove that row.`);
}

export function tooManyColumns(name: string): InputError {
  return new InputError(`${name} is past the limit of ${MAX_COLUMNS} columns; save it with one row for each text.`);
}

export function cutOff(name: string): InputError {
  return new InputError(`${name} is cut off or damaged; download or export it again.`);
}

export function endsEarly(name: string, line: number): InputError {
  return new InputError(`${name} is cut off in the row on line ${line}; download it again, or delete that last row.`);
}
