import { stemOf } from "../../basics/csv";
import { createCorrectedTable } from "../../data/exports";
import { createTableDownload, type DownloadFormat, type TableDownload } from "../../serialization/table-writer";
import { RunControl, StoppedEarly } from "../../train/control";
import { rowsTrainedOn } from "../drift/baseline";
import { findRows } from "../row-search";
import { TestBrowser } from "../understand/browser";
import { WordTrials } from "../understand/driving-words";
import { findSuspects } from "../understand/suspects";
import type {
  Band,
  Breakdown,
  ConfidenceReport,
  Correction,
  DrivingWords,
  Scope,
  SliceScore,
  Suspects,
  TextPage,
  TextQuery,
} from "../understand/types";
import type { SpareTime } from "./jobs";
import type { Evidence, SessionModel } from "./model";
import { required, type Workbench } from "./workbench";

/** How long the search for words goes on before the page is asked whether it still wants them. */
const WORDS_STEP_MS = 600;
const MOST_SUSPECTS = 500;

export interface CorrectionStatus {
  /** Training and validation rows whose class a correction changes. */
  trainingRowCount: number;
  /** True if the model was trained with exactly those changes. */
  isModelCurrent: boolean;
}

interface Study {
  browser: TestBrowser;
  words: WordTrials;
  /** Ends when the last step of `words` does. */
  wordsTurn: Promise<unknown>;
}

/** A run that gives way to all other work, and that Stop abandons. */
class SpareRun extends RunControl {
  constructor(private readonly spareTime: SpareTime) {
    super();
  }

  override async breathe(): Promise<void> {
    await this.spareTime.breathe();
    if (this.stopped) throw new StoppedEarly("The check of the labels was stopped.");
  }
}

/** Questions about the model in use and the rows behind it. Those that need predictions wait while a model trains. */
export default class UnderstandPart {
  private readonly studies = new WeakMap<SessionModel, Study>();
  private readonly slicesOfTime = new RunControl();
  private labelCheck?: RunControl;

  constructor(private readonly bench: Workbench) {}

  texts(query: TextQuery, offset: number, limit: number): Promise<TextPage> {
    return this.study(({ browser }) => browser.texts(query, offset, limit));
  }

  breakdown(scope: Scope, band: Band | null): Promise<Breakdown> {
    return this.study(({ browser }) => browser.breakdown(scope, band));
  }

  slices(): Promise<SliceScore[]> {
    return this.study(({ browser }) => browser.slices());
  }

  confidence(scope: Scope): Promise<ConfidenceReport> {
    return this.study(({ browser }) => browser.confidence(scope));
  }

  /** Any test text, each as likely as the next, and its true class. */
  randomText(): { text: string; truth: string } {
    const { dataset, test } = this.evidence();
    const row = test.rows[Math.floor(Math.random() * test.rows.length)];
    return { text: dataset.texts[row], truth: [...dataset.classes, ...dataset.unseenClasses][dataset.labels[row]] };
  }

  rowText(row: number): string {
    return this.evidence().dataset.texts[row];
  }

  /** Those of the data set's rows that a search finds. */
  rowsWith(search: string, rows: Int32Array): Promise<Int32Array> {
    return findRows(this.evidence().dataset, { search, label: null }, rows, () => this.slicesOfTime.breathe());
  }

  /** Takes the search for words a step further. Not asking again is what stops it. */
  moreWords(): Promise<DrivingWords> {
    return this.study((study) => {
      const step = study.wordsTurn.then(() => study.words.advance(WORDS_STEP_MS));
      study.wordsTurn = step.catch(() => {});
      return step;
    });
  }

  /** Gives null if it was stopped, or a newer check replaced it. */
  async checkLabels(onProgress: (share: number) => void): Promise<Suspects | null> {
    const { dataset, split } = this.evidence();
    const { seed } = this.bench.model().view.report;
    this.stopLabelCheck();
    const control = new SpareRun(this.bench.spareTime);
    this.labelCheck = control;
    const rows = Int32Array.from([...split.train, ...split.validation]).sort();
    const check = { rows, testRows: split.test, seed, control, onProgress };
    try {
      return await findSuspects(await this.bench.lab(), dataset, check, MOST_SUSPECTS);
    } catch (error) {
      if (error instanceof StoppedEarly) return null;
      throw error;
    }
  }

  stopLabelCheck(): void {
    this.labelCheck?.stop();
  }

  /** Compares the open data's labels with the model's, outside its test split. The open data must have the same rows. */
  getCorrectionStatus(): CorrectionStatus {
    const { dataset, split } = this.evidence();
    const { labels, corrected = labels } = this.bench.dataset();
    const trainedLabels = dataset.corrected ?? dataset.labels;
    const rows = rowsTrainedOn(split);
    return {
      trainingRowCount: rows.filter((row) => corrected[row] !== labels[row]).length,
      isModelCurrent: rows.every((row) => corrected[row] === trainedLabels[row]),
    };
  }

  /** One of the open files, with its corrections. */
  exportCorrectedFile(name: string, corrections: Correction[], format: DownloadFormat): Promise<TableDownload> {
    const source = this.bench.dataset().source?.files.find(({ table }) => table.name === name);
    const table = createCorrectedTable(required(source, "such file"), corrections);
    return createTableDownload(table, format, `${stemOf(name)}-corrected`);
  }

  private evidence(): Evidence {
    return required(this.bench.model().evidence, "test split");
  }

  private study<Result>(ask: (study: Study) => Promise<Result>): Promise<Result> {
    const model = this.bench.model();
    const { dataset, test } = this.evidence();
    return model.use((classifier) => {
      let study = this.studies.get(model);
      if (!study) {
        const browser = new TestBrowser(dataset, test, classifier.read, () => this.slicesOfTime.breathe());
        const words = new WordTrials(browser.test, classifier, () => this.bench.spareTime.breathe());
        study = { browser, words, wordsTurn: Promise.resolve() };
        this.studies.set(model, study);
      }
      return ask(study);
    });
  }
}
