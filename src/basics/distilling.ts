/** The teacher labels this many texts at most, unless the user says otherwise. */
export const USUAL_MOST_TEXTS = 20_000;
export const MOST_TEXTS = 200_000;

/** The rows of the table that distilling ends with, in order. */
export const DISTILLED_ROWS = [
  ["teacher", "Teacher"],
  ["student", "Student"],
  ["link", "Student in a link"],
  ["alone", "Untaught"],
  ["aloneLink", "Untaught in a link"],
] as const;
