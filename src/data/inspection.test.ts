import { describe, expect, test } from "vitest";
import { inspectData } from "../lab/inspect";
import { parseDate } from "./dates";
import { csv, file, type Grid, open, REVIEWS, read, summaryOf, TABLE, zip } from "./testing/files";

/** Sixty rows, from a function for each column. */
function table(columns: Record<string, (row: number) => unknown>): string {
  const rows = Array.from({ length: 60 }, (_, i) => Object.values(columns).map((cell) => String(cell(i))));
  return csv([Object.keys(columns), ...rows]);
}
const sentence = (i: number) => `${REVIEWS[i % 12][0]} and that was my order ${i}`;
const mood = (i: number) => REVIEWS[i % 12][1];
const cycle =
  (...values: string[]) =>
  (i: number) =>
    values[i % values.length];

describe("columns", () => {
  test("metadata, excerpts and other models' output are passed over", async () => {
    const summary = await summaryOf(
      table({
        id: (i) => 1000 + i,
        url: (i) => `https://example.com/${i}`,
        "Opening Text": (i) => `${sentence(i).slice(0, 30)}...`,
        predicted_sentiment: mood,
        sentiment_confidence: cycle("0.5", "1"),
        sentiment_gold: (i) => (i < 9 ? mood(i) : ""),
        country: cycle("FR", "ES"),
        Inhalt: sentence,
        tone: mood,
      }),
    );
    expect(summary).toMatchObject({
      textColumns: ["Inhalt"],
      labelColumn: "tone",
      otherTextColumns: [],
      otherLabelColumns: [],
    });
  });

  test("a second plausible label is named until the user has chosen", async () => {
    const content = table({ review: sentence, rating: cycle("1", "3", "5"), recommended: cycle("no", "yes") });
    expect(await summaryOf(content)).toMatchObject({ labelColumn: "recommended", otherLabelColumns: ["rating"] });
    expect(await summaryOf(content, { labelColumn: "2" })).toMatchObject({
      labelColumn: "rating",
      otherLabelColumns: [],
    });
  });

  test("a title and a body are joined", async () => {
    const content = table({ title: cycle("Wow", ""), body: sentence, label: mood });
    const { dataset } = await open(content, { textColumns: ["title", "BODY"] });
    expect(dataset.texts.slice(0, 2)).toEqual([`Wow\n${sentence(0)}`, sentence(1)]);
  });

  test("unusable labels still give the table, with a problem that suggests a column", async () => {
    const content = table({ text: sentence, label: () => "positive", shop: cycle("north", "south") });
    const { dataset, summary } = await inspectData([file(content)]);
    expect(dataset).toBeNull();
    expect(summary.problem).toMatch(/only one class.*such as "shop"/);
    expect(summary.firstRows[0].cells).toEqual([sentence(0), "positive", "north"]);
    await expect(open(content)).rejects.toThrow(/only one class/);
    const many = csv([TABLE[0], ...Array.from({ length: 900 }, (_, i) => [sentence(i), `c${i % 300}`])]);
    await expect(open(many)).rejects.toThrow(/300 different values/);
  });

  test("choosing other columns does not parse again", async () => {
    const files = [file(table({ text: sentence, label: mood, shop: cycle("north", "south") }))];
    await inspectData(files);
    files[0].bytes.fill(0);
    expect((await open(files, { labelColumn: "shop" })).dataset.classes).toEqual(["north", "south"]);
  });
});

describe("labels", () => {
  test.each([
    [
      ["Positive", " positive", "POSITIVE", "positive", "negative"],
      ["negative", "positive"],
    ],
    [
      ["1", "1.0", "0", "-1.00", "+1"],
      ["-1", "0", "1"],
    ],
    [
      ["10", "2", "1.5"],
      ["1.5", "2", "10"],
    ],
    [
      ["high", "low", "medium"],
      ["low", "medium", "high"],
    ],
    [
      ["Very positive", "Neutral", "Very negative"],
      ["Very negative", "Neutral", "Very positive"],
    ],
    [
      ["[3]", "17", "3,17", "[3, 17]"],
      ["3", "17"],
    ],
    [
      ["Yes, often", "none", "null"],
      ["none", "Yes, often"],
    ],
    [
      ["__proto__", "constructor"],
      ["__proto__", "constructor"],
    ],
  ])("%j become %j", async (cells, classes) => {
    expect((await open(table({ text: sentence, label: cycle(...cells) }))).dataset.classes).toEqual(classes);
  });

  test("are renamed, merged and dropped, and keep their order", async () => {
    const labels = { 1: "unhappy", 2: "unhappy", 3: null, 4: "happy", 5: "happy" };
    const { summary } = await open(table({ text: sentence, stars: cycle("5", "4", "3", "2", "1") }), { labels });
    expect(summary.classes.map(({ name, rows }) => [name, rows])).toEqual([
      ["unhappy", 24],
      ["happy", 24],
    ]);
    expect(summary.skipped).toEqual({ "label dropped": 12 });
  });
});

describe("several files", () => {
  const named = (name: string, grid: Grid) => file(csv(grid), name);

  test("files of one class each merge, whatever their columns are called", async () => {
    const only = (label: string) => REVIEWS.filter((row) => row[1] === label);
    const files = [
      named("a.csv", [TABLE[0], ...only("positive")]),
      named("b.csv", [["Sentiment", "Review"], ...only("negative").map((row) => row.toReversed())]),
    ];
    const { dataset, sourceRow } = await open(files);
    expect(await read(files)).toEqual([...only("positive"), ...only("negative")]);
    expect([sourceRow(6).file, sourceRow(6).line, new Set(dataset.roles)]).toEqual(["b.csv", 2, new Set([0])]);
  });

  test("names give roles, which can be overridden; a class of the test file alone is unseen", async () => {
    const files = [
      named("test.csv", [...TABLE, ["Meh", "neutral"]]),
      named("train.csv", TABLE),
      named("dev.csv", TABLE),
    ];
    const { dataset, summary } = await open(files);
    expect(summary.files.map(({ role }) => role)).toEqual(["test", "train", "validation"]);
    expect([dataset.classes, dataset.unseenClasses, dataset.labels[12]]).toEqual([
      ["negative", "positive"],
      ["neutral"],
      2,
    ]);
    expect((await summaryOf(files, { files: { "dev.csv": { role: "train" } } })).files[2].role).toBe("train");
  });

  test("an archive's unlabelled test file is left out, and said to be", async () => {
    const train = table({ keyword: cycle("a", "b"), text: sentence, target: mood });
    const { summary } = await open([
      file(zip({ "train.csv": train, "test.csv": table({ keyword: cycle("a", "b"), text: sentence }) }), "all.zip"),
    ]);
    expect(summary).toMatchObject({
      usable: 60,
      skipped: { "file lacks the columns": 60 },
      notes: [expect.stringMatching(/test.csv lacks/)],
    });
  });

  test("paired files stay in step across an empty text, take names, and must be equally long", async () => {
    const texts = file(["", ...REVIEWS.map(([text]) => text)].join("\n"), "text.txt");
    const codes = ["0", ...REVIEWS.map(([, label]) => (label === "positive" ? "1" : "0"))];
    const names = file("0\tnegative\n1\tpositive", "mapping.txt");
    expect(await read([names, file(codes.join("\n"), "labels.txt"), texts])).toEqual(REVIEWS);
    await expect(open([texts, file(codes.slice(1).join("\n"), "labels.txt")])).rejects.toThrow(/13 texts.*12 labels/);
  });
});

describe("dates", () => {
  test.each([
    ["2015-02-24 11:35:52 -0800", "2015-02-24T19:35:52Z"],
    ["2024-01-03T10:15:00.250Z", "2024-01-03T10:15Z"],
    ["3-Jan-2024 10:15PM", "2024-01-03T22:15Z"],
    ["January 3, 2024 12:05 am", "2024-01-03T00:05Z"],
    ["Wed Oct 10 20:19:24 +0530 2018", "2018-10-10T14:49:24Z"],
    ["Mon Apr 06 22:19:45 PDT 2009", "2009-04-07T05:19:45Z"],
    ["2024/03/05 2:22:10 PM GMT+1", "2024-03-05T13:22:10Z"],
    ["05/Mar/24 2:22 PM", "2024-03-05T14:22Z"],
    ["20240305T142210Z", "2024-03-05T14:22:10Z"],
    ["2024年3月5日", "2024-03-05"],
    ["2024年03月05日 下午2:22", "2024-03-05T14:22Z"],
    ["2024. 3. 5.", "2024-03-05"],
    ["5. März 2024", "2024-03-05"],
    ["Donnerstag, 5. Dezember 2024 um 14:22", "2024-12-05T14:22Z"],
    ["05-Okt-2024", "2024-10-05"],
    ["Mai 2024", "2024-05-01"],
    ["5 févr. 2024", "2024-02-05"],
    ["Tue Mar 05 2024 14:22:10 GMT+0100 (Central European Standard Time)", "2024-03-05T13:22:10Z"],
    ["2024-03", "2024-03-01"],
    ["20240305", "2024-03-05"],
    ["2024-03-05 24:00:00", "2024-03-06"],
    ["2024-12-31T24:00+01:00", "2024-12-31T23:00Z"],
    ["2024-03-05 25:00:00", "none"],
    ["05 15, 2014", "2014-05-15"],
    ["01 2, 2014", "2014-01-02"],
    ["02 30, 2014", "none"],
    ["02/13/2024", "none"],
    ["2024-13-05", "none"],
    ["2019-20", "none"],
    ["Marvel 2019", "none"],
    ["2000 days ago", "none"],
    ["I bought it on 5 March 2024", "none"],
    ["01/02/2024", "2024-02-01"],
    ["45294.5", "2024-01-03T12:00Z"],
    ["1704276900", "2024-01-03T10:15Z"],
    ["1970-01-01", "none"],
    ["30/12/1899", "none"],
    ["31/02/2024", "none"],
  ])("%s is %s", (cell, iso) => expect(parseDate(cell, "day-first")).toBe(Date.parse(iso)));

  test("every hour of a 12-hour or 24-hour clock parses", () => {
    for (let hour = 0; hour < 24; hour++) {
      const clocks = [`${hour}:07:09`, `${hour % 12 || 12}:07:09 ${hour < 12 ? "AM" : "PM"}`];
      for (const clock of clocks)
        expect(parseDate(`3/10/2024 ${clock}`, "month-first")).toBe(Date.UTC(2024, 2, 10, hour, 7, 9));
    }
  });

  test("the order of day and month comes from the whole column, or is asked for", async () => {
    const dated = (last: string) =>
      table({ text: sentence, label: mood, date: (i) => (i < 59 ? `0${1 + (i % 9)}/02/2024` : last) });
    expect((await summaryOf(dated("25/02/2024"))).date).toEqual({
      column: "date",
      order: "day-first",
      ambiguous: false,
    });
    await expect(open(dated("03/02/2024"), { splitByDate: true })).rejects.toThrow(/cannot be told apart/);
    expect((await summaryOf(dated("03/02/2024"), { dateOrder: "month-first" })).date?.ambiguous).toBe(false);
  });

  test("a split by date tests on the newest fifth, and skips rows with no date", async () => {
    const content = table({ text: sentence, label: mood, created: (i) => (i < 50 ? 45400 - i : "") });
    const { dataset, summary } = await open(content, { splitByDate: true });
    expect(dataset.roles.join("")).toBe("2".repeat(10) + "1".repeat(4) + "0".repeat(36));
    expect(summary.skipped).toEqual({ "no date": 10 });
  });
});
