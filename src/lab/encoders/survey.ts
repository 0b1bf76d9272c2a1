import { type Dataset, ROLES, TEST_SHARE, VALIDATION_SHARE } from "../../data/dataset";
import { cost, readingFlops, type Workload } from "../../models/encoder/cost";
import { type EncoderSettings, MODES } from "../../models/encoder/settings";
import { OutOfMemory } from "../../ops/failures";
import { MOST_WEIGHT_BYTES } from "../../store/archive";
import type { Lab } from "../lab";
import { measurePeak } from "../measure-peak";
import type { RunRequest } from "../run";
import { type Described, encoderIn, Sources } from "./sources";
import type { CheckpointFacts, Forecast, Survey } from "./types";

/** The share of the matrix product's best rate that a whole run keeps up. */
const EFFICIENCY = 0.6;
const MEASURING_SECONDS = 0.3;
/** Outside the back end: the checkpoint, the best weights, a savepoint and the model file. */
const WEIGHT_COPIES = 4;
const OVERHEAD_BYTES = 250e6;
/** A resumed run holds the stored and the deserialized copy of its latest weights, best weights and optimizer state. */
const RESUME_COPIES = 2;
const WASM_ADDRESS_BYTES = 2 ** 32;
/** The rest is lost to fragmentation. */
const USABLE_HEAP_FRACTION = 0.885;
const USABLE_MEMORY_SHARE = 0.75;

/** With fewer training rows than this, fine-tuning does no better than a head on the frozen encoder. */
const FEW_ROWS = 200;
const PATIENT_MINUTES = 15;

/** The tokenizer may not be here yet. Across languages, a word piece is about this many bytes of UTF-8. */
const BYTES_A_TOKEN = 4.2;
const SAMPLED_TEXTS = 1000;

export interface MemoryLimits {
  /** In bytes, if known. */
  memory?: number;
  /** Of the CPU back end. Phones grant it less than WebAssembly can address. */
  maxHeapBytes?: number;
}

export interface Device extends MemoryLimits {
  flopsPerSecond: number;
}

export async function getMemoryLimits(lab: Lab, threads?: number): Promise<MemoryLimits> {
  return { memory: lab.platform.memory, maxHeapBytes: (await lab.cpu(threads)).maxHeapBytes };
}

export async function measureDevice(lab: Lab, threads?: number): Promise<Device> {
  const gigaflops = await measurePeak(await lab.cpu(threads), MEASURING_SECONDS);
  return { flopsPerSecond: EFFICIENCY * 1e9 * gigaflops, ...(await getMemoryLimits(lab, threads)) };
}

/** The rows as a split would share them out, without the work of making one. */
function workloadOf({ texts, roles }: Dataset, maxTokens: number, testShare: number): Workload & { testRows: number } {
  const given = (role: (typeof ROLES)[number]): number => roles.filter((each) => ROLES[each] === role).length;
  const testRows = given("test") || Math.round(testShare * given("train"));
  const validationRows = given("validation") || Math.round(VALIDATION_SHARE * (texts.length - testRows));
  const stride = Math.ceil(texts.length / SAMPLED_TEXTS);
  const utf8 = new TextEncoder();
  const lengths = texts
    .filter((_, row) => row % stride === 0)
    .map((text) => Math.min(maxTokens, 2 + utf8.encode(text).length / BYTES_A_TOKEN));
  const meanTokens = lengths.reduce((sum, length) => sum + length, 0) / lengths.length;
  return { rows: texts.length - testRows - validationRows, validationRows, testRows, meanTokens };
}

function footprint(
  { parameters }: CheckpointFacts,
  backendBytes: number,
  { memory = Infinity, maxHeapBytes = WASM_ADDRESS_BYTES }: MemoryLimits,
): Pick<Forecast, "bytes" | "fits"> {
  const bytes = OVERHEAD_BYTES + backendBytes + WEIGHT_COPIES * 4 * parameters;
  const savable = 4 * parameters <= MOST_WEIGHT_BYTES;
  return {
    bytes,
    fits: savable && backendBytes <= USABLE_HEAP_FRACTION * maxHeapBytes && bytes <= USABLE_MEMORY_SHARE * memory,
  };
}

function tooLarge(subject: string, bytes: number, cure: string): string {
  return `${subject} needs about ${(bytes / 1e9).toFixed(1)} GB of memory, more than the lab can use on this device: ${cure}.`;
}

const SMALLER = "choose a smaller checkpoint";

/** Why a checkpoint cannot even be scored with here, or null. */
export function refusalToScore(facts: CheckpointFacts, limits: MemoryLimits): string | null {
  const { bytes, fits } = footprint(facts, 4 * facts.parameters, limits);
  return fits ? null : tooLarge(facts.name, bytes, SMALLER);
}

/** `fitting` is in order from the quickest to the best. */
function suggest(fitting: Forecast[], rows: number): Survey["suggestion"] {
  if (fitting.length === 0) return null;
  if (rows < FEW_ROWS)
    return { mode: "frozen", reason: `with under ${FEW_ROWS} training rows, there is too little to fine-tune on` };
  const inTime = fitting.findLast(({ seconds }) => seconds <= 60 * PATIENT_MINUTES);
  if (!inTime) return { mode: "frozen", reason: "it is the quickest, and every mode is slow here" };
  return { mode: inTime.mode, reason: `it is the most thorough that fits in memory and in ${PATIENT_MINUTES} minutes` };
}

/** What each mode would take, and which to choose. */
export function survey(
  { config, facts }: Described,
  settings: EncoderSettings,
  { dataset, device, testShare = TEST_SHARE }: { dataset: Dataset; device: Device; testShare?: number },
): Survey {
  const workload = workloadOf(dataset, Math.min(settings.maxTokens, config.positions), testShare);
  const testFlops = workload.testRows * readingFlops(config, workload.meanTokens);
  const forecasts = MODES.map((mode): Forecast => {
    const { flops, bytes: backendBytes, optimizerBytes } = cost(config, { ...settings, mode }, workload);
    const { bytes, fits } = footprint(facts, backendBytes, device);
    // A frozen encoder has no checkpoint: it starts again.
    const checkpointBytes = mode === "frozen" ? 0 : 2 * 4 * facts.parameters + optimizerBytes;
    const seconds = (flops + testFlops) / device.flopsPerSecond;
    return { mode, seconds, bytes, resumeBytes: bytes + RESUME_COPIES * checkpointBytes, fits };
  });
  const fitting = forecasts.filter(({ fits }) => fits);
  const { mode } = settings;
  const asked = forecasts[MODES.indexOf(mode)];
  const cure = fitting.length > 0 ? `choose the mode ${fitting.map((each) => each.mode).join(" or ")}` : SMALLER;
  const refusal = asked.fits ? null : tooLarge(`In the mode ${mode}, ${facts.name}`, asked.bytes, cure);
  return { ...facts, mode, forecasts, suggestion: suggest(fitting, workload.rows), refusal };
}

/** Refuses a run whose encoder cannot fit, before the device ends the whole tab for it. */
export async function requireRoom(lab: Lab, dataset: Dataset, request: RunRequest): Promise<void> {
  const settings = encoderIn(request);
  const described = settings && (await new Sources(lab.platform.shelf).describe(settings.checkpoint));
  if (!described) return;
  const usesGpu = request.backend === "webgpu" || request.backend === "webgl";
  const limits = usesGpu ? { memory: lab.platform.memory } : await getMemoryLimits(lab, request.threads);
  const device = { flopsPerSecond: Number.POSITIVE_INFINITY, ...limits };
  const { refusal } = survey(described, settings, { dataset, device, testShare: request.testShare });
  if (refusal) throw new OutOfMemory(refusal);
}
