import type { ReactNode } from "react";
import type { GpuRow } from "../../lab/measure-gpu";
import type { StepProfile } from "../../lab/measure-profile";
import { Panel } from "../common/panel";
import { FigureTable } from "./figure-table";
import { formatGpuCells, formatKernelRows, formatStockRatio, GPU_COLUMNS, KERNEL_COLUMNS } from "./gpu-figures";

const CAPTION =
  "Times and dispatches (GPU calls) are for one step. Host time is the CPU's work to prepare it; the larger of the two times limits the speed. The encoders have random weights, which are as fast as real ones.";
const PEER_COMMAND = "npm run bench -- --download --python python3 --only gpu-training,gpu-fine-tuning,gpu-encoding";

export function GpuTable({ rows }: { rows: GpuRow[] }): ReactNode {
  const profiled = rows.flatMap((row) => ("profile" in row && row.profile.kernels.length > 0 ? [row] : []));
  return (
    <Panel title="On the graphics card (WebGPU)" caption={CAPTION}>
      <FigureTable label="WebGPU speeds" columns={["Work", ...GPU_COLUMNS]}>
        {rows.map((row) => (
          <GpuTableRow key={row.name} row={row} />
        ))}
      </FigureTable>
      {profiled.length > 0 && (
        <details>
          <summary>Time in each kernel</summary>
          {profiled.map(({ name, profile }) => (
            <KernelTable key={name} name={name} profile={profile} />
          ))}
        </details>
      )}
      <p className="caption">
        A page cannot run PyTorch. To compare this device with PyTorch and Transformers.js, run this in the lab's source
        directory, with a Python that has PyTorch for CUDA:
      </p>
      <code className="speed-text">{PEER_COMMAND}</code>
    </Panel>
  );
}

function GpuTableRow({ row }: { row: GpuRow }): ReactNode {
  return (
    <tr>
      <th scope="row">{row.name}</th>
      {"errorMessage" in row ? (
        <td colSpan={GPU_COLUMNS.length}>Not measured: {row.errorMessage}.</td>
      ) : (
        formatGpuCells(row).map((cell, index) => (
          <td key={GPU_COLUMNS[index]} className="number">
            {cell} {index === 0 && <small>{formatStockRatio(row)}</small>}
          </td>
        ))
      )}
    </tr>
  );
}

function KernelTable({ name, profile }: { name: string; profile: StepProfile }): ReactNode {
  return (
    <FigureTable label={`Kernels: ${name}`} columns={[name, ...KERNEL_COLUMNS.slice(1)]}>
      {formatKernelRows(profile).map(([kernel, ...cells]) => (
        <tr key={kernel}>
          <th scope="row">{kernel}</th>
          {cells.map((cell, index) => (
            <td key={KERNEL_COLUMNS[index + 1]} className="number">
              {cell}
            </td>
          ))}
        </tr>
      ))}
    </FigureTable>
  );
}
