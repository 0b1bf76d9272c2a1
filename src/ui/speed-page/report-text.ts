import type { BackendSpeed, DeviceReport } from "../../lab/measure-device";
import type { GpuRow } from "../../lab/measure-gpu";
import { BACKEND_LABELS } from "../common/backend-labels";
import { count } from "../common/format";
import {
  formatFigure,
  formatGpuCells,
  formatKernelRows,
  formatStockRatio,
  GPU_COLUMNS,
  KERNEL_COLUMNS,
} from "./gpu-figures";

/** The costliest, for each kind of work. */
const KERNEL_COUNT = 5;

function formatTable(header: string[], rows: string[][]): string {
  return [header, header.map(() => "---"), ...rows].map((cells) => `| ${cells.join(" | ")} |`).join("\n");
}

function formatBackendRow({ backend, detail, rates, problem }: BackendSpeed): string[] {
  const name = detail ? `${BACKEND_LABELS[backend]} (${detail})` : BACKEND_LABELS[backend];
  return [name, ...rates.map(count), ...(problem ? [`Not measured: ${problem}`] : [])];
}

function formatGpuRow(row: GpuRow): string[] {
  if ("errorMessage" in row) return [row.name, `Not measured: ${row.errorMessage}`];
  const [speed, ...others] = formatGpuCells(row);
  return [row.name, [speed, formatStockRatio(row)].filter(Boolean).join(", "), ...others];
}

/** The report as Markdown. `environment` names the lab's version and the browser. */
export function formatReport({ models, backends, peakGflops, gpuRows }: DeviceReport, environment: string): string {
  const kernelRows = gpuRows.flatMap((row) =>
    ("profile" in row ? formatKernelRows(row.profile) : []).slice(0, KERNEL_COUNT).map((cells) => [row.name, ...cells]),
  );
  return [
    environment,
    formatTable(["Training rows a second", ...models], backends.map(formatBackendRow)),
    peakGflops !== undefined && `CPU matmul: up to ${formatFigure(peakGflops)} GFLOP/s.`,
    gpuRows.length > 0 && formatTable(["WebGPU, for one step", ...GPU_COLUMNS], gpuRows.map(formatGpuRow)),
    kernelRows.length > 0 && formatTable(["Costliest kernels, for one step", ...KERNEL_COLUMNS], kernelRows),
  ]
    .filter(Boolean)
    .join("\n\n");
}
