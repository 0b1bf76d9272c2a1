import { expect, test } from "vitest";
import { lexiconClassifier } from "../explain/testing/lexicon-classifier";
import { predictText, predictTexts } from "./predict";
import { openSample, startLab, trainOn } from "./testing/lab";

const LEXICON = { great: [0, 0, 3], fine: [0, 0.5, 0], "😡": [3, 0, 0], "!": [0, 0, 1] };

test.each([
  ["great", "sure"],
  ["😡", "sure"],
  ["great ? and ?", "sure"],
  ["fine", "unsure"],
  ["", "cannot-judge"],
  ["  \n", "cannot-judge"],
  ["!", "cannot-judge"],
  ["Привет, мир!", "cannot-judge"],
  ["ein ganz und gar great langer deutscher Satz", "cannot-judge"],
])("the verdict on %j is %s", async (text, verdict) => {
  expect((await predictText(lexiconClassifier(LEXICON), text)).verdict).toBe(verdict);
});

test("each text gets its own label, probabilities and unread part", async () => {
  const predictions = await predictTexts(lexiconClassifier(LEXICON, 2), ["😡", "so great 😡 😡"]);
  const [high, low] = [0.909443, 0.045279].map((p) => expect.closeTo(p, 5));
  expect(predictions).toEqual([
    { label: "negative", probabilities: [high, low, low], verdict: "sure", unreadFrom: null, backend: "cpu" },
    { label: "positive", probabilities: [low, low, high], verdict: "sure", unreadFrom: 9, backend: "cpu" },
  ]);
});

const lab = startLab();
const GERMAN_TEXTS = [
  "Das Essen war kalt und der Kellner unhöflich.",
  "Die Lieferung kam schnell, alles in Ordnung.",
  "Was für ein schöner Tag heute in Berlin!",
  "Das Hotel ist alt, aber die Lage ist gut.",
  "Ich kann diesen Film nur empfehlen, great!",
  "@shop @help So ein Mist, die App ist so bad https://example.com",
];

test.each(["linear", "mlp"])("an English %s model is sure of English texts, and of no German one", async (model) => {
  const sample = await openSample();
  const run = await trainOn(lab, sample, { model, settings: { epochs: 3 } });
  const classifier = await lab.classifier(run.model);
  const getVerdicts = async (texts) =>
    (await predictTexts(classifier, texts, { sureFrom: 0 })).map(({ verdict }) => verdict);
  const english = await getVerdicts(Array.from(run.test.rows, (row) => sample.texts[row]));
  const german = await getVerdicts(GERMAN_TEXTS);
  classifier.dispose();
  expect(english.filter((verdict) => verdict === "sure").length / english.length).toBeGreaterThan(0.85);
  expect(german).not.toContain("sure");
});
