import { proxy } from "comlink";
import { create } from "zustand";
import type { CheckpointFacts } from "../../../lab/session/encoders";
import { fileSize } from "../../common/format";
import { load, reportLoading } from "../../state/loading";
import { adoptModel } from "../../state/model-actions";
import { goTo } from "../../state/navigation";
import { part } from "../../state/parts";
import { showError, useLab } from "../../state/store";

/** Counts changes to what is known of checkpoints, so that whatever shows them asks again. */
export const useShelfVersion = create<number>(() => 0);

/** Gives undefined if the work failed, which the page then says. */
async function onShelf<Result>(label: string, work: () => Promise<Result>): Promise<Result | undefined> {
  let result: Result | undefined;
  await load(label, async () => {
    result = await work();
  });
  useShelfVersion.setState((version) => version + 1);
  return result;
}

/** Shows a task's progress, with a way to cancel it. */
function follow(): (share: number) => void {
  reportLoading({ cancel: () => part("encoders").cancel().catch(showError) });
  return proxy((share: number) => reportLoading({ share }));
}

export function lookUp(name: string): void {
  onShelf(`Asking the hub about ${name}`, () => part("encoders").lookUp(name));
}

/** True once the checkpoint is on this device. */
export async function fetchCheckpoint({ name, downloadBytes }: CheckpointFacts): Promise<boolean> {
  if (downloadBytes === 0) return true;
  const label = `Downloading ${name} (${fileSize(downloadBytes)})`;
  return (await onShelf(label, () => part("encoders").download(name, follow()))) === true;
}

/** Gives the name under which it is kept. */
export function keepFolder(files: File[]): Promise<string | undefined> {
  return onShelf("Copying the checkpoint", () => part("encoders").keepFolder(files));
}

export function forget(name: string): void {
  onShelf(`Removing ${name}`, () => part("encoders").forget(name));
}

export async function openClassifier(facts: CheckpointFacts): Promise<void> {
  if (!(await fetchCheckpoint(facts))) return;
  await load(`Opening ${facts.name}`, async () => {
    const { data, setup } = useLab.getState();
    const { seed, threads, testShare } = setup;
    const view = await part("encoders").useAsItIs(facts.name, { seed, threads, testShare }, follow());
    if (!view) return;
    const tested = view.report.rows.test > 0;
    adoptModel(
      { ...view, name: "Ready-made classifier" },
      { source: facts.name, trainedOn: tested ? data : null, saved: false },
    );
    goTo(tested ? "results" : "explain");
    if (data) useLab.setState({ notice: { tone: "info", message: (view.report.training.notices ?? []).join(" ") } });
  });
}
