import type { Dataset } from "../../data/dataset";
import { indices } from "../../data/random";
import { finishWithBreaths } from "../../data/steps";
import { groupTestRows } from "../../data/test-groups";
import { classScores, classTotals, confusionMatrix } from "../../evaluate/metrics";
import type { Classifier } from "../../models/architecture";
import { paced } from "../../text/paced";
import { excerpts, findRows, type Span } from "../row-search";
import type { Run } from "../run";
import { confidenceReport, isInBand } from "./confidence";
import { type Facet, findFacets } from "./facets";
import { scoreSlices } from "./slices";
import { isRight, sortTestRows, type TestRows } from "./test-rows";
import type { Band, Breakdown, ConfidenceReport, Scope, SliceScore, TextPage, TextQuery } from "./types";

/** A match that begins further in than this moves to the start of its excerpt. */
const ROOM = 140;

/** Answers every question about one model's test texts that the stored probabilities can. */
export class TestBrowser {
  readonly test: TestRows;
  private foundFacets?: Promise<Facet[]>;
  private foundGroups?: Promise<Int32Array>;
  /** The panels all ask about the same scope. */
  private latest?: { key: string; places: Promise<Int32Array> };

  constructor(
    private readonly dataset: Dataset,
    test: Run["test"],
    private readonly read: Classifier["read"],
    private readonly breathe: () => Promise<void>,
  ) {
    this.test = sortTestRows(dataset, test);
  }

  async slices(): Promise<SliceScore[]> {
    return scoreSlices(this.test, await this.facets(), await this.getGroups());
  }

  /** The most confident first. */
  async texts(query: TextQuery, offset: number, limit: number): Promise<TextPage> {
    const { test } = this;
    const { cell, onlyMistakes, search, word } = query;
    const matches = (await this.inBand(query, query.band)).filter((place) =>
      cell
        ? test.labels[place] === cell.truth && test.predicted[place] === cell.predicted
        : !(onlyMistakes && isRight(test, place)),
    );
    const mark = word === null || search.trim() ? search : (text: string) => this.spansOf(word, text);
    const texts = excerpts(test, [...matches.slice(offset, offset + limit)], mark, ROOM).map(
      ({ row: place, parts }) => ({
        row: test.rows[place],
        text: test.texts[place],
        parts,
        truth: test.labels[place],
        predicted: test.predicted[place],
        confidence: test.confidence[place],
      }),
    );
    return { texts, total: matches.length };
  }

  async breakdown(scope: Scope, band: Band | null): Promise<Breakdown> {
    const { labels, predicted } = this.test;
    const places = await this.inBand(scope, band);
    const classes = [...this.dataset.classes, ...this.dataset.unseenClasses];
    const pick = (list: Int32Array): Int32Array => places.map((place) => list[place]);
    const confusion = confusionMatrix(pick(labels), pick(predicted), classes.length);
    const totals = classTotals(confusion);
    return { classes, confusion, perClass: classes.map((label, c) => ({ label, ...classScores(totals, c) })) };
  }

  async confidence(scope: Scope): Promise<ConfidenceReport> {
    return confidenceReport(this.test, await this.inScope(scope), await this.getGroups());
  }

  private getGroups(): Promise<Int32Array> {
    this.foundGroups ??= finishWithBreaths(groupTestRows(this.dataset, this.test.rows), this.breathe);
    return this.foundGroups;
  }

  private facets(): Promise<Facet[]> {
    this.foundFacets ??= findFacets(this.dataset, this.test, this.breathe);
    return this.foundFacets;
  }

  private async inBand(scope: Scope, band: Band | null): Promise<Int32Array> {
    const places = await this.inScope(scope);
    return band ? places.filter((place) => isInBand(this.test.confidence[place], band)) : places;
  }

  private inScope({ slices, search, word }: Scope): Promise<Int32Array> {
    const key = JSON.stringify([slices, search, word]);
    if (this.latest?.key !== key) this.latest = { key, places: this.find({ slices, search, word }) };
    return this.latest.places;
  }

  private async find({ slices, search, word }: Scope): Promise<Int32Array> {
    const { test, breathe } = this;
    const facets = slices.length > 0 ? await this.facets() : [];
    const sliced = indices(test.rows.length).filter((place) =>
      slices.every(({ facet, part }) => facets[facet].parts[place] === part),
    );
    const found = await findRows(test, { search, label: null }, sliced, breathe);
    if (word === null) return found;
    const hasWord = new Uint8Array(found.length);
    await paced(found.length, breathe, (i) => {
      const text = test.texts[found[i]];
      hasWord[i] = Number(this.spansOf(word, text).length > 0);
      return text.length;
    });
    return found.filter((_, i) => hasWord[i]);
  }

  private spansOf(word: string, text: string): Span[] {
    return this.read(text).tokens.flatMap((token): Span[] => (token.text === word ? [[token.start, token.end]] : []));
  }
}
