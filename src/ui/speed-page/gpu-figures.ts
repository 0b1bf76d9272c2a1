import type { GpuResult } from "../../lab/measure-gpu";
import type { StepProfile } from "../../lab/measure-profile";
import { count } from "../common/format";

export const GPU_COLUMNS = ["Speed", "Host ms", "GPU ms", "Dispatches"];
export const KERNEL_COLUMNS = ["Kernel", "GPU ms", "Dispatches", "Workgroups each"];

/** Three significant digits below 100. */
export function formatFigure(value: number | undefined): string {
  if (value === undefined) return "–";
  return value < 100 ? value.toLocaleString("en", { maximumSignificantDigits: 3 }) : count(value);
}

/** The cells under `GPU_COLUMNS`. */
export function formatGpuCells({ unit, rate, profile }: GpuResult): string[] {
  const { hostMilliseconds, gpuMilliseconds, dispatchCount } = profile;
  return [`${formatFigure(rate)} ${unit}`, ...[hostMilliseconds, gpuMilliseconds, dispatchCount].map(formatFigure)];
}

export function formatStockRatio({ rate, stockRate }: GpuResult): string | undefined {
  return stockRate === undefined
    ? undefined
    : `${formatFigure(rate / stockRate)}× tf.matMul (${formatFigure(stockRate)})`;
}

/** One row under `KERNEL_COLUMNS` for each kernel. */
export function formatKernelRows({ kernels }: StepProfile): string[][] {
  return kernels.map(({ name, milliseconds, dispatchCount, workgroupCount }) => [
    name,
    ...[milliseconds, dispatchCount, workgroupCount / dispatchCount].map(formatFigure),
  ]);
}
