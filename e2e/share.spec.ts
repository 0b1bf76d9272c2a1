import { readFileSync } from "node:fs";
import { expect, type Page } from "@playwright/test";
import { strToU8, unzipSync, zipSync } from "fflate";
import { button, choose, dropFiles, explain, goToStep, panel, saved, setUp, trainLinear } from "./testing/lab-test";
import { test, trySentence } from "./testing/visitors";

const MARKUP = "<img src=x onerror=alert(1)>";
const FORMULA = "=1+2";
const SENTENCE = "The food was good but the service was slow";
const UNLIKE = Array.from({ length: 40 }, (_, n) => `Das Kleid Nummer ${n} sitzt schlecht und kratzt`);
const CORS = { "Access-Control-Allow-Origin": "*" };

const fixture = (name: string) => readFileSync(`src/lab/testing/format-1/${name}`);
const recorded = JSON.parse(String(fixture("answers.json")));
const linkIn = (page: Page) => page.getByRole("textbox", { name: "Link", exact: true });
const lastFigure = (text: string) => Number(text.match(/([\d.]+)%$/)[1]);

/** A third of the sample over ten days, with markup and a formula for names, and a run of complaints on one day. */
function datedReviews() {
  const [, ...lines] = readFileSync("public/generated/sample.csv", "utf8").trim().split(/\r?\n/);
  const rows = lines
    .filter((_, line) => line % 3 === 0)
    .map((line, n) => {
      const [, text, label] = line.match(/^(.*),(negative|positive),\w+$/);
      return `${text},${label},2024-03-${10 + (n % 10)},${n % 7 < 3 ? MARKUP : FORMULA}`;
    });
  const getOpening = (line: string) => line.replace(/\W+/g, " ").split(" ").slice(0, 6).join(" ");
  // Two different openings each, so that the complaints are not near-duplicates, which would count once.
  const complaints = Array.from(
    { length: 400 },
    (_, n) =>
      `${getOpening(lines[3 * n + 1201])} zebra meltdown ${MARKUP} ${getOpening(lines[3 * n + 2])},negative,2024-03-15,${FORMULA}`,
  );
  return `text,label,date,brand\n${[...rows, ...complaints].join("\n").replaceAll(",positive,", `,${MARKUP},`)}\n`;
}

async function expectPlainPage(page: Page) {
  await expect(page.getByRole("heading", { level: 1 })).toHaveText(MARKUP);
  await expect(panel(page, "By brand")).toContainText(MARKUP);
  await expect(panel(page, "Model card")).toContainText(MARKUP);
  await expect(page.locator("main img")).toHaveCount(0);
  await expect(page.locator("body")).not.toContainText("private-name");
  expect(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth)).toBe(true);
}

test("a model goes out as a link, a hosted file, a site and a printout", async ({
  page,
  site,
  visit,
  host,
  closeHosts,
}) => {
  const reviews = datedReviews();
  await page.goto(site);
  await dropFiles(page, { "private-name.csv": reviews });
  await trainLinear(page);
  await goToStep(page, "Explain");
  const whole = (await explain(page, SENTENCE)).map(lastFigure);
  await goToStep(page, "Use");
  await choose(page, "Choose a file to score", "private-name.csv", reviews);
  await expect(page.locator(".report")).toContainText("zebra meltdown");
  await button(page, "Share or print…").click();
  const dialog = page.getByRole("dialog");
  await dialog.getByLabel("Title").fill(MARKUP);

  await test.step("a link", async () => {
    await expect(dialog).toContainText(/within the limits of .*Slack, but too long to be safe in .*Outlook/);
    const link = await linkIn(page).inputValue();
    expect(link.length).toBeLessThanOrEqual(24_000);
    const stated = await dialog.getByRole("definition").first().innerText();
    await dialog.getByLabel("Search the vocabulary").fill("great");
    await expect(dialog.getByRole("list", { name: "Vocabulary" }).getByText("great", { exact: true })).toBeVisible();

    const viewer = await visit(link);
    await expectPlainPage(viewer);
    await expect(viewer.locator(".report")).not.toContainText("zebra");
    await expect(panel(viewer, "Model card").getByRole("definition").last()).toHaveText(stated);
    const shown = await trySentence(viewer, SENTENCE);

    await choose(viewer, "Choose a file to score", "mine.csv", `text\n${SENTENCE}\n${FORMULA} is great\n`);
    const scored = String(await saved(viewer.locator("main"), "As CSV"));
    const [, first, second] = scored.trim().split(/\r?\n/);
    expect(first.match(/\d\.\d{6}/g).map((share) => expect.closeTo(100 * Number(share), 1))).toEqual(shown);
    expect(second).toMatch(/^"?'=1\+2/);
    await choose(viewer, "Choose a file to score", "other.csv", `text\n${UNLIKE.join("\n")}\n`);
    await expect(panel(viewer, "Drift check")).toContainText("Retrain the model: these texts are unlike");
    const kept = () => Promise.all([indexedDB.databases(), caches.keys(), Object.keys(localStorage)]);
    expect((await viewer.evaluate(kept)).flat()).toEqual([]);
  });

  await test.step("a printout", async () => {
    await dialog.getByLabel("Print").check();
    const viewer = await visit(await dialog.getByRole("link", { name: "printable" }).getAttribute("href"));
    await viewer.emulateMedia({ media: "print" });
    await expectPlainPage(viewer);
    await expect(viewer.getByRole("button")).toHaveCount(0);
  });

  await test.step("a hosted file, with texts", async () => {
    await dialog.getByLabel("Hosted file").check();
    await dialog.getByLabel("Include texts from my file").check();
    await expect(dialog.getByRole("region", { name: "What goes out" })).toContainText("zebra meltdown");
    const address = `${await host({ "a&b.slab": await saved(dialog, "Download the file") }, CORS)}a&b.slab`;
    await dialog.getByLabel("Address of the file").fill(address);
    const viewer = await visit(await linkIn(page).inputValue(), address);
    await expectPlainPage(viewer);
    await expect(viewer.locator(".report")).toContainText(`zebra meltdown ${MARKUP}`);
    expect(await trySentence(viewer, SENTENCE)).toEqual(whole);
  });

  await test.step("a site", async () => {
    await dialog.getByLabel("Include texts from my file").uncheck();
    await dialog.getByLabel("Web site").check();
    const files = unzipSync(await saved(dialog, "Publish"));
    const description = Buffer.from(unzipSync(files["model.slab"])["model.json"]).toString();
    expect(description).not.toMatch(/zebra meltdown|private-name/);
    const nested = Object.entries(files).map(([name, content]) => [`deep/er/${name}`, content]);
    const viewer = await visit(`${await host(Object.fromEntries(nested))}deep/er/`);
    await expectPlainPage(viewer);
    const cachedCount = async () => (await (await caches.open(`sentiment-lab site ${location.href}`)).keys()).length;
    // All but the service worker, the README and .nojekyll.
    await expect.poll(() => viewer.evaluate(cachedCount)).toBe(nested.length - 3);
    closeHosts();
    await viewer.reload();
    await expectPlainPage(viewer);
    expect(await trySentence(viewer, SENTENCE)).toEqual(whole);
  });
});

test("old links and files open, and bad ones end in a clear message", async ({ site, visit, host }) => {
  const link = `${site}?shared#${String(fixture("link.txt")).trim()}`;
  const model = fixture("bilstm.slab");
  const rezipped = (changes) => zipSync({ ...unzipSync(model), ...changes });
  const closed = await host({ "model.slab": model });
  const open = await host(
    {
      "model.slab": model,
      "cut.slab": model.subarray(0, 5000),
      "altered.slab": rezipped({ "weights.f32": unzipSync(model)["weights.f32"].reverse() }),
      "newer.slab": rezipped({ "manifest.json": strToU8('{"kind":"sentiment-lab model","format":3}') }),
      "table.csv": "text,label\n",
      "page.html": "<!DOCTYPE html><title>Sign in</title>",
      "large.slab": new Uint8Array(51e6),
    },
    CORS,
  );
  const viewer = await visit(link, open, closed);
  const positive = async () => (await trySentence(viewer, recorded.texts[2]))[1];
  await expect(panel(viewer, "Findings")).toBeVisible();
  expect(await positive()).toBeCloseTo(100 * recorded.positive["link.txt"][2], 1);
  await viewer.goto(`${site}?model=${open}model.slab`);
  expect(await positive()).toBeCloseTo(100 * recorded.positive["bilstm.slab"][2], 1);

  const middle = link.length - 500;
  for (const [address, message] of [
    [link.slice(0, middle), /cut short.*report is whole/],
    [link.slice(0, 300), /cut short.*copy all of it/],
    [`${link.slice(0, middle)}AAAA${link.slice(middle + 4)}`, /altered on the way/],
    [link.replace(/#\d\./, "#3."), /newer version/],
    [`${site}?model=${open}cut.slab`, /cut off/],
    [`${site}?model=${open}altered.slab`, /altered and does not match/],
    [`${site}?model=${open}newer.slab`, /format 3, which is newer/],
    [`${site}?model=${open}table.csv`, /not a Sentiment Lab model/],
    [`${site}?model=${open}page.html`, /a web page, not a model/],
    [`${site}?model=${closed}model.slab`, /does not let other pages read it.*CORS/],
    [`${site}?model=javascript:alert(1)`, /names no model/],
    [`${site}?model=${open}large.slab`, /past the limit of 50 MB.*Download it now/],
  ] as const) {
    await viewer.goto(address);
    await expect(viewer.getByRole("alert")).toContainText(message);
    await expect(viewer.getByRole("progressbar")).toHaveCount(0);
  }

  const injected = () => document.head.append(Object.assign(document.createElement("script"), { text: "ran = 1" }));
  await viewer.evaluate(injected);
  expect(await viewer.evaluate(() => "ran" in window)).toBe(false);
});

test("a link for a class brings back the data, the model, its settings and the seed", async ({ page, site, visit }) => {
  await page.goto(site);
  await button(page, "Try the sample").click();
  await setUp(page, "logreg", { Seed: 7, "Most epochs": 4 });
  await button(page, "Link for a class").click();
  const student = await visit(await linkIn(page).inputValue());
  await expect(student.locator("[name=architecture][value=logreg]")).toBeChecked();
  await setUp(student, "logreg");
  await expect(student.getByLabel("Seed", { exact: true })).toHaveValue("7");
  await expect(student.getByLabel("Most epochs", { exact: true })).toHaveValue("4");
  expect(student.url()).toBe(site);
  await goToStep(student, "Data");
  await expect(student.getByRole("heading", { name: "Sample reviews" })).toBeVisible();
});
