import { indices } from "../../data/random";
import { paced } from "../../text/paced";
import type { TextSettings } from "../../text/settings";
import type { ModelState } from "../architecture";
import { savedArray } from "../saved-state";
import { fitMeanVectors, type MeanVectors, openMeanVectors } from "../vectors/mean";
import { describeVectors, type VectorSettings } from "../vectors/settings";
import type { RowInput } from "./input";
import type { RowReader } from "./row-model";
import { keepRows, type Rows } from "./rows";

type Settings = VectorSettings & TextSettings;

/** Enough shuffled rows to know a mean and a spread. */
const MEASURED_ROWS = 2000;
const LEAST_VARIANCE = 1e-12;

/** Centres each dimension and scales it so that rows are about 1 long, as TF-IDF's are: C and rates then suit both. */
async function fitScaling(
  { width, encode }: MeanVectors,
  texts: string[],
  breathe: () => Promise<void>,
): Promise<ModelState["arrays"]> {
  const means = new Float64Array(width);
  const squares = new Float64Array(width);
  await paced(texts.length, breathe, (row) => {
    encode([texts[row]]).forEach((value, i) => {
      means[i] += value / texts.length;
      squares[i] += value ** 2 / texts.length;
    });
    return texts[row].length + width;
  });
  const scales = Float32Array.from(means, (mean, i) => {
    const variance = squares[i] - mean ** 2;
    return variance > LEAST_VARIANCE ? (variance * width) ** -0.5 : 0;
  });
  return { centres: Float32Array.from(means), scales };
}

function openScaled(state: ModelState, { width, encode, read }: MeanVectors): RowReader {
  const centres = savedArray(state, "centres", width);
  const scales = savedArray(state, "scales", width);
  const columns = indices(width);
  return {
    width,
    rowOf(text, words) {
      const values = encode([text], words && [words]);
      let squaredLength = 0;
      for (let i = 0; i < width; i++) {
        values[i] = (values[i] - centres[i]) * scales[i];
        squaredLength += values[i] ** 2;
      }
      return { start: 0, end: width, squaredLength, columns, values };
    },
    read,
  };
}

/** A text as the mean of its words' vectors: a row with an entry in every column. */
export const vectorInput: RowInput<Settings> = {
  async fit(job) {
    const breathe = (): Promise<void> => job.breathe();
    const { terms, arrays } = await fitMeanVectors(job);
    const vectors = openMeanVectors({ terms, arrays }, job.settings);
    const scaling = await fitScaling(vectors, job.train.texts.slice(0, MEASURED_ROWS), breathe);
    const state = { terms, arrays: { ...arrays, ...scaling } };
    const { width, rowOf } = openScaled(state, vectors);
    const rowsOf = (texts: string[]): Promise<Rows> =>
      keepRows({ count: texts.length, make: (index) => rowOf(texts[index]), sizeAtMost: () => width }, breathe);
    return { state, width, train: await rowsOf(job.train.texts), validation: await rowsOf(job.validationTexts) };
  },
  open: (state, settings) => openScaled(state, openMeanVectors(state, settings)),
  stages: (settings) => [[{ title: "Mean word vector", detail: describeVectors(settings) }]],
};
