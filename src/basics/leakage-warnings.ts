/** Accounts for the rows that a split by group leaves in no part. Undefined if there are none. */
export function describeExcludedCopies({ excludedCopies }: { excludedCopies?: number }): string | undefined {
  if (!excludedCopies) return undefined;
  const rows = excludedCopies === 1 ? "1 row" : `${excludedCopies.toLocaleString("en")} rows`;
  return `Left out ${rows} whose text has a copy on another side of the split, so that no scored text was trained on.`;
}

/** One sentence for each way in which test texts overlap the training data. */
export function describeLeakage(rows: { test: number; testOverlap: number; testNearCopies: number }): string[] {
  const describeCount = (count: number): string =>
    `${count.toLocaleString("en")} of the ${rows.test.toLocaleString("en")} test texts`;
  const causes = [
    rows.testOverlap > 0 && `${describeCount(rows.testOverlap)} are also in the training data`,
    rows.testNearCopies > 0 &&
      `The texts follow so few templates that ${describeCount(rows.testNearCopies)} have a near copy in the training data`,
  ];
  return causes.filter((cause) => cause !== false).map((cause) => `${cause}, so the scores may flatter the model.`);
}
