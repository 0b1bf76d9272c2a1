import { deflateSync } from "node:zlib";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { z } from "zod";
import { InputError } from "../../data/input-error";
import { finish } from "../../data/steps";
import { groupTestRows } from "../../data/test-groups";
import { Planes } from "../../models/linear/planes";
import { openModel } from "../model-file";
import { SessionModel } from "../session/model";
import SharePart from "../session/share";
import { openSample, startLab, trainOn } from "../testing/lab";
import { packPart, seal, unpackPart, unseal } from "./envelope";
import { readPage } from "./hosted-file";
import { linkedModelFile, readLink } from "./link";
import { pageOf } from "./page";
import { readSetupLink, writeSetupLink } from "./setup";
import { packState, unpackState } from "./small-state";
import { vocabularyOf } from "./vocabulary";

const lab = startLab();
const dataset = await openSample();
const run = await trainOn(lab, dataset, { model: "auto", settings: { network: false } });
const outgoing = { title: "Reviews", trends: null, withTexts: false };

async function sharing(data = dataset) {
  const model = await SessionModel.fromRun(lab, run, data);
  return new SharePart({ model: () => model, lab: async () => lab });
}

const share = await sharing();
const link = await share.link(outgoing, 8000);

describe("a link", () => {
  test("fills its budget, and states the score that its own model gets on the test rows", async () => {
    expect(link.fragment.length).toBeLessThanOrEqual(8000);
    expect(link.fragment.length).toBeGreaterThan(7000);
    const { model, report } = openModel(await linkedModelFile(link.fragment));
    const rows = [...run.split.test];
    const answers = await (await lab.classifier(model)).predict(rows.map((row) => dataset.texts[row]));
    const confusion = [
      [0, 0],
      [0, 0],
    ];
    const [negativeWeight, positiveWeight] = model.decisionWeights ?? [1, 1];
    rows.forEach((row, i) => {
      confusion[dataset.labels[row]][Number(answers[2 * i + 1] * positiveWeight > answers[2 * i] * negativeWeight)]++;
    });
    expect(report.evaluation.confusion).toEqual(confusion);
    expect(confusion).not.toEqual(run.report.evaluation.confusion);
    expect(report.evaluation.macroF1.value).toBeGreaterThan(0.74);
    const groupHeads = [...new Set(finish(groupTestRows(dataset, run.split.test)))];
    const confidence =
      groupHeads.reduce((sum, i) => sum + Math.max(answers[2 * i], answers[2 * i + 1]), 0) / groupHeads.length;
    expect(report.baseline.confidence.mean).toBeCloseTo(confidence, 3);
    expect((await readLink(link.fragment)).card.original).toEqual({
      name: "Auto",
      kinship: "linear-part",
      macroF1: run.report.evaluation.macroF1.value,
    });
  });

  test("never exceeds its budget, even with a title that does not compress", async () => {
    const title = Array.from({ length: 200 }, (_, i) => String.fromCodePoint(0x4e00 + ((i * i * 7919) % 20_000))).join(
      "",
    );
    const made = await share.link({ ...outgoing, title }, 8000);
    expect(made.noModel).toBeUndefined();
    expect(made.fragment.length).toBeLessThanOrEqual(8000);
    await expect(share.link(outgoing, 300)).rejects.toThrow(/Even without a model.*characters over this size/);
  });

  test("holds a model that the test rows had no say in", async () => {
    const isTest = new Set(run.split.test);
    const flipped = { ...dataset, labels: dataset.labels.map((label, row) => (isTest.has(row) ? 1 - label : label)) };
    const other = await (await sharing(flipped)).link(outgoing, 8000);
    expect(unseal(other.fragment).parts[1]).toBe(unseal(link.fragment).parts[1]);
    expect(other.card.report.evaluation.accuracy.value).toBeLessThan(0.3);
  });

  test("holds no word that only one training text has", async () => {
    const { words, partners } = openModel(await linkedModelFile(link.fragment)).model.state.terms;
    const texts = Array.from(run.split.train, (row) => dataset.texts[row].toLowerCase());
    const plain = [...words, ...partners].filter((word) => /^[a-z]+$/.test(word));
    expect(plain.length).toBeGreaterThan(100);
    expect(plain.filter((word) => texts.filter((text) => text.includes(word)).length < 2)).toEqual([]);
  });

  test("with no room, or no wish, for a model holds the full model's card alone", async () => {
    for (const [budget, noModel] of [
      [3000, "no-room"],
      [null, "not-wanted"],
    ]) {
      const made = await share.link(outgoing, budget);
      const { card, hasModel } = await readLink(made.fragment);
      expect([made.noModel, hasModel, card.report.evaluation]).toEqual([noModel, false, run.report.evaluation]);
      expect(made.fragment.length).toBeLessThan(1500);
    }
  });

  test("that is cut anywhere says so, and gives its report if that is whole", async () => {
    const frontEnd = link.fragment.indexOf(".", 2);
    for (let length = 0; length < link.fragment.length - 3; length += 97) {
      const opened = readLink(link.fragment.slice(0, length));
      if (length <= frontEnd) await expect(opened).rejects.toThrow(/cut short/);
      else expect(await opened).toMatchObject({ cutShort: true, hasModel: false, page: { title: "Reviews" } });
    }
  });

  test("outlives line breaks, and punctuation after it", async () => {
    const wrapped = `${link.fragment.replace(/.{76}/g, "$&%0D%0A")}).`;
    expect(await linkedModelFile(wrapped)).toEqual(await linkedModelFile(link.fragment));
  });

  test("with a changed character is refused", () =>
    fc.assert(
      fc.asyncProperty(fc.nat(link.fragment.length - 1), fc.constantFrom("A", "z", "*"), async (at, character) => {
        const altered = link.fragment.slice(0, at) + character + link.fragment.slice(at + 1);
        const outcome = await readLink(altered)
          .then(({ hasModel, cutShort }) => (cutShort && !hasModel ? new InputError() : linkedModelFile(altered)))
          .catch((error) => error);
        if (!(outcome instanceof InputError)) expect(outcome).toEqual(await linkedModelFile(link.fragment));
      }),
      { seed: 1, numRuns: 40 },
    ));

  test("from a newer lab, of the wrong shape, or that unpacks without end is refused", async () => {
    await expect(readLink(link.fragment.replace(/^\d+/, "99"))).rejects.toThrow(/newer version/);
    await expect(readLink(seal([await packPart({ page: { title: 5 } })]))).rejects.toThrow(/page\.title/);
    const bomb = deflateSync(Buffer.alloc(20e6, " ")).toString("base64url");
    await expect(unpackPart(bomb, z.unknown())).rejects.toThrow(/more than 16 MB/);
  });
});

test("packing keeps every term, and each gap between classes to within a step", () => {
  const term = fc.string({ unit: "grapheme", minLength: 1, maxLength: 12 });
  const weight = fc.float({ min: -5, max: 5, noNaN: true });
  const terms = fc.array(fc.tuple(term, weight, weight, weight), { minLength: 1 });
  fc.assert(
    fc.property(terms, (rows) => {
      const words = rows.map(([word]) => word).sort();
      const weights = Float32Array.from(rows.flatMap((row) => row.slice(1)));
      const idf = new Float32Array(words.length).fill(2.5);
      const features = { words, partners: [], grams: [], pairs: new Float32Array(0), idf };
      const packed = packState({ features, planes: new Planes(weights, new Float32Array(3)) });
      const state = unpackState(JSON.parse(JSON.stringify(packed)));
      expect([state.terms.words, state.arrays.idf]).toEqual([words, idf]);
      const gap = (values, at) => values[at] - values[at - (at % 3)];
      for (const at of weights.keys()) {
        expect(Math.abs(gap(state.arrays.weights, at) - gap(weights, at))).toBeLessThan(1.2 * packed.step + 1e-6);
      }
    }),
    { seed: 1 },
  );
});

test("a hosted file is the same model with a page in it, and its vocabulary can be searched", async () => {
  const bytes = new Uint8Array(await (await share.hostedFile(outgoing)).arrayBuffer());
  expect(openModel(bytes).model).toEqual(run.model);
  expect(readPage(bytes)).toEqual({ title: "Reviews", trends: null });
  const { total, terms } = await share.findTerms("file", "WASTE");
  expect(terms).toEqual(expect.arrayContaining(["waste", "waste of"]));
  expect(vocabularyOf(run.model.state)).toHaveLength(total);
});

test("a hosted file that is opened as a model loses its page", async () => {
  const { view } = await SessionModel.fromFile(lab, await share.hostedFile(outgoing));
  const bytes = new Uint8Array(await view.file.arrayBuffer());
  expect(readPage(bytes)).toBeUndefined();
  expect(openModel(bytes).model).toEqual(run.model);
});

test("a report's texts, phrases and smallest groups go out only if asked for, and its file's name never", () => {
  const trends = {
    source: "secret-file.csv",
    notes: [],
    groups: ["Acme", "secret person"].map((name, place) => ({ name, total: { thin: place === 1 } })),
    events: [{ changes: [null, "Acme", "secret person"].map((series) => ({ series })) }],
    spikes: [{ texts: ["secret text"], phrases: [{ phrase: "secret phrase" }] }],
  };
  const secretsIn = (withTexts) => JSON.stringify(pageOf({ ...outgoing, trends, withTexts })).match(/secret.\w+|Acme/g);
  expect(secretsIn(false)).toEqual(["Acme", "Acme"]);
  expect(new Set(secretsIn(true))).toEqual(new Set(["Acme", "secret person", "secret text", "secret phrase"]));
});

test("a set-up link comes back as it was, and holds only real settings and web addresses", async () => {
  const plan = { kind: "run", entry: { model: "gru", settings: { units: 8 } }, seed: 7 };
  const setup = { data: "https://example.org/a.csv", plan };
  expect(await readSetupLink(await writeSetupLink(setup))).toMatchObject(setup);
  const forged = async (changes) => readSetupLink(seal([await packPart({ ...setup, ...changes })]));
  await expect(forged({ data: "javascript:alert(1)" })).rejects.toThrow(/data is missing or not valid/);
  const huge = { ...plan, entry: { model: "gru", settings: { units: 1e9 } } };
  await expect(forged({ plan: huge })).rejects.toThrow(/units cannot be/);
});
