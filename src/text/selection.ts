import { groupTerm, mutualInformation } from "./information";
import type { SparseRows } from "./sparse-rows";

/** The places of the `limit` highest scores, in rising order; of equal scores, the earlier. */
export function placesOfHighest(scores: Int32Array | Float32Array, limit: number): Int32Array {
  const places = new Int32Array(Math.min(limit, scores.length));
  const highest = scores.toSorted().subarray(scores.length - places.length);
  let ties = highest.lastIndexOf(highest[0]) + 1;
  for (let i = 0, found = 0; found < places.length; i++) {
    if (scores[i] > highest[0] || (scores[i] === highest[0] && ties-- > 0)) places[found++] = i;
  }
  return places;
}

/** For each column, the bits that a row's having an entry there tells about its label. */
export function columnInformation(
  rows: SparseRows,
  columns: number,
  labels: Int32Array,
  classes: number,
): Float32Array {
  const texts = rows.offsets.length - 1;
  const byClass = Array.from({ length: classes }, (): number[] => []);
  for (let row = 0; row < texts; row++) byClass[labels[row]].push(row);

  const textsWith = new Int32Array(columns);
  const inClass = new Int32Array(columns);
  const sums = new Float64Array(columns);
  for (const members of byClass) {
    const seen: number[] = [];
    for (const row of members) {
      for (let i = rows.offsets[row]; i < rows.offsets[row + 1]; i++) {
        if (inClass[rows.columns[i]]++ === 0) seen.push(rows.columns[i]);
      }
    }
    for (const column of seen) {
      sums[column] += groupTerm(members.length, inClass[column]);
      textsWith[column] += inClass[column];
      inClass[column] = 0;
    }
  }
  return new Float32Array(columns).map((_, column) => mutualInformation(texts, textsWith[column], sums[column]));
}

/** The `keep` columns with the most mutual information with the label, in rising order. */
export function selectByInformation(
  rows: SparseRows,
  columns: number,
  labels: Int32Array,
  classes: number,
  keep: number,
): Int32Array {
  return placesOfHighest(columnInformation(rows, columns, labels, classes), keep);
}
