import type { Kernel, KernelArguments, Slots } from "../kernel";
import type { Region } from "./buffer-pool";

/** Invocations in a workgroup, unless a program sets `LANES` among its constants. */
export const LANES = 64;

/** A launch's arguments, with each tensor replaced by its buffer region. */
export type Arguments<S extends Slots = Slots> = KernelArguments<S, Region>;

export type Constants = Record<string, number | boolean>;

/**
 * One compiled form of a kernel, cached by object identity. Its WGSL sees each tensor slot as an array and each number
 * as a member of `args`.
 */
export interface Program<S extends Slots = Slots> {
  /** Files that together define `run(group, lane)`. */
  sources: string[];
  /** The tensors that hold integers. */
  integers?: readonly (keyof S)[];
  /**
   * The tensors that are accessed four elements at a time, through `load_NAME(index)` and
   * `store_NAME(index, value, count)`. With the constant `IS_ALIGNED` they are bound as `vec4f`.
   */
  vectors?: readonly (keyof S)[];
  constants?: Constants;
  /** WGSL type aliases. `Real`, the type that functions.wgsl computes on, defaults to `f32`. */
  aliases?: Record<string, string>;
  extensions?: readonly ("f16" | "subgroups")[];
  workgroups(args: Arguments<S>): number;
  /** The launch's multiply-adds, roughly, where they outgrow its tensors. The recorder splits a long launch. */
  work?(args: Arguments<S>): number;
}

/** One dispatch. */
export interface Job {
  kernel: Kernel;
  program: Program;
  args: Arguments;
}

/** A call of a kernel, before its programs are selected. */
export interface Launch {
  implementation: Implementation;
  args: Arguments;
}

export interface PlanningContext {
  /** The autotuner's candidate for a shape class, or undefined for the baseline. */
  getChoice(shapeClass: string): string | undefined;
  allowsReducedPrecision: boolean;
  /** No subgroup on this adapter is smaller. */
  minSubgroupSize: number;
  /** Memory that is valid until the next launch. */
  getScratch(floatCount: number): Region;
}

export interface Implementation<S extends Slots = Slots> {
  kernel: Kernel<S>;
  plan(args: Arguments<S>, context: PlanningContext): Job[];
  /** One launch that does the work of `earlier` and then of this one, if they allow it. */
  fuse?(earlier: Launch, args: Arguments<S>): Launch | undefined;
}

export function createJob<S extends Slots>(kernel: Kernel<S>, program: Program<S>, args: Arguments<S>): Job {
  return { kernel, program, args } as Job;
}

export function createLaunch<S extends Slots>(implementation: Implementation<S>, args: Arguments<S>): Launch {
  return { implementation, args } as Launch;
}

/** The arguments of `launch` if it calls `kernel`. */
export function matchLaunch<S extends Slots>(launch: Launch, kernel: Kernel<S>): Arguments<S> | undefined {
  return launch.implementation.kernel === kernel ? (launch.args as Arguments<S>) : undefined;
}

/** For a kernel that has a single program. */
export function implement<S extends Slots>(kernel: Kernel<S>, program: Program<S>): Implementation<S> {
  return { kernel, plan: (args) => [createJob(kernel, program, args)] };
}

/** Returns the same program object for equal parameters, so that each variant compiles once. */
export function memoizeProgram<Parameters extends (string | number | boolean)[], S extends Slots>(
  create: (...parameters: Parameters) => Program<S>,
): (...parameters: Parameters) => Program<S> {
  const programs = new Map<string, Program<S>>();
  return (...parameters) => {
    const key = parameters.join();
    if (!programs.has(key)) programs.set(key, create(...parameters));
    return programs.get(key) as Program<S>;
  };
}

/** The workgroups that give each of `count` elements a lane. */
export function lanePerElement(count: number): number {
  return Math.ceil(count / LANES);
}
