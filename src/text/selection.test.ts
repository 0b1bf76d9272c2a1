import { expect, test } from "vitest";
import { columnInformation, placesOfHighest, selectByInformation } from "./selection";

const ENTRIES = [[0, 2, 4], [0, 4], [4, 2, 1], [0, 1, 4], [1, 2, 4], [4, 5], [2, 4, 5], [4]];
const labels = Int32Array.of(0, 0, 1, 1, 1, 2, 2, 2);
const rows = {
  offsets: Int32Array.from({ length: ENTRIES.length + 1 }, (_, row) => ENTRIES.slice(0, row).flat().length),
  columns: Int32Array.from(ENTRIES.flat()),
  values: Float32Array.from(ENTRIES.flat(), () => 0.5),
};

// Recorded from scikit-learn's mutual_info_classif(X > 0, y, discrete_features=True), divided by ln 2.
test("matches scikit-learn, with an empty column, a full one and a class with no row", () => {
  expect([...columnInformation(rows, 6, labels, 4)]).toEqual(
    [0.61007, 0.95443, 0.06128, 0, 0, 0.46692].map((bits) => expect.closeTo(bits, 4)),
  );
});

test("gives the most telling columns in their own order", () => {
  expect([...selectByInformation(rows, 6, labels, 3, 3)]).toEqual([0, 1, 5]);
  expect([...selectByInformation(rows, 6, labels, 3, 99)]).toEqual([0, 1, 2, 3, 4, 5]);
});

test("a tie goes to the earlier place", () => {
  expect([...placesOfHighest(Int32Array.of(2, 2, 1, 2, 3), 3)]).toEqual([0, 1, 4]);
  expect(placesOfHighest(new Int32Array(0), 3)).toHaveLength(0);
});
