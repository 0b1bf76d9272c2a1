type Side = { share: { value: number } } | null;

/** A share before and after an event, and their difference with the mix of groups held fixed. */
interface ShareChange {
  before: Side;
  after: Side;
  difference: { value: number } | null;
}

/** Half a point: a smaller effect does not show in whole percentages. */
const MIN_MIX_EFFECT = 0.005;

/** After minus before as a reader works it out, from the whole percentages on the page. */
export function getDisplayedChange({ before, after }: ShareChange): number {
  const [earlier, later] = [before, after].map((side) => Number((100 * (side?.share.value ?? 0)).toFixed(0)));
  return (later - earlier) / 100;
}

/** True if holding the mix of groups fixed gives another change than subtracting the two shares. */
export function isMixRelevant({ before, after, difference }: ShareChange): boolean {
  if (!before || !after || !difference) return false;
  return Math.abs(after.share.value - before.share.value - difference.value) >= MIN_MIX_EFFECT;
}

/** The change that a sentence quotes. */
export function getQuotedChange(change: ShareChange): number {
  return change.difference && isMixRelevant(change) ? change.difference.value : getDisplayedChange(change);
}
