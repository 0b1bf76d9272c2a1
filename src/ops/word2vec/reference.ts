import type { Word2VecModel, Word2VecSizes } from "./index";

/** In plain loops, as stock ops cannot take tiny steps one after another. */
export function word2vecReference(initial: Float32Array, { width, negatives }: Word2VecSizes): Word2VecModel {
  const inputs = initial.slice();
  const outputs = new Float32Array(inputs.length);
  const context = new Float32Array(width);
  const change = new Float32Array(width);
  const steps = new Float32Array(negatives + 1);

  /** All are scored before any moves. The first is the true word, and a negative that equals it is passed over. */
  function contrast(targets: Int32Array, rate: number): void {
    targets.forEach((word, i) => {
      let score = 0;
      for (let c = 0; c < width; c++) score += context[c] * outputs[word * width + c];
      steps[i] = i > 0 && word === targets[0] ? 0 : rate * (Number(i === 0) - 1 / (1 + Math.exp(-score)));
    });
    targets.forEach((word, i) => {
      for (let c = 0, start = word * width, step = steps[i]; c < width; c++) {
        change[c] += step * outputs[start + c];
        outputs[start + c] += step * context[c];
      }
    });
  }

  return {
    learn(examples, rate) {
      for (let at = 0; at < examples.length; at += examples[at] + negatives + 2) {
        const count = examples[at];
        const truth = at + count + 1;
        context.fill(0);
        change.fill(0);
        for (let i = at + 1; i < truth; i++) {
          for (let c = 0, start = examples[i] * width; c < width; c++) context[c] += inputs[start + c] / count;
        }
        contrast(examples.subarray(truth, truth + negatives + 1), rate);
        // As in the original tool, each context word takes the whole change, not its share of it.
        for (let i = at + 1; i < truth; i++) {
          for (let c = 0, start = examples[i] * width; c < width; c++) inputs[start + c] += change[c];
        }
      }
    },
    vectors: async () => inputs,
    dispose: () => {},
  };
}
