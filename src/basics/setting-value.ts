/** A number, `true` or `false` is taken as such. The model's schema checks the rest. */
export function settingValue(text: string): string | number | boolean {
  if (text === "true" || text === "false") return text === "true";
  return Number.isFinite(Number(text)) ? Number(text) : text;
}
