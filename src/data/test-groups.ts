import type { Dataset } from "./dataset";
import { fingerprintRows } from "./fingerprints";
import { groupRows } from "./groups";
import { indices } from "./random";
import type { Steps } from "./steps";

/**
 * A group id for each of `rows`, by the split's rule: duplicates, near-duplicates and the user's groups. It is derived
 * from the rows themselves, so a separate test file and a stored split have groups too.
 */
export function* groupTestRows(
  { texts, groups: userGroups }: { texts: readonly string[] } & Pick<Dataset, "groups">,
  rows = indices(texts.length),
): Steps<Int32Array> {
  const fingerprints = yield* fingerprintRows(texts, rows);
  // One class for all rows: a rare class with few groups in the test set must not be mistaken for templates.
  const labels = new Int32Array(rows.length);
  return (yield* groupRows(fingerprints, labels, userGroups && rows.map((row) => userGroups[row]))).groups;
}
