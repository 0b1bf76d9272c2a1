import { collectSample, GroupedSample } from "../../evaluate/grouped-sample";
import { share, sum } from "../../evaluate/metrics";
import { isRight, type TestRows } from "./test-rows";
import type { Band, BandScore, ConfidenceReport, Trade } from "./types";

const BANDS = 10;

export function isInBand(confidence: number, { from, to }: Band): boolean {
  return confidence >= from && (confidence < to || to === 1);
}

/** How sure the model is against how often it is right, for some places among the test rows, in order. */
export function confidenceReport(test: TestRows, places: Int32Array, groups: Int32Array): ConfidenceReport {
  const bands = Array.from({ length: BANDS }, (_, i) =>
    scoreBand(test, places, groups, { from: i / BANDS, to: (i + 1) / BANDS }),
  ).filter(({ rows }) => rows > 0);
  const gaps = bands.map(({ rows, meanConfidence, accuracy }) => rows * Math.abs(meanConfidence - accuracy.value));
  return { rows: places.length, bands, gap: share(sum(gaps), places.length), trades: trades(test, places, groups) };
}

function scoreBand(test: TestRows, places: Int32Array, groups: Int32Array, band: Band): BandScore {
  const within = places.filter((place) => isInBand(test.confidence[place], band));
  const rows = within.length;
  const confidence = within.reduce((total, place) => total + test.confidence[place], 0);
  const accuracy = collectSample(within, groups, (index) => isRight(test, index)).getProportion();
  return { ...band, rows, meanConfidence: share(confidence, rows), accuracy };
}

function trades(test: TestRows, places: Int32Array, groups: Int32Array): Trade[] {
  const found: Trade[] = [];
  const sample = new GroupedSample();
  let rows = 0;
  for (let percent = 99; percent >= 0; percent--) {
    const threshold = percent / 100;
    for (; rows < places.length && test.confidence[places[rows]] >= threshold; rows++) {
      sample.add(Number(isRight(test, places[rows])), groups[places[rows]]);
    }
    found[percent] = { threshold, rows, coverage: share(rows, places.length), accuracy: sample.getProportion() };
  }
  return found;
}
