import type { TextSettings } from "../../text/settings";
import type { SparseRows } from "../../text/sparse-rows";
import type { LearningJob, ModelState, Reading } from "../architecture";
import { fitMeanVectors, openMeanVectors } from "../vectors/mean";
import type { VectorSettings } from "../vectors/settings";
import type { EncodedTexts } from "./batch";
import { uniformValues } from "./layers";
import type { NetworkInput } from "./network";

/** A way to make one row of numbers of a whole text. */
export interface Features<Settings> {
  fit(job: LearningJob<Settings>): Promise<ModelState>;
  open(
    state: ModelState,
    settings: Settings,
  ): { width: number; rows(texts: readonly string[], words?: string[][]): SparseRows; read(text: string): Reading };
}

export const meanVectorFeatures: Features<VectorSettings & TextSettings> = {
  fit: fitMeanVectors,
  open(state, settings) {
    const { width, encode, read } = openMeanVectors(state, settings);
    return {
      width,
      rows: (texts, words) => ({
        offsets: new Int32Array(texts.length + 1).map((_, row) => row * width),
        columns: new Int32Array(texts.length * width).map((_, entry) => entry % width),
        values: encode(texts, words),
      }),
      read,
    };
  },
};

function withConstantColumn(sparse: SparseRows, column: number): EncodedTexts {
  const texts = sparse.offsets.length - 1;
  const offsets = sparse.offsets.map((offset, row) => offset + row);
  const ids = new Int32Array(offsets[texts]).fill(column);
  const values = new Float32Array(ids.length).fill(1);
  for (let row = 0; row < texts; row++) {
    for (let entry = sparse.offsets[row]; entry < sparse.offsets[row + 1]; entry++) {
      ids[entry + row] = sparse.columns[entry];
      values[entry + row] = sparse.values[entry];
    }
  }
  return { offsets, ids, values };
}

/**
 * A text's features as weights on rows of the table, which is the first layer, `firstUnits` wide. A weight of one on
 * its last row gives the bias.
 */
export function featureInput<Settings extends { firstUnits: number }>(
  choose: (settings: Settings) => Features<Settings>,
): NetworkInput<Settings> {
  return {
    async fit(job, random) {
      const features = choose(job.settings);
      const state = await features.fit(job);
      const rows = features.open(state, job.settings).width + 1;
      return { state, table: uniformValues(rows * job.settings.firstUnits, rows ** -0.5, random) };
    },

    open(state, settings) {
      const { width, rows, read } = choose(settings).open(state, settings);
      return {
        tableShape: [width + 1, settings.firstUnits],
        encode: (texts, words) => withConstantColumn(rows(texts, words), width),
        read,
      };
    },
  };
}
