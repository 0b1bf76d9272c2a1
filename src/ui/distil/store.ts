import { proxy } from "comlink";
import { create } from "zustand";
import { USUAL_MOST_TEXTS } from "../../basics/distilling";
import { USUAL_BUDGET } from "../../basics/site";
import type { DistilProgress } from "../../lab/distil";
import type { Glimpse } from "../../lab/session/distil";
import { reportAddress } from "../share/addresses";
import { adoptModel } from "../state/model-actions";
import { part } from "../state/parts";
import { runJob, steerable } from "../state/run-actions";
import { type LoadedData, messageOf, otherData, sourceName, useLab } from "../state/store";

interface Distilling {
  chosen: (Glimpse & { file: File }) | null;
  mostTexts: number;
  progress: DistilProgress | null;
  /** Why the last step gave nothing. */
  outcome: { message: string; isError: boolean } | null;
}

export const useDistilling = create<Distilling>(() => ({
  chosen: null,
  mostTexts: USUAL_MOST_TEXTS,
  progress: null,
  outcome: null,
}));

function fail(error: unknown): void {
  useDistilling.setState({ outcome: { message: messageOf(error), isError: true } });
}

let newestChoice = 0;

export async function chooseUnlabelled(files: File[], textColumn?: string): Promise<void> {
  if (files.length !== 1) return fail("The teacher labels one file: choose one.");
  const [file] = files;
  const choice = ++newestChoice;
  try {
    const glimpse = await part("distil").glimpse({ file, textColumn });
    if (choice === newestChoice) useDistilling.setState({ chosen: { ...glimpse, file }, outcome: null });
  } catch (error) {
    if (choice === newestChoice) fail(error);
  }
}

export function distil(data: LoadedData): Promise<void> {
  const { chosen, mostTexts } = useDistilling.getState();
  return runJob("Distilling", async (_, { setup: { testShare } }) => {
    if (!chosen) return;
    const { file, textColumn } = chosen;
    const linkBudget = USUAL_BUDGET - reportAddress("").length;
    const request = { file, textColumn, mostTexts, linkBudget, testShare, other: otherData(data) };
    useDistilling.setState({ progress: null, outcome: null });
    const onProgress = proxy((progress: DistilProgress) => useDistilling.setState({ progress }));
    try {
      const view = await steerable(() => part("distil").distil(request, onProgress));
      if (view) {
        adoptModel(view, { source: sourceName([...data.files, file]), trainedOn: data, saved: false });
        useDistilling.setState({ chosen: null });
      } else useDistilling.setState({ outcome: { message: "Stopped, so no student was made.", isError: false } });
    } catch (error) {
      fail(error);
    }
  });
}

useLab.subscribe((now, before) => {
  if (now.model !== before.model || now.data !== before.data) useDistilling.setState({ outcome: null });
});
