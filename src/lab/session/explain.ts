import { type Span, withoutSpans } from "../../explain/removal";
import { indexTexts, type Neighbour, type NeighbourSearch } from "../../explain/similar";
import { RunControl } from "../../train/control";
import { type Explanation, explainText } from "../explain";
import { type Prediction, predictText } from "../predict";
import { NewestJob } from "./jobs";
import { type Evidence, type ModelView, SessionModel } from "./model";
import { required, type Workbench } from "./workbench";

export type { Span };

/** A text, less the parts that the user struck out. They are in order. */
export interface Wording {
  text: string;
  struck: Span[];
}

/** A second model, to set beside the one in use. Its file comes with every question, so a new worker needs no set-up. */
export interface Rival {
  key: string;
  file: File;
}

export interface SimilarText extends Omit<Neighbour, "index"> {
  /** Its row in the data set. */
  row: number;
  text: string;
  label: string;
}

/** Questions about one text, to the model in use or to a rival. */
export default class ExplainPart {
  // Not the workbench's spare time: the user is waiting for these, even while another model trains.
  private readonly pace = new RunControl();
  private readonly breathe = (): Promise<void> => this.pace.breathe();
  private readonly jobs = {
    own: new NewestJob<Explanation>(this.breathe),
    rival: new NewestJob<Explanation>(this.breathe),
  };
  private readonly searches = new WeakMap<Evidence, Promise<NeighbourSearch>>();
  private rival?: { key: string; model: Promise<SessionModel> };

  constructor(private readonly bench: Workbench) {}

  async predict({ text, struck }: Wording, rival?: Rival): Promise<Prediction> {
    return (await this.modelFor(rival)).use((classifier) => predictText(classifier, withoutSpans(text, struck)));
  }

  /** It replaces the same model's explanation under way, which then rejects. */
  explain(
    { text, struck }: Wording,
    rival: Rival | undefined,
    onDraft: (draft: Explanation, share: number) => void,
  ): Promise<Explanation> {
    return this.jobs[rival ? "rival" : "own"].run(Symbol(), async (breathe) =>
      (await this.modelFor(rival)).use((classifier) => explainText(classifier, text, { struck, onDraft, breathe })),
    );
  }

  cancel(whose: "own" | "rival"): void {
    this.jobs[whose].cancel();
  }

  async openRival(rival: Rival): Promise<Pick<ModelView, "name" | "classes">> {
    const { name, classes } = (await this.modelFor(rival)).view;
    return { name, classes };
  }

  closeRival(): void {
    this.rival?.model.then((model) => model.dispose()).catch(() => {});
    this.rival = undefined;
  }

  /** Among the rows that the model in use was trained on. */
  async similar({ text, struck }: Wording, count: number): Promise<SimilarText[]> {
    const evidence = required(this.bench.model().evidence, "training data");
    const { texts, labels, corrected = labels, classes } = evidence.dataset;
    const { train } = evidence.split;
    const search =
      this.searches.get(evidence) ??
      indexTexts(
        Array.from(train, (row) => texts[row]),
        this.breathe,
      );
    this.searches.set(evidence, search);
    return (await search)(withoutSpans(text, struck), count).map(({ index, ...found }) => {
      const row = train[index];
      return { ...found, row, text: texts[row], label: classes[corrected[row]] };
    });
  }

  private async modelFor(rival?: Rival): Promise<SessionModel> {
    if (!rival) return this.bench.model();
    if (this.rival?.key !== rival.key) {
      this.closeRival();
      this.rival = { key: rival.key, model: this.bench.lab().then((lab) => SessionModel.fromFile(lab, rival.file)) };
    }
    return this.rival.model;
  }
}
