import type { Kernel } from "../kernel";
import dropout from "../webgpu/dropout.wgsl?raw";
import functions from "../webgpu/functions.wgsl?raw";
import { specializeMatmul, type Tiling } from "../webgpu/matmul";
import matmul from "../webgpu/matmul.wgsl?raw";
import { type Arguments, createJob, type Implementation, memoizeProgram, type Program } from "../webgpu/program";
import backward from "./backward.wgsl?raw";
import forward from "./forward.wgsl?raw";
import { attentionBackward, attentionForward } from "./index";
import shared from "./tiles.wgsl?raw";

/** Most texts are about as long as a tile, so a larger one would mostly hold masked scores. */
const TILING: Tiling = { rows: 32, columns: 32, depth: 32, rowBlocks: 1, columnBlocks: 1 };

type Sizes = Record<"tokens" | "texts" | "heads" | "width" | "parts", number>;

const countHeadTiles = ({ tokens, heads }: Sizes): number => Math.ceil(tokens / TILING.rows) * heads;

/** One product of every text's tokens with each other, if the texts are of one length. */
function productWork({ tokens, texts, heads, width }: Sizes): number {
  return (tokens * tokens * heads * width) / texts;
}

function implementAttention<S extends typeof attentionForward.slots | typeof attentionBackward.slots>(
  kernel: Kernel<S>,
  source: string,
  program: Pick<Program<S>, "vectors" | "workgroups" | "work">,
): Implementation<S> {
  const getProgram = memoizeProgram(
    (isAligned: boolean): Program<S> => ({
      ...specializeMatmul(TILING, isAligned),
      aliases: { Scalar: "f32", Real: "vec4f" },
      ...program,
      sources: [dropout, functions, matmul, shared, source],
      integers: ["offsets", "byLength", "textOf"],
    }),
  );
  return {
    kernel,
    plan: (args) => [createJob(kernel, getProgram((args as Arguments<S> & Sizes).width % 4 === 0), args)],
  };
}

export const attentionKernels = [
  implementAttention(attentionForward, forward, {
    vectors: ["x", "y"],
    workgroups: countHeadTiles,
    work: (args) => 2 * productWork(args),
  }),
  implementAttention(attentionBackward, backward, {
    vectors: ["x", "y", "dx", "dy"],
    workgroups: (args) => countHeadTiles(args) * (args.parts > 1 ? 2 : 1),
    work: (args) => 7 * productWork(args),
  }),
];
