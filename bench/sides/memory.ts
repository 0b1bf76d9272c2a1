import { readFile } from "node:fs/promises";

/** Resident megabytes. */
export interface Memory {
  now: number;
  peak: number;
}

/** Only Linux keeps a process's peak where another can read it, so elsewhere there is no figure. */
export async function memoryOf(pid: number): Promise<Memory | undefined> {
  if (process.platform !== "linux") return undefined;
  const status = await readFile(`/proc/${pid}/status`, "utf8");
  const megabytes = (field: string): number => (Number(status.match(`${field}:\\s*(\\d+)`)?.[1]) * 1024) / 1e6;
  return { now: megabytes("VmRSS"), peak: megabytes("VmHWM") };
}
