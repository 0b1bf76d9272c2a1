const JUDGED_ON = 400;
const RIGHT_TO_LEFT = /[\u0590-\u08ff\ufb1d-\ufefc]/;

/** For `dir`. “auto” goes by the first letter, and so lays out an Arabic tweet that starts with @name backwards. */
export function directionOf(text: string): "rtl" | "auto" {
  const start = text.slice(0, JUDGED_ON);
  if (!RIGHT_TO_LEFT.test(start)) return "auto";
  const letters = start.replace(/@\w+|https?:\S+/g, "").match(/\p{L}/gu) ?? [];
  return 2 * letters.filter((letter) => RIGHT_TO_LEFT.test(letter)).length > letters.length ? "rtl" : "auto";
}
