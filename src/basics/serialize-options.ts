/** JSON with sorted keys, so that equal options give equal strings whatever the order in which they were set. */
export function serializeOptions(options: object): string {
  return JSON.stringify(options, (_, value) =>
    typeof value === "object" && value !== null && !Array.isArray(value)
      ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)))
      : value,
  );
}
