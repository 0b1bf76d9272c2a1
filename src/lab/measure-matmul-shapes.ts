import { getEncoderConfig, type MeasuredEncoder } from "./measure-checkpoint";

export type MatmulShape = [rowCount: number, inputCount: number, outputCount: number];

/** Tokens in a default fine-tuning batch of short texts, rounded up. */
const BATCH_TOKEN_COUNTS: Record<MeasuredEncoder, number> = { minilm: 1024, bert: 512 };
const REDUCED_SHAPE: MatmulShape = [16, 384, 384];

/**
 * The four matmuls of a layer of each encoder: query-key-value, attention output and the two feed-forward ones. They
 * have the rows of a fine-tuning batch, and then each of `extraRowCounts`. With `isReduced` there is one small shape.
 */
export function listMeasuredShapes(
  isReduced: boolean,
  extraRowCounts: number[] = [],
): { encoder: MeasuredEncoder; shape: MatmulShape }[] {
  if (isReduced) return [{ encoder: "minilm", shape: REDUCED_SHAPE }];
  return (["minilm", "bert"] as const).flatMap((encoder) => {
    const { width, feedForward } = getEncoderConfig(encoder);
    return [BATCH_TOKEN_COUNTS[encoder], ...extraRowCounts]
      .flatMap((rowCount): MatmulShape[] => [
        [rowCount, width, 3 * width],
        [rowCount, width, width],
        [rowCount, width, feedForward],
        [rowCount, feedForward, width],
      ])
      .map((shape) => ({ encoder, shape }));
  });
}
