/** Writes the probabilities of one row's logits, and returns the logarithm of the sum of their exponentials. */
export function softmax(logits: Float32Array | Float64Array, probabilities: Float64Array): number {
  let top = logits[0];
  for (let c = 1; c < logits.length; c++) if (logits[c] > top) top = logits[c];
  let sum = 0;
  for (let c = 0; c < logits.length; c++) {
    probabilities[c] = logits[c] === top ? 1 : Math.exp(logits[c] - top);
    sum += probabilities[c];
  }
  for (let c = 0; c < logits.length; c++) probabilities[c] /= sum;
  return top + Math.log(sum);
}
