import { expect, type Page } from "@playwright/test";
import {
  button,
  dropFiles,
  explain,
  fact,
  goToStep,
  panel,
  reviews,
  setUp,
  startTraining,
  test,
  trained,
} from "./testing/lab-test";

const TWO = { negative: "awful", positive: "lovely" };
const openTab = (page: Page, name: string) => page.getByRole("tab", { name }).click();
const table = (page: Page) => page.getByRole("listbox", { name: "Texts" });
const rows = (page: Page) => table(page).getByRole("option");
const tokenTotals = (page: Page) =>
  panel(page, "Before and after")
    .getByRole("row", { name: /^Tokens/ })
    .getByRole("cell");

test("words and findings open their rows, and the vectors wait until they are needed", async ({ page, site }) => {
  const downloads: string[] = [];
  page.context().on("request", (request) => request.url().endsWith("glove.bin") && downloads.push(request.url()));
  await page.goto(site);
  await dropFiles(page, {
    "a.csv": `${reviews(80, TWO)}Same again,negative\nsame again!,positive\nand then…,negative\n`,
  });
  const telling = panel(page, "Words that tell the classes apart");
  await telling.getByRole("button", { name: "awful" }).click();
  await expect(page.getByText("40 rows.")).toBeVisible();
  await expect(rows(page).first().locator("mark")).toHaveText("awful");

  await openTab(page, "Words");
  await panel(page, "Commonest words and phrases").getByLabel("Class").selectOption({ label: "positive" });
  await expect(page.getByRole("list", { name: "unigrams" }).getByRole("listitem").first()).toHaveText("lovely40");
  await expect(panel(page, "Rank and frequency").locator(".recharts-line")).toBeVisible();
  await openTab(page, "Length and style");
  await expect(panel(page, "Length").locator(".recharts-line")).toHaveCount(2);
  expect(downloads).toEqual([]);

  await openTab(page, "Health");
  const finding = (title: string) => panel(page, "Health check").getByRole("listitem").filter({ hasText: title });
  await expect(finding("English word vectors")).toContainText("In 80 texts");
  await expect(finding("Texts cut short")).toContainText("1 text");
  await expect(finding("A give-away token")).toContainText(/awful|lovely/);
  await finding("One text, two labels").getByRole("button").click();
  await expect(rows(page)).toHaveText(["81negativeSame again", "82positivesame again!"]);
  expect(downloads).toHaveLength(1);

  await dropFiles(page, { "b.csv": reviews(60, { low: "dreary", high: "sunny" }) });
  await expect(page.getByText("All 60 texts.")).toBeVisible();
  await expect(rows(page).first()).toContainText("dreary");
});

test("a row is followed through the switches, which are those that Train uses", async ({ page, site }) => {
  await page.goto(site);
  await dropFiles(page, { "a.csv": `${reviews(60, TWO)}Isn't it LOVELY,positive\n` });
  await openTab(page, "All rows");
  await page.getByLabel("Search the texts").fill('"it lovely"');
  await expect(rows(page)).toHaveCount(1);
  await rows(page).click();
  await expect(panel(page, "The chosen row")).toContainText("Isn't it LOVELY");
  await button(page, "Follow it through preprocessing").click();
  const result = page.getByRole("list", { name: "Stages" }).locator(".tokens").last().locator("bdi");
  await expect(result).toHaveText(["is", "not", "it", "lovely"]);
  await expect(tokenTotals(page)).toHaveText(["423", "424"]);

  await page.getByLabel("Remove stop words", { exact: true }).check();
  await expect(result).toHaveText(["not", "lovely"]);
  await expect(tokenTotals(page)).toHaveText(["423", "362"]);
  await setUp(page, "linear");
  await expect(page.getByLabel("Remove stop words", { exact: true })).toBeChecked();
});

test("a table of 100,000 rows is scrolled, walked and searched to its last row", async ({ page, site }) => {
  await page.goto(site);
  const lines = Array.from({ length: 100_000 }, (_, i) => `this is text n${i + 1}x,${i % 2 ? "even" : "odd"}`);
  await dropFiles(page, { "long.csv": `text,label\n${lines.join("\n")}` });
  await openTab(page, "All rows");
  await table(page).scrollIntoViewIfNeeded();
  await table(page).evaluate((view) => view.scrollTo(0, view.scrollHeight));
  await expect(rows(page).filter({ hasText: "n100000x" })).toBeInViewport({ ratio: 0.9 });
  expect(await table(page).evaluate((view) => view.scrollHeight - view.scrollTop - view.clientHeight)).toBeLessThan(1);
  expect(await rows(page).count()).toBeLessThan(50);

  const chosen = table(page).getByRole("option", { selected: true });
  for (const [key, text] of [
    ["Home", "n1x"],
    ["ArrowDown", "n2x"],
    ["End", "n100000x"],
    ["ArrowUp", "n99999x"],
  ]) {
    await table(page).press(key);
    await expect(chosen).toContainText(text);
    await expect(chosen).toBeInViewport({ ratio: 0.9 });
  }

  await table(page).evaluate((view) => view.scrollTo(0, view.scrollHeight / 2));
  const firstDrawn = async () => Number(await rows(page).first().getAttribute("aria-posinset"));
  await expect.poll(async () => Math.abs((await firstDrawn()) - 50_000)).toBeLessThan(50);
  const followed = table(page).locator(`[aria-posinset="${(await firstDrawn()) + 20}"]`);
  await table(page).hover();
  const { y } = await followed.boundingBox();
  await page.mouse.wheel(0, 300);
  await expect.poll(async () => y - (await followed.boundingBox()).y).toBeCloseTo(300, -1);

  await page.getByLabel("Search the texts").pressSequentially("N9999");
  await expect(page.getByText("11 of 100,000 texts match.")).toBeVisible();
  await page.getByRole("tabpanel").getByLabel("Class").selectOption({ label: "even" });
  await expect(rows(page)).toHaveCount(5);
});

test("the profile waits for training, and goes on when it is paused", async ({ page, site }) => {
  await page.goto(site);
  await dropFiles(page, { "a.csv": reviews(3000, TWO) });
  await setUp(page, "lstm", { "Back end": "CPU", "Most epochs": 1000, Patience: 1000 });
  await startTraining(page);
  await expect(panel(page, "Training")).toContainText("Learning.");
  await goToStep(page, "Data");
  await openTab(page, "Preprocessing");
  await page.getByLabel("Remove stop words", { exact: true }).check();
  await expect(panel(page, "Before and after")).toContainText("Waiting until training ends");
  await expect(page.getByRole("list", { name: "Stages" })).toContainText("Remove stop words");
  await expect(tokenTotals(page)).toHaveText(["…", "…"]);
  await button(page, "Pause").click();
  await expect(tokenTotals(page)).toHaveText(["21,000", "18,000"]);
});

const LANGUAGES = {
  Chinese: {
    subjects: ["这家餐厅的菜", "酒店的房间", "快递员的态度", "手机的屏幕", "这部电影", "客服的回复", "新买的鞋"],
    cues: { 好评: ["很满意", "太棒了"], 差评: ["很失望", "太糟糕了"] },
    endings: ["，昨天刚到", "，朋友也这么说", "，已经是第二次", "，周末去的", "，在北京"],
    space: "",
    direction: "ltr",
    phrase: "很失望",
    text: "这部电影很失望",
    blamed: /^[失望]+$/,
  },
  Arabic: {
    subjects: ["@sara الفندق", "الطعام في المطعم", "خدمة العملاء", "هذا الهاتف", "الفيلم", "الرحلة", "الكتاب"],
    cues: { إيجابي: ["رائع جدا", "ممتاز"], سلبي: ["سيء جدا", "فظيع"] },
    endings: ["هذا الأسبوع", "كما قال صديقي", "للمرة الثانية", "في القاهرة", "يوم الجمعة"],
    space: " ",
    direction: "rtl",
    phrase: "سيء جدا",
    text: "@ali الفيلم فظيع هذا الأسبوع",
    blamed: /^فظيع$/,
  },
};

for (const [language, { subjects, cues, endings, space, direction, phrase, text, blamed }] of Object.entries(
  LANGUAGES,
)) {
  test(`${language} is shown, learnt with defaults and explained`, async ({ page, site }) => {
    const lines = Object.entries(cues).flatMap(([label, phrases]) =>
      phrases.flatMap((cue) =>
        subjects.flatMap((subject) => endings.map((ending) => `${[subject, cue, ending].join(space)},${label}`)),
      ),
    );
    await page.goto(site);
    await dropFiles(page, { "reviews.csv": `text,label\n${lines.join("\n")}\n` });
    await panel(page, "Commonest words and phrases")
      .getByLabel("Class")
      .selectOption({ label: Object.keys(cues)[1] });
    await button(page, phrase).click();
    await expect(page.getByText("35 rows.")).toBeVisible();
    const first = rows(page).first().locator(".text");
    await expect(first.locator("mark")).toHaveText(phrase);
    await expect(first).toHaveCSS("direction", direction);

    await startTraining(page);
    await trained(page);
    expect(await fact(page, "Test macro-F1")).toBeGreaterThan(0.9);
    await goToStep(page, "Explain");
    await explain(page, text);
    await expect(page.locator(".painted")).toHaveCSS("direction", direction);
    const marks = await page
      .locator(".painted mark.for")
      .evaluateAll((all) => all.map((mark) => ({ word: mark.textContent, title: mark.getAttribute("title") })));
    const [strongest] = marks.sort((a, b) => Number.parseFloat(b.title) - Number.parseFloat(a.title));
    expect(strongest.word).toMatch(blamed);
    expect(strongest.title).toContain(Object.keys(cues)[1]);
  });
}
