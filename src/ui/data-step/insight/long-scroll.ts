/** Browsers cap an element's height at a few million pixels, so the scrollbar's track stands for at most this many rows. */
export const MAX_TRACK = 40_000;
/** At either end the track has a row for each row, so that the first and last are always reached exactly. */
const EDGE = 1000;
/** A longer move than a wheel or a finger makes between two events: the thumb was dragged. */
const JUMP = 40;

/** Where a list is scrolled to, in rows. */
export interface Position {
  /** Along the scrollbar's track. */
  track: number;
  /** Along the list: the row at the top. */
  first: number;
}

/** Carries a place on one length to another: as it is near the ends, and in proportion between. */
function carry(place: number, from: number, to: number): number {
  if (from === to || place <= EDGE) return place;
  if (place >= from - EDGE) return to - (from - place);
  return EDGE + ((place - EDGE) * (to - 2 * EDGE)) / (from - 2 * EDGE);
}

export function positionAt(first: number, total: number): Position {
  return { first, track: carry(first, total, Math.min(total, MAX_TRACK)) };
}

/** Small moves go row for row, so that a wheel skips nothing. The thumb spans the whole list. */
export function afterScroll(last: Position, track: number, total: number): Position {
  const length = Math.min(total, MAX_TRACK);
  // Half an edge is room enough for the thumb to be put back before the track's own place must count.
  const isStep = Math.abs(track - last.track) < JUMP && track > EDGE / 2 && track < length - EDGE / 2;
  return { track, first: isStep ? last.first + track - last.track : carry(track, length, total) };
}
