import { fork } from "node:child_process";
import { once } from "node:events";
import { callWorker, openTab } from "./chromium";
import { type Memory, memoryOf } from "./memory";
import { NODE_BUNDLE, type Runtime, type Stage } from "./stage";

/** Selects `LabJobs`, `GpuJobs` or `TransformersJobs`. */
export type SideKind = "lab" | "gpu" | "transformers";

/** Jobs in a process of their own. It takes one call at a time. */
export interface Side<Jobs> {
  name: string;
  version: string;
  jobs: Jobs;
  memory(): Promise<Memory | undefined>;
  /** The megabytes still in use after a garbage collection. */
  liveMemory(): Promise<number>;
  close(): Promise<void>;
}

function remoteJobs<Jobs extends object>(call: (method: string, args: unknown[]) => Promise<unknown>): Jobs {
  return new Proxy({} as Jobs, {
    get:
      (_, method: string) =>
      (...args: unknown[]) =>
        call(method, args),
  });
}

async function startInChromium<Jobs extends object>(stage: Stage, kind: SideKind): Promise<Side<Jobs>> {
  const tab = await openTab(stage, `bench/?${new URLSearchParams({ [kind]: "", folder: stage.folder })}`);
  return {
    ...tab,
    name: "Chromium",
    jobs: remoteJobs((method, args) => callWorker(tab, method, args)),
    liveMemory: () => tab.page.evaluate(async () => (await performance.measureUserAgentSpecificMemory()).bytes / 1e6),
  };
}

async function startInNode<Jobs extends object>(stage: Stage, kind: SideKind): Promise<Side<Jobs>> {
  const child = fork(NODE_BUNDLE, [kind, stage.folder, ...stage.dawnFlags], {
    execArgv: ["--expose-gc"],
    serialization: "advanced",
    stdio: ["ignore", 2, 2, "ipc"],
  });
  const ended = once(child, "exit").then(([code, signal]) => [
    { error: `The Node process of the ${kind} jobs ended with ${signal ?? `exit code ${code}`}.` },
  ]);
  async function call(method: string, args: unknown[]): Promise<unknown> {
    child.send({ method, args });
    const [answer] = await Promise.race([once(child, "message"), ended]);
    if ("error" in answer) throw new Error(answer.error);
    return answer.result;
  }
  // The first answer shows that the process has loaded its code.
  const liveMemory = (): Promise<number> => call("liveMemory", []) as Promise<number>;
  await liveMemory();
  return {
    name: "Node",
    version: process.versions.node,
    jobs: remoteJobs(call),
    liveMemory,
    memory: () => memoryOf(child.pid as number),
    async close() {
      child.kill();
      await ended;
    },
  };
}

export function startSide<Jobs extends object>(stage: Stage, runtime: Runtime, kind: SideKind): Promise<Side<Jobs>> {
  return runtime === "Node" ? startInNode(stage, kind) : startInChromium(stage, kind);
}
