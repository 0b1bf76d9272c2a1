import { describe, expect, test } from "vitest";
import { guessChoices, guessWatched } from "./choices";
import { readKeywords } from "./groups";
import { newTrainingRows } from "./new-rows";
import { trendReportSchema, withoutTexts } from "./schema";
import { analyse, breathe, posts, toyModel, unlabelled } from "./testing/batches";

const model = await toyModel();
const stranger = { ...model, known: null };
const day = (n) => `2024-03-${String(n).padStart(2, "0")}`;
const days = (count, rowsOf) => Array.from({ length: count }, (_, i) => rowsOf(i + 1, day(i + 1))).flat();

describe("where a share comes from", () => {
  test("true labels give the plain share and Wilson's interval", async () => {
    const { report } = await analyse(model, posts(100, 0.2));
    // As statsmodels' proportion_confint(20, 100, method="wilson").
    expect(report.overall.total).toMatchObject({ labelled: 100, share: { value: 0.2, low: 0.1334, high: 0.2888 } });
  });

  test.each([
    ["with its baseline", model],
    ["saved before there were baselines", { ...stranger, report: { ...model.report, baseline: undefined } }],
  ])("a model %s says 42% where it is 20%: the count is shown, and its range holds the truth", async (_, scorer) => {
    const { report } = await analyse(scorer, unlabelled(posts(1000, 0.2)));
    expect(report.overall.total).toMatchObject({ labelled: 0, counts: [420, 580], share: { value: 0.42 } });
    expect(report.overall.total.share.low).toBeLessThan(0.2);
  });

  test("a count that the model's errors leave right has a narrow range", async () => {
    // 90% of 750, and 30% of 250.
    const { report } = await analyse(model, unlabelled(posts(1000, 0.75)));
    const { value, low, high } = report.overall.total.share;
    expect(value).toBe(0.75);
    expect(high - low).toBeLessThan(0.12);
  });

  test("a partly labelled file counts its labels, and predictions for the rest", async () => {
    const { report } = await analyse(model, [...posts(500, 0.8), ...unlabelled(posts(500, 0.2))]);
    expect(report.overall.total).toMatchObject({ rows: 1000, labelled: 500, counts: [400 + 210, 100 + 290] });
    expect(report.overall.total.share.low).toBeLessThan(0.5);
  });

  test("the counts of brands and of days add up to the file's, and a change is after minus before", async () => {
    const rows = days(6, (n, date) =>
      ["A", "B"].flatMap((brand, index) => unlabelled(posts(100, index * 0.4 + (n > 3 ? 0.5 : 0.1), { date, brand }))),
    );
    const { report } = await analyse(model, rows, { events: [{ name: "Launch", date: day(4) }] });
    const sumNegatives = (figures) => figures.reduce((total, { counts }) => total + counts[0], 0);
    const expected = rows.filter(({ text }) => text.includes("awful")).length;
    expect(sumNegatives([report.overall.total])).toBe(expected);
    expect(sumNegatives(report.overall.periods)).toBe(expected);
    expect(sumNegatives(report.groups.flatMap(({ periods }) => periods))).toBe(expected);
    for (const { before, after, difference } of report.events[0].changes) {
      expect(difference.value).toBeCloseTo(after.share.value - before.share.value, 3);
      // The true change is 40 points, and the counts show 24.
      expect(difference.high).toBeGreaterThan(0.4);
    }
  });

  test("retweets count in a share, and do not narrow its interval", async () => {
    const rows = posts(100, 0.2);
    const retweets = [1, 2, 3].flatMap((n) => rows.map((row) => ({ ...row, text: `RT @fan${n}: ${row.text}` })));
    for (const prepare of [(each) => each, unlabelled]) {
      const once = (await analyse(model, prepare(rows))).report.overall.total;
      const repeated = (await analyse(model, prepare([...rows, ...retweets]))).report.overall.total;
      expect(repeated).toMatchObject({ rows: 400, share: once.share });
    }
    expect((await analyse(model, Array(10).fill(rows.slice(0, 10)).flat())).report.overall.total.thin).toBe(true);
  });

  test("a report stored by 0.2.0, which has corrected shares and no counts, is still valid", async () => {
    const { report } = await analyse(model, unlabelled(posts(100, 0.2)));
    const stored = JSON.stringify({ ...report, method: "corrected" }, (key, value) =>
      key === "counts" ? undefined : value,
    );
    expect(trendReportSchema.parse(JSON.parse(stored))).toEqual(JSON.parse(stored));
  });

  test("texts that were trained on are known, however they are cased, and count as the scored file has them", async () => {
    const rows = model.train.slice(0, 1250).map(({ text }) => ({ text: text.replace("the trip", "THE TRIP") }));
    const { report, drift } = await analyse(model, rows);
    expect(report.overall.total).toMatchObject({ labelled: 0, counts: [900 + 75, 100 + 175] });
    expect(drift.headline).toMatch(/already has these texts/);
  });

  test("a model without its data notices its own training texts, and warns of them", async () => {
    const { report } = await analyse(stranger, unlabelled(model.train));
    expect(report.warning).toMatch(/trained on many/);
  });

  test("a model that tells the classes apart no better than chance gets a warning", async () => {
    const noise = posts(400, 0.5).map((row, i) => ({ ...row, label: i % 20 < 10 ? "negative" : "positive" }));
    const { report } = await analyse(await toyModel(posts(400, 0.5), noise), unlabelled(posts(100, 0.5)));
    expect(report.warning).toMatch(/confuses this class/);
  });

  test("every row is accounted for, and labels that the model lacks keep their share", async () => {
    const rows = [...posts(60, 0.5), ...posts(40, 0, { label: "Neutral" }), { text: "" }, { text: "скучно" }];
    const { report, drift } = await analyse(model, rows);
    expect(report.overall.total.mix).toEqual([0.3, 0.3, 0.4]);
    expect(report.notes.join(" ")).toMatch(/none of their words: 1 text.*no text: 1 row/);
    expect(drift.headline).toMatch(/labels that it does not know/);
  });

  test("a label that was dropped for training keeps its share, and is no reason to retrain", async () => {
    const labels = { 1: "negative", 3: null, 5: "positive" };
    const rated = posts(200, 0.5).map(({ text, label }) => ({ text, score: label === "negative" ? 1 : 5 }));
    const rows = [...rated, ...unlabelled(posts(50, 0.5, { score: 3 }))];
    const { batch, choices, report, drift, tally } = await analyse(model, rows, { labels, labelColumn: "score" });
    expect(report.overall.total.mix).toEqual([0.4, 0.4, 0.2]);
    expect([drift.verdict, tally.rows.newLabelled]).toEqual(["steady", 200]);
    const { file } = await newTrainingRows(batch, tally, choices, null, breathe);
    expect((await file.text()).trim().split("\n")).toHaveLength(201);
    expect(guessChoices(batch, labels).labelColumn).toBe("score");
  });

  test("a scored file's own predictions are not taken for labels, under any name", async () => {
    const rows = posts(200, 0.5).map(({ text }) => ({
      text,
      answer: text.includes("awful") ? "negative" : "positive",
    }));
    const scored = rows.map(({ text, answer }) => ({ text, predicted_label: answer }));
    expect((await analyse(model, scored)).choices.labelColumn).toBeNull();
    const { report, tally } = await analyse(model, rows, { labelColumn: "answer" });
    expect(tally).toMatchObject({ labelsAreEchoes: true, rows: { labelled: 0, predicted: 200, newLabelled: 0 } });
    expect(report.overall).toEqual((await analyse(model, scored)).report.overall);
  });
});

describe("dates", () => {
  const volumes = async (dates, changes = {}) => {
    const { report } = await analyse(
      model,
      dates.flatMap((date) => posts(1, 1, { date })),
      { unit: "day", ...changes },
    );
    return report.periods.flatMap(({ start }, i) => (report.overall.periods[i] ? [start] : []));
  };

  test.each([
    ["2024-03-05 23:30:00 -0800", "2024-03-14T00:10:00+09:00"],
    ["05/03/2024", "14/03/2024"],
    ["3/5/24 11:30 PM", "3/14/24 1:00 AM"],
    ["March 5, 2024 at 11:30 pm", "14. Mar 2024"],
    ["Tue Mar 05 23:30:00 PST 2024", "Thu Mar 14 2024 00:10:00 GMT+0100 (Central European Standard Time)"],
    ["20240305", "20240314"],
    ["45356.98", "45365"],
  ])("%s and %s stay on the days written", async (...dates) => {
    expect(await volumes(dates)).toEqual(["2024-03-05", "2024-03-14"]);
  });

  test("day and month that cannot be told apart are asked about, not guessed", async () => {
    const dates = ["01/02/2024", "03/02/2024"];
    expect(await volumes(dates)).toEqual([]);
    expect(await volumes(dates, { dateOrder: "month-first" })).toEqual(["2024-01-02", "2024-03-02"]);
  });

  test("dates that read the same either way need no asking", async () => {
    expect(await volumes(["05/05/2024 09:00", "05/05/2024 17:30"])).toEqual(["2024-05-05"]);
  });

  test("missing, placeholder and stray dates stay in the total and are counted", async () => {
    const odd = ["", "soon", "1970-01-01", "2051-03-01"].flatMap((date) => posts(1, 1, { date }));
    const { report } = await analyse(model, [...odd, ...days(5, (_, date) => posts(50, 0.5, { date }))]);
    expect(report.periods).toHaveLength(5);
    expect(report.overall.total.rows).toBe(254);
    expect(report.notes.join(" ")).toMatch(/not the timeline.*: 4 texts/);
  });

  test("days that are all thin become weeks, which start on Monday", async () => {
    const { report } = await analyse(
      model,
      days(28, (_, date) => posts(10, 0.5, { date })),
    );
    expect(report.unit).toBe("week");
    expect(report.periods[0].start).toBe("2024-02-26");
    expect(report.overall.periods.map(({ rows }) => rows)).toEqual([30, 70, 70, 70, 40]);
  });
});

describe("groups and keywords", () => {
  test("spellings of one brand are merged under the commonest", async () => {
    const brands = ["US Airways", "US Airways", " us  airways", "@USAirways", "Disney", "Disney+", ""];
    const { report } = await analyse(
      model,
      brands.flatMap((Brand) => posts(10, 0.5, { Brand })),
    );
    expect(report.groups.map(({ name, total }) => [name, total.rows, total.thin]).sort()).toEqual([
      ["Disney+", 10, true],
      ["Disney", 10, true],
      ["Others or none", 10, true],
      ["US Airways", 40, false],
    ]);
  });

  test.each([
    ["bag", "My BAG!", "a bagel"],
    ["delay*/late", "Delayed again", "a relay plate"],
    ["us airways", "@USAirways hi", "bus airways"],
    ["c++ (new)", "C++ (new) book", "c new"],
    ["航班", "这个航班很差", "这个很差"],
  ])("the keyword %s", (typed, yes, no) => {
    const [{ pattern }] = readKeywords(typed);
    expect([pattern.test(yes), pattern.test(no)]).toEqual([true, false]);
  });

  test.each([
    [["Negative", "Neutral", "Positive"], [5, 1, 2], "Negative"],
    [["1", "2", "3", "4", "5"], [3, 1, 2, 4, 9], "1"],
    [["0", "1"], [93, 7], "1"],
    [["0", "4"], [51, 49], "0"],
    [["not toxic", "toxic"], [1, 2], "toxic"],
    [["joy", "anger", "fear"], [1, 3, 2], "anger"],
  ])("of %s, with %s rows, %s is watched", (classes, support, watched) => {
    expect(guessWatched(classes, support)).toBe(watched);
  });
});

describe("change over time", () => {
  test("an unloved brand's arrival is neither a spike nor a change", async () => {
    const rows = days(10, (n, date) => [
      ...posts(100, 0.2, { date, brand: "Liked" }),
      ...posts(n === 8 ? 600 : 10, 0.8, { date, brand: "Unloved" }),
    ]);
    const { report } = await analyse(model, rows, { events: [{ name: "Launch", date: day(8) }] });
    expect(report.spikes).toEqual([]);
    expect(report.events[0].changes[0]).toMatchObject({ clear: false, difference: { value: 0 } });
    expect(report.events[0].summary).toMatch(/25% .* 60% .* the brand mix changed/);
    // Blind to the brands, the same rows do spike.
    expect((await analyse(model, rows, { groupColumn: null })).report.spikes).toMatchObject([{ period: 7 }]);
  });

  test("a real rise is flagged with its phrases, while volume and a thin day are not", async () => {
    const outage = posts(80, 1).map((row) => ({ ...row, text: `${row.text}, login page crashed` }));
    const rows = days(10, (n, date) =>
      [...posts({ 3: 1000, 9: 20 }[n] ?? 200, n === 9 ? 1 : 0.2), ...(n === 6 ? outage : [])].map((row) => ({
        ...row,
        date,
      })),
    );
    const { report } = await analyse(model, rows);
    expect(report.spikes).toMatchObject([{ period: 5, phrases: [{ phrase: "login page crashed", texts: 80 }] }]);
    expect(report.spikes[0].texts[0]).toContain("login page crashed");
    expect(report.overall.periods[8].thin).toBe(true);
    expect(JSON.stringify(withoutTexts(report))).not.toMatch(/login|awful|user\d/);
    expect(trendReportSchema.safeParse({ ...report, periods: report.periods.slice(1) }).success).toBe(false);
  });

  test("one text that is retweeted, with or without a comment, is neither a spike nor a change", async () => {
    const story = "they left my awful suitcase out on the runway in the rain for three whole hours today";
    const retweets = Array.from({ length: 300 }, (_, n) => ({
      text: `RT @fan${n}: ${story} wow${n}`,
      label: "negative",
    }));
    const rows = days(10, (n, date) =>
      [
        ...posts(100, 0.2).map((row) => ({ ...row, text: row.text.split(" ").slice(3).join(" ") })),
        ...(n === 6 ? retweets : []),
      ].map((row) => ({ ...row, date })),
    );
    const { report, drift } = await analyse(model, rows, { events: [{ name: "Launch", date: day(6) }] });
    expect(report.overall.periods[5].share.value).toBe(0.8);
    expect(report.spikes).toEqual([]);
    expect(report.events[0].changes[0].clear).toBe(false);
    expect(drift.checks.find(({ name }) => name === "Accuracy").detail).toMatch(/^On 1,001 labelled texts/);
  });

  test("an event is judged up to its neighbours, and one outside the dates is named as such", async () => {
    const rows = days(9, (n, date) => posts(100, n >= 4 && n < 7 ? 0.6 : 0.3, { date }));
    const events = [7, 4, 20].map((n) => ({ name: `Day ${n}`, date: day(n) }));
    const { report } = await analyse(model, rows, { events });
    expect(report.events.map(({ changes }) => changes[0]?.difference.value)).toEqual([0.3, -0.3, undefined]);
    // By hand: 1.96 * sqrt(0.3 * 0.7 / 300 + 0.6 * 0.4 / 300) = 0.076.
    expect(report.events[0].changes[0].difference.high).toBeCloseTo(0.376, 3);
    expect(report.events[2].summary).toMatch(/no texts on one side/);
  });
});
