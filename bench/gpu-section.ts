import type { StepProfile } from "../src/lab/measure-profile";
import { type Contenders, interleave } from "./interleave";
import { type Findings, formatNumber, type KernelFindings, type Line, type Row, type Target } from "./report";
import type { Bench, Section } from "./section";
import type { GpuJobs } from "./sides/gpu-jobs";
import { type Side, startSide } from "./sides/side";
import type { Runtime } from "./sides/stage";
import { geometricMean, median, medianRatio } from "./statistics";

const PRINTED_KERNEL_COUNT = 5;
/** A pause between rounds would let the GPU lower its clock. */
const SETTLE_MS = 0;

export interface GpuContext extends Bench {
  runtime: Runtime;
  jobs: GpuJobs;
  /** True in a quick run and on an emulated GPU, where encoders and matmuls are shrunk. */
  isReduced: boolean;
  notes: Set<string>;
}

export interface GpuCase {
  name: string;
  /** For each side in each round. */
  seconds: number;
  /** Starts the lab's workload in `context.jobs`, and returns the peer's warmed-up configurations by name. */
  start(): Promise<Contenders>;
  /** Ends the peer's processes. */
  close?(): Promise<void>;
}

export interface GpuSectionSpec {
  title: string;
  unit: string;
  target: Target;
  /** If set, `target` applies to the geometric mean of the cases, under this name. */
  meanName?: string;
  method: string;
  listCases(context: GpuContext): Promise<GpuCase[]>;
}

interface GpuFindings extends Required<KernelFindings> {
  /** By workload, with every kernel. Saved by `--json`, and not printed. */
  profiles: Record<string, StepProfile>;
}

interface CaseResult {
  rate: number;
  /** The fastest configuration. */
  peer?: { name: string; rate: number; ratio: number };
  profile: StepProfile;
}

async function measureCase({ jobs, budget }: GpuContext, { start, seconds }: GpuCase): Promise<CaseResult> {
  const peers = await start();
  const rates = await interleave({ lab: () => jobs.measureRate(seconds), ...peers }, budget.rounds, SETTLE_MS);
  const [peer] = Object.keys(peers)
    .map((name) => ({ name, rate: median(rates[name]), ratio: medianRatio(rates.lab, rates[name]) }))
    .sort((a, b) => b.rate - a.rate);
  return { rate: median(rates.lab), peer, profile: await jobs.profile(seconds) };
}

function addResult(findings: GpuFindings, unit: string, label: Row, result: CaseResult): void {
  const { rate, peer, profile } = result;
  findings.details.push({
    ...label,
    [`lab, ${unit}`]: rate,
    peer: peer?.rate,
    "its setup": peer?.name,
    "host ms a step": profile.hostMilliseconds,
    "GPU ms a step": profile.gpuMilliseconds,
    "dispatches a step": profile.dispatchCount,
  });
  for (const { name, milliseconds, dispatchCount, workgroupCount } of profile.kernels.slice(0, PRINTED_KERNEL_COUNT)) {
    findings.kernels.push({
      ...label,
      kernel: name,
      "ms a step": milliseconds,
      "dispatches a step": dispatchCount,
      "workgroups a dispatch": workgroupCount / dispatchCount,
    });
  }
}

/** A case that fails is reported, and the others still run. */
async function measureCases(context: GpuContext, spec: GpuSectionSpec): Promise<Map<string, CaseResult>> {
  const results = new Map<string, CaseResult>();
  for (const gpuCase of await spec.listCases(context)) {
    const label = `${gpuCase.name} in ${context.runtime}`;
    try {
      const result = await measureCase(context, gpuCase);
      results.set(gpuCase.name, result);
      const ratio = result.peer ? `, ${formatNumber(result.peer.ratio)}x` : "";
      console.error(`${label}: ${formatNumber(result.rate)} ${spec.unit}${ratio}`);
    } catch (error) {
      process.exitCode = 1;
      context.notes.add(`${label} FAILED: ${(error as Error).message}`);
    } finally {
      await gpuCase.close?.();
    }
  }
  return results;
}

/** Times each case on WebGPU in each runtime, against a peer in interleaved rounds, and then profiles it. */
export function defineGpuSection(spec: GpuSectionSpec): Section {
  async function run(bench: Bench): Promise<Findings> {
    const findings: GpuFindings = { lines: [], details: [], kernels: [], profiles: {}, notes: [] };
    const notes = new Set<string>();
    const lines = new Map<string, Line>();
    const addRatio = (work: string, runtime: Runtime, ratio: number, target?: Target): void => {
      lines.set(work, { work, unit: "x", target, figures: { ...lines.get(work)?.figures, [runtime]: ratio } });
    };
    for (const runtime of bench.stage.runtimes) {
      let side: Side<GpuJobs> | undefined;
      try {
        side = await startSide<GpuJobs>(bench.stage, runtime, "gpu");
        const { detail, emulated } = await side.jobs.describe();
        notes.add(`WebGPU in ${runtime}: ${detail}${emulated ? "; emulated, so its rates say nothing of a GPU" : ""}.`);
        const isReduced = emulated || bench.budget.scale < 1;
        const budget = emulated ? { ...bench.budget, rounds: 1 } : bench.budget;
        const context = { ...bench, budget, runtime, jobs: side.jobs, isReduced, notes };
        const target = isReduced ? undefined : spec.target;
        const ratios: number[] = [];
        for (const [work, result] of await measureCases(context, spec)) {
          addResult(findings, spec.unit, { work, in: runtime }, result);
          findings.profiles[`${work} in ${runtime}`] = result.profile;
          if (!result.peer) continue;
          ratios.push(result.peer.ratio);
          addRatio(work, runtime, result.peer.ratio, spec.meanName ? undefined : target);
        }
        if (spec.meanName && ratios.length > 0) addRatio(spec.meanName, runtime, geometricMean(ratios), target);
      } catch (error) {
        notes.add(`WebGPU in ${runtime} is left out: ${(error as Error).message.split("\n")[0]}`);
      } finally {
        await side?.close();
      }
    }
    return { ...findings, lines: [...lines.values()], notes: [...notes, spec.method] };
  }
  return { title: spec.title, run };
}
