import { explainMemory } from "../../ops/failures";
import { getScoringOptions, type RunEvent, type RunRequest } from "../run";
import type { Resumable } from "../saved/journal";
import { type ModelView, SessionModel } from "./model";
import type { OtherData, Workbench } from "./workbench";

/** A training or a comparison. One that the library knows by this id goes on from where it was. */
export interface Job {
  id: string;
  other?: OtherData;
}

export type JobEvent<Event> = Event | { type: "unsaved"; message: string };

export default class TrainingPart {
  constructor(private readonly bench: Workbench) {}

  /** Gives null if Stop came before the first step. */
  train(
    { id, other }: Job,
    request: RunRequest,
    onEvent: (event: JobEvent<RunEvent>) => void,
  ): Promise<ModelView | null> {
    const { bench } = this;
    return bench.steered(async (control) => {
      const [dataset, lab, saved] = await Promise.all([bench.datasetOf(other), bench.lab(), bench.savedWork()]);
      const journal = await saved.journal(id);
      journal.onTrouble = (message) => onEvent({ type: "unsaved", message });
      const train: Resumable = (resumeFrom, onSavepoint) =>
        lab.train(dataset, { ...request, resumeFrom }, control, onEvent, onSavepoint);
      const run = await journal.train("", train, onEvent).finally(() => saved.close(id));
      const model = await SessionModel.fromRun(lab, run, dataset, getScoringOptions(request)).catch((error) =>
        Promise.reject(explainMemory(error)),
      );
      return bench.adopt(model);
    });
  }
}
