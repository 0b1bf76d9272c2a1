import { describe, expect, test } from "vitest";
import { markOf } from "./corrections";
import { createCorrectedTable } from "./exports";
import { slices } from "./streams";
import { csv, file, open, REVIEWS, read, summaryOf, TABLE, zip } from "./testing/files";
import { openTextStream } from "./text-stream";

const toJsonLines = (records) => records.map((record) => JSON.stringify(record)).join("\n");
const getOpposite = (label) => (label === "positive" ? "negative" : "positive");
const toStars = (label) => (label === "positive" ? 5 : 1);
const STAR_REVIEWS = REVIEWS.map(([text, label]) => [text, String(toStars(label))]);
const ONE_HOT = REVIEWS.map(([text, label]) => [text, ...(label === "positive" ? ["1", "0"] : ["0", "1"])]);

describe("Label Studio", () => {
  const annotate = (label, extra = {}) => ({
    was_cancelled: false,
    result: [
      { from_name: "span", type: "labels", value: { start: 0, end: 2, labels: ["THING"] } },
      { from_name: "mood", type: "choices", value: { choices: [label] } },
    ],
    ...extra,
  });
  const createExport = (getAnnotations) =>
    JSON.stringify(
      REVIEWS.map(([text, label], id) => ({
        id,
        annotations: getAnnotations(label, id),
        predictions: [annotate(getOpposite(label))],
        data: { review: text, sentiment: getOpposite(label) },
        total_annotations: id % 2,
      })),
    );

  test.each([
    ["the only annotation", (label) => [annotate(label)]],
    ["the majority", (label) => [annotate(getOpposite(label)), annotate(label), annotate(label)]],
    ["ground truth", (label) => [annotate(getOpposite(label)), annotate(label, { ground_truth: true })]],
    ["the uncancelled one", (label) => [annotate(getOpposite(label), { was_cancelled: true }), annotate(label)]],
  ])("the label is %s, not a prediction or an imported field", async (_, getAnnotations) => {
    expect(await read(createExport(getAnnotations))).toEqual(REVIEWS);
  });

  test("unannotated and tied tasks are skipped", async () => {
    const content = createExport(
      (label, id) => [[], [annotate("positive"), annotate("negative")]][id] ?? [annotate(label)],
    );
    expect((await summaryOf(content)).skipped).toEqual({ "no label": 1, "several labels": 1 });
  });

  test("ratings are read from JSON and from CSV", async () => {
    const json = createExport((label) => [{ result: [{ from_name: "stars", value: { rating: toStars(label) } }] }]);
    const rows = REVIEWS.map(([text, label]) => [text, `[{"rating": ${toStars(label)}}]`]);
    expect([await read(json), await read(csv([["text", "rating"], ...rows]))]).toEqual([STAR_REVIEWS, STAR_REVIEWS]);
  });

  test("a corrected file reads back with its corrections", async () => {
    const { dataset } = await open(createExport((label) => [annotate(label)]));
    const [source] = dataset.source.files;
    const { headerRows, batches } = createCorrectedTable(source, [{ ...markOf(source, 0), label: "negative" }]);
    expect((await read(csv([...headerRows, ...[...batches].flat()])))[0]).toEqual([REVIEWS[0][0], "negative"]);
  });
});

test.each([
  ["doccano's annotations", (text, label) => ({ text, annotations: [1, 2].map((user) => ({ label, user })) })],
  ["doccano's label list", (text, label) => ({ text, label: [label], Comments: [] })],
  ["Prodigy's choices", (text, label) => ({ text, options: [{ id: "positive" }], accept: [label], answer: "accept" })],
  ["spaCy's cats", (text, label) => ({ text, cats: { [label]: 0.9, [getOpposite(label)]: 0.1 } })],
  ["spaCy's pairs", (text, label) => [text, { cats: { [label]: true, [getOpposite(label)]: false } }]],
  [
    "a sentence beside a longer nested one",
    (sentence, label) => ({ sentence, prompt_data: { prompt_sentence: `${label} ${[...sentence].join(" ")}` }, label }),
  ],
])("rows are read from %s", async (_, createRecord) => {
  const records = REVIEWS.map(([text, label]) => createRecord(text, label));
  expect([await read(toJsonLines(records)), await read(JSON.stringify(records))]).toEqual([REVIEWS, REVIEWS]);
});

test("doccano's a#b is several labels", async () => {
  expect((await summaryOf(csv([...TABLE, ["Both", "positive#negative"]]))).skipped).toEqual({ "several labels": 1 });
});

describe("Prodigy", () => {
  test("rejected and ignored suggestions are skipped", async () => {
    const answers = ["reject", "ignore"];
    const content = toJsonLines(REVIEWS.map(([text, label], i) => ({ text, label, answer: answers[i] ?? "accept" })));
    expect(await read(content)).toEqual(REVIEWS.slice(2));
    expect((await summaryOf(content)).skipped).toEqual({ "not accepted": 2 });
  });

  test("with one suggested label, a rejection is the other class", async () => {
    const getAnswer = (label) => (label === "positive" ? "accept" : "reject");
    const content = toJsonLines(REVIEWS.map(([text, label]) => ({ text, label: "PRAISE", answer: getAnswer(label) })));
    expect((await read(content)).slice(0, 2).map(([, label]) => label)).toEqual(["PRAISE", "not PRAISE"]);
    expect((await open(content, { labelColumn: "answer" })).dataset.classes).toEqual(["accept", "reject"]);
  });
});

describe("one-hot columns", () => {
  test("give classes named after them, beside an unrelated 0/1 column", async () => {
    const rows = ONE_HOT.map(([text, ...cells], i) => [text, i % 3 ? "1" : "0", ...cells]);
    expect(await read(csv([["text", "verified", "is_positive", "is_negative"], ...rows]))).toEqual(REVIEWS);
  });

  test("that are dummy variables leave a rating as the label", async () => {
    const rows = ONE_HOT.map((cells, i) => [...cells, String(1 + (i % 3))]);
    expect((await summaryOf(csv([["text", "male", "female", "rating"], ...rows]))).labelColumn).toBe("rating");
  });

  test("keep a correction that was saved for one of them", async () => {
    const content = csv([["text", "positive", "negative"], ...ONE_HOT]);
    const options = { labelColumn: "positive" };
    const [source] = (await open(content, options)).dataset.source.files;
    const withoutDerived = { ...source.table, columns: ["text", "positive", "negative"], width: () => 3 };
    const mark = markOf({ ...source, table: { ...withoutDerived, nativeColumnCount: undefined } }, 0);
    const { dataset } = await open(content, { ...options, corrections: [{ ...mark, label: "0" }] });
    expect([dataset.labels[0], dataset.corrected[0]]).toEqual([1, 0]);
  });
});

describe("Qualtrics", () => {
  const ids = ["StartDate", "Status", "Finished", "ResponseId", "Q1", "Q2"];
  const questions = ["Start Date", "Response Type", "Finished", "Response ID", "How was our model?", "Why is that?"];
  const importIds = ids.map((id) => `{"ImportId":"${id}"}`);
  const responses = REVIEWS.map(([text], i) => {
    const status = i % 5 ? "IP Address" : "Survey Preview";
    return ["2024-03-01 10:15:00", status, i % 4 ? "True" : "False", `R_${i}x`, "ABC"[i % 3], text];
  });

  test.each([[[ids, questions, importIds]], [[ids, questions]], [[ids, importIds, questions]]])(
    "no header row is data, and metadata is no label (%#)",
    async (header) => {
      const content = csv([...header, ...responses]);
      expect(await read(content)).toEqual(responses.map((cells) => [cells[5], cells[4]]));
      expect((await summaryOf(content)).skipped).toEqual({ "above the table": header.length - 1 });
      expect((await summaryOf(content, { textColumns: ["Q2"], labelColumn: "Q1" })).usable).toBe(12);
    },
  );
});

test("truncated tweets and retweets give their whole text, in training and in scoring", async () => {
  const createTweet = (text, i) => {
    const extended = { text: `${text.slice(0, 9)}… https://t.co/x`, extended_tweet: { full_text: text } };
    return [{ text }, extended, { text: `RT @shop: ${text.slice(0, 9)}…`, retweeted_status: extended }][i % 3];
  };
  const content = toJsonLines(REVIEWS.map(([text, label], i) => ({ ...createTweet(text, i), label })));
  const expected = REVIEWS.map(([text], i) => (i % 3 === 2 ? `RT @shop: ${text}` : text));
  expect((await open(content)).dataset.texts).toEqual(expected);
  const stream = await openTextStream({ name: "tweets", chunks: slices(file(content).bytes, 999) }, {});
  const texts = [];
  for await (const rows of stream.batches) texts.push(...rows.map(({ cells }) => stream.textOf(cells)));
  expect(texts).toEqual(expected);
});

test.each([
  ["Review Text", "Developer Reply Text"],
  ["content", "replyContent"],
  ["text", "responseFromOwnerText"],
  ["Consumer complaint narrative", "Company public response"],
  ["Rezension", "Antwort"],
  ["Bewertung", "Antwort"],
  ["Kundenmeinung", "Antwort"],
])("a mostly empty %s is the text, not %s", async (textName, replyName) => {
  const rows = Array.from({ length: 120 }, (_, i) => {
    const reply = `Thank you for taking the time to write to us about order ${i}, which our team will look into soon`;
    return [i % 7 ? "" : `${REVIEWS[i % 12][0]} ${i}`, reply, String(1 + (i % 3))];
  });
  expect((await summaryOf(csv([[textName, replyName, "rating"], ...rows]))).textColumns).toEqual([textName]);
});

test.each(["helpful_votes", "sentiment_votes", "vote", "thumbsUp"])("a rating outranks %s", async (name) => {
  const rows = REVIEWS.map(([text], i) => [text, String(i % 2), String(1 + (i % 4))]);
  expect(await summaryOf(csv([["text", name, "overall"], ...rows]))).toMatchObject({
    labelColumn: "overall",
    otherLabelColumns: [],
  });
});

describe("a directory for each class", () => {
  const createDocuments = (parent) =>
    Object.fromEntries(REVIEWS.map(([text, label], i) => [`${parent}${label}/${i}.txt`, `${text},\n\nreally\n`]));
  const expected = REVIEWS.map(([text, label]) => [`${text},\n\nreally`, label]).sort();

  test("is read from an archive or from loose files, a text a file", async () => {
    const documents = createDocuments("");
    const looseFiles = Object.entries(documents).map(([name, text]) => file(text, name));
    expect((await read(zip({ ...documents, "README.txt": "Hello" }))).sort()).toEqual(expected);
    expect((await read(looseFiles)).sort()).toEqual(expected);
  });

  test("takes roles from its parents, and counts empty and unlabelled files", async () => {
    const extra = { "set/train/unsup/1.txt": "Who knows", "set/train/positive/99.txt": "", "set/urls.txt": "a\nb" };
    const summary = await summaryOf(
      zip({ ...createDocuments("set/train/"), ...createDocuments("set/test/"), ...extra }),
    );
    expect(summary.files.map(({ role, usable }) => `${role} ${usable}`)).toEqual(["train 12", "test 12"]);
    expect(summary.skipped).toEqual({ "no label": 1, "empty text": 1 });
  });

  test("is not confused with directories of tables", async () => {
    const paths = ["2023/a", "2023/b", "2023/c", "2024/a", "2024/b", "2024/c"];
    const archive = zip(Object.fromEntries(paths.map((path) => [`${path}.txt`, csv(TABLE, { separator: "\t" })])));
    expect((await open(archive)).dataset.classes).toEqual(["negative", "positive"]);
  });
});

test.each([
  ["{'text': 'Fine', 'label': 1}\n{'text': 'Poor', 'label': 0}\n", /Python/],
  ["[{'text': \"It's fine\", 'label': 1}]", /Python/],
  ["[('Fine', 'pos'), ('Poor', 'neg')]", /Python/],
  ["% Reviews\n\n@RELATION r\n\n@ATTRIBUTE text string\n@DATA\n'Fine',pos\n", /ARFF/],
])("%j is refused by name", async (content, message) => {
  await expect(open(content)).rejects.toThrow(message);
});
