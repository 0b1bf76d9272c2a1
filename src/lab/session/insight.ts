import type { Dataset } from "../../data/dataset";
import { shorten } from "../../data/wording";
import { type TextSettings, UNPROCESSED } from "../../text/settings";
import type { WordVectors } from "../../text/word-vectors";
import { RunControl } from "../../train/control";
import {
  checkRows,
  commonTerms,
  type DataProfile,
  drawSample,
  exampleText,
  profileData,
  type Reading,
  type RowChecks,
  readSample,
  rowsWithTerm,
  type Sample,
  type TopNgrams,
  type TracedStage,
  traceStages,
  type VectorCoverage,
  vectorCoverage,
} from "../profile";
import { excerpts, findRows, type RowExcerpt, type RowQuery, type Term } from "../row-search";
import { NewestJob, type SpareTime } from "./jobs";

export type InsightCalls = Omit<SessionInsight, "close">;

/** The page shows no more of one text. */
const LONGEST_SHOWN = 10_000;

/**
 * What the Data step asks about one data set. Long jobs run in spare time. Those that answer a click or a keystroke
 * go ahead at once, in slices.
 */
export class SessionInsight {
  private readonly slices = new RunControl();
  private readonly inSpareTime = (): Promise<void> => this.spareTime.breathe();
  private readonly atOnce = (): Promise<void> => this.slices.breathe();
  private readonly jobs = {
    before: new NewestJob<Reading>(this.inSpareTime),
    after: new NewestJob<Reading>(this.inSpareTime),
    profile: new NewestJob<DataProfile>(this.inSpareTime),
    checks: new NewestJob<RowChecks>(this.inSpareTime),
    coverage: new NewestJob<VectorCoverage>(this.inSpareTime),
    terms: new NewestJob<TopNgrams>(this.atOnce),
    search: new NewestJob<Int32Array>(this.atOnce),
  };
  private sample?: Sample;

  constructor(
    private readonly dataset: Dataset,
    private readonly spareTime: SpareTime,
    private readonly loadVectors: () => Promise<WordVectors>,
  ) {}

  profile(settings: TextSettings): Promise<DataProfile> {
    const [before, after] = [this.reading("before", UNPROCESSED), this.reading("after", settings)];
    return this.jobs.profile.run(after, async (breathe) =>
      profileData(this.dataset, await before, await after, breathe),
    );
  }

  checkRows(): Promise<RowChecks> {
    return this.jobs.checks.run(null, (breathe) => checkRows(this.dataset, breathe));
  }

  coverage(settings: TextSettings): Promise<VectorCoverage> {
    const [before, after] = [this.reading("before", UNPROCESSED), this.reading("after", settings)];
    return this.jobs.coverage.run(after, async (breathe) => {
      const vectors = await this.loadVectors();
      return vectorCoverage(await before, await after, vectors, breathe);
    });
  }

  async commonTerms(settings: TextSettings, label: number | null, withFillers: boolean): Promise<TopNgrams> {
    const reading = await this.reading("after", settings);
    return this.jobs.terms.run(JSON.stringify([settings, label, withFillers]), (breathe) =>
      this.spareTime.claimFor(() => commonTerms(reading, label, withFillers, breathe)),
    );
  }

  /** Searches all rows, those given, or the sample's rows that have a term. */
  findRows(query: RowQuery, within: Int32Array | Term | null): Promise<Int32Array> {
    return this.jobs.search.run(query, async (breathe) => {
      const rows =
        within && "term" in within ? rowsWithTerm(await this.reading("after", within.settings), within.term) : within;
      return this.spareTime.claimFor(() => findRows(this.dataset, query, rows, breathe));
    });
  }

  excerpts(rows: number[], mark: string | Term, room: number): RowExcerpt[] {
    return excerpts(this.dataset, rows, mark, room);
  }

  row(row: number): { text: string; label: number } {
    return { text: shorten(this.dataset.texts[row], LONGEST_SHOWN), label: this.dataset.labels[row] };
  }

  exampleText(): string {
    return shorten(exampleText(this.dataset.texts), LONGEST_SHOWN);
  }

  trace(text: string, settings: TextSettings): TracedStage[] {
    return traceStages(text, settings);
  }

  /** Cancels all work, as other data has been opened. */
  close(): void {
    for (const job of Object.values(this.jobs)) job.cancel();
  }

  /** Jobs in spare time ask for theirs before they wait, lest a late start cancel a reading with newer settings. */
  private reading(side: "before" | "after", settings: TextSettings): Promise<Reading> {
    return this.jobs[side].run(JSON.stringify(settings), (breathe) => {
      this.sample ??= drawSample(this.dataset);
      return readSample(this.sample, settings, breathe);
    });
  }
}
