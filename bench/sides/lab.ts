import type { LabJobs } from "./lab-jobs";
import { type Side, startSide } from "./side";
import type { Stage } from "./stage";

export type LabSide = Side<LabJobs>;

/** A fresh lab in each of the stage's runtimes: a Chromium worker first, then Node. */
export async function withLabs<Result>(stage: Stage, use: (labs: LabSide[]) => Promise<Result>): Promise<Result> {
  const labs: LabSide[] = [];
  for (const runtime of stage.runtimes) labs.push(await startSide<LabJobs>(stage, runtime, "lab"));
  return use(labs).finally(() => Promise.all(labs.map((lab) => lab.close())));
}
