import { getWorkgroupBytes, type Tiling } from "../webgpu/matmul";
import type { DeviceCapabilities } from "../webgpu/tuning-family";

export interface MatmulCandidate {
  /** An index into `TILINGS`. Candidates that differ only in split-K share their programs. */
  tilingIndex: number;
  /** Split-K divides the summed axis until there are about this many workgroups. At 0 it is off. */
  targetWorkgroups: number;
}

export const TILINGS: Tiling[] = [
  { rows: 32, columns: 32, depth: 16, rowBlocks: 1, columnBlocks: 1 },
  { rows: 32, columns: 64, depth: 32, rowBlocks: 1, columnBlocks: 1 },
  { rows: 64, columns: 64, depth: 16, rowBlocks: 2, columnBlocks: 1 },
  { rows: 64, columns: 128, depth: 16, rowBlocks: 2, columnBlocks: 2 },
  { rows: 128, columns: 128, depth: 16, rowBlocks: 2, columnBlocks: 2 },
];
const TARGET_WORKGROUPS = [0, 512];
/** A shorter split costs more in its second pass than it gains. */
const MIN_SPLIT_DEPTH = 128;

/** By names such as "64x64x16/8x4/split512": the tile, a lane's register tile, and split-K's target. */
const CANDIDATES = new Map<string, MatmulCandidate>(
  TILINGS.flatMap((tiling, tilingIndex) =>
    TARGET_WORKGROUPS.map((targetWorkgroups) => {
      const { rows, columns, depth, rowBlocks, columnBlocks } = tiling;
      const name = `${rows}x${columns}x${depth}/${4 * rowBlocks}x${4 * columnBlocks}`;
      return [targetWorkgroups ? `${name}/split${targetWorkgroups}` : name, { tilingIndex, targetWorkgroups }] as const;
    }),
  ),
);

export function listMatmulCandidates({ limits }: DeviceCapabilities): string[] {
  return [...CANDIDATES]
    .filter(([, { tilingIndex }]) => getWorkgroupBytes(TILINGS[tilingIndex]) <= limits.maxComputeWorkgroupStorageSize)
    .map(([name]) => name);
}

/** The autotuner verifies the tilings on aligned sizes, so others keep the baseline's. */
export function getMatmulCandidate(name: string | undefined, isAligned: boolean): MatmulCandidate {
  const { tilingIndex = 0, targetWorkgroups = 0 } = CANDIDATES.get(name ?? "") ?? {};
  return { tilingIndex: isAligned ? tilingIndex : 0, targetWorkgroups };
}

export function planSplits(
  candidate: MatmulCandidate,
  tileCount: number,
  depth: number,
): { splitCount: number; splitDepth: number } {
  const maxSplits = Math.min(Math.floor(candidate.targetWorkgroups / tileCount), Math.floor(depth / MIN_SPLIT_DEPTH));
  if (!(maxSplits > 1)) return { splitCount: 1, splitDepth: depth };
  const sliceDepth = TILINGS[candidate.tilingIndex].depth;
  const splitDepth = sliceDepth * Math.ceil(depth / maxSplits / sliceDepth);
  return { splitCount: Math.ceil(depth / splitDepth), splitDepth };
}

export interface LayerSizes {
  rows: number;
  inputs: number;
  outputs: number;
}

/** A typical layer of each shape class: a recurrent network's, an encoder's two in training, and one in inference. */
export const SHAPE_CLASSES = {
  small: { rows: 1216, inputs: 100, outputs: 512 },
  wide: { rows: 832, inputs: 384, outputs: 1536 },
  deep: { rows: 832, inputs: 1536, outputs: 384 },
  large: { rows: 4096, inputs: 384, outputs: 1536 },
} satisfies Record<string, LayerSizes>;

export function classifyShape({ rows, inputs, outputs }: LayerSizes): keyof typeof SHAPE_CLASSES {
  if (rows * inputs * outputs < 1e8) return "small";
  // Only many rows give enough tiles to fill a GPU without split-K, however long the sum is.
  if (rows >= 2048) return "large";
  return outputs > inputs ? "wide" : "deep";
}
