import { type ReactNode, useEffect, useMemo } from "react";
import { score } from "../common/format";
import { Panel } from "../common/panel";
import { goTo } from "../state/navigation";
import { part } from "../state/parts";
import { type PageModel, useLab } from "../state/store";
import { openItem, returnToModel } from "./opening";
import { refresh } from "./saving";
import { findWork, useLibrary } from "./store";
import "./library.css";

const MOST_SHOWN = 4;

export interface OtherModel {
  id: string;
  name: string;
  source: string;
  classes: string[];
  /** Absent if it was never tested. */
  macroF1?: number;
  file(): Promise<File>;
  /** Puts it in use, and stays on this step. */
  open(): void;
}

/** The models in the library and those that could not be saved, newest first, without the one in use. */
export function useOtherModels(): OtherModel[] {
  const items = useLibrary(({ listing }) => listing?.items);
  const works = useLibrary((state) => state.works);
  const inUse = useLab(({ model }) => model?.id);
  useEffect(() => void refresh(), []);
  return useMemo(() => {
    const unsaved = works.flatMap(({ subject, id, problem }): OtherModel[] => {
      if (subject.kind !== "model" || id === inUse || problem === undefined) return [];
      const { model } = subject;
      const { rows, evaluation } = model.report;
      const macroF1 = rows.test > 0 ? evaluation.macroF1.value : undefined;
      return [{ ...model, macroF1, file: async () => model.file, open: () => returnToModel(model) }];
    });
    const saved = (items ?? []).flatMap((item): OtherModel[] => {
      if (item.kind !== "model" || item.id === inUse || unsaved.some(({ id }) => id === item.id)) return [];
      const file = async (): Promise<File> => (await part("library").model(item.id)).file;
      return [{ ...item, file, open: () => openItem(item, { stay: true }) }];
    });
    return [...unsaved, ...saved];
  }, [items, works, inUse]);
}

export function OtherModels(): ReactNode {
  const models = useOtherModels();
  if (models.length === 0) return null;
  const all = (
    <button type="button" className="link" onClick={() => goTo("library")}>
      See all saved work
    </button>
  );
  return (
    <Panel title="Other models" tools={all}>
      <ul className="items">
        {models.slice(0, MOST_SHOWN).map(({ id, name, source, macroF1, open }) => (
          <li key={id}>
            <div>
              <b>
                <bdi>{name}</bdi>
              </b>
              <small>
                From <bdi>{source}</bdi> · {macroF1 === undefined ? "not tested" : `macro-F1 ${score(macroF1)}`}
              </small>
            </div>
            <button type="button" onClick={open}>
              Use again
            </button>
          </li>
        ))}
      </ul>
    </Panel>
  );
}

/** One sentence on whether the model would outlast this tab. */
export function ModelKeeping({ model }: { model: PageModel }): ReactNode {
  const status = useLibrary((state) => findWork(model.id, state)?.status);
  if (status === "saving") return "It is being saved in your library.";
  if (status === "saved") return "It is saved in your library, in this browser only.";
  return model.saved
    ? "Drop its file on this page to use it again."
    : "Until you download it, it exists only in this tab.";
}
