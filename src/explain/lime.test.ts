import fc from "fast-check";
import { expect, test } from "vitest";
import { lime } from "./lime";
import { lexiconClassifier } from "./testing/lexicon-classifier";

const LEXICON = { great: [0, 0, 2], awful: [2.5, 0, 0], okay: [0, 1.5, 0], late: [1, 0.3, 0] };
const LONG = "the crew was great and the seat okay but we left late with awful food on a long trip";

const weightOf = ({ tokens, classes }, word, c) => classes[c].weights[tokens.findIndex((token) => token.word === word)];
const filler = (count) => Array.from({ length: count }, (_, i) => `w${i.toString(36)}x`).join(" ");

// Recorded from the Python package on the same model: means over 12 seeds, with feature_selection="none".
// One run there has a standard deviation of up to 0.002.
test.each([
  [
    "great food but late and okay staff",
    true,
    { great: -0.1571, late: 0.1176, okay: -0.1136, food: -0.0018 },
    0.3162,
    0.8666,
  ],
  [LONG, false, { great: -0.1566, late: 0.1582, okay: -0.1073, awful: 0.5124, food: -0.0004 }, 0.2881, 0.9832],
])("agrees with Python's lime on %s", async (text, exhaustive, weights, intercept, fit) => {
  const result = await lime(lexiconClassifier(LEXICON), text);
  expect(result.exhaustive).toBe(exhaustive);
  for (const [word, weight] of Object.entries(weights)) expect(weightOf(result, word, 0)).toBeCloseTo(weight, 2);
  expect(result.classes[0].intercept).toBeCloseTo(intercept, 2);
  expect(result.classes[0].fit).toBeCloseTo(fit, 2);
});

test("each class is explained by its own word", async () => {
  const { tokens, classes } = await lime(lexiconClassifier(LEXICON), LONG);
  const strongest = classes.map(({ label, weights }) => [label, tokens[weights.indexOf(Math.max(...weights))].text]);
  expect(Object.fromEntries(strongest)).toEqual({ negative: "awful", neutral: "okay", positive: "great" });
});

test("a word's occurrences go together, and each variant is predicted once", async () => {
  const classifier = lexiconClassifier({ good: [0, 0, 1] });
  const result = await lime(classifier, "Good, not good");
  expect(result.tokens.map(({ text }) => text)).toEqual(["Good", "not", "good"]);
  expect(result.classes[2].weights[0]).toBeGreaterThan(0.25);
  expect(result.classes[2].weights[2]).toBe(result.classes[2].weights[0]);
  expect(classifier.seen).toContain(", not");
  expect([classifier.seen.length, new Set(classifier.seen).size, result.variants]).toEqual([4, 4, 4]);
});

test.each([
  ["loved it 😍", "😍"],
  ["really!", "!"],
  ["I don't care", "n't"],
  ["这部电影很好", "好"],
  ["यह फिल्म अच्छी है", "अच्छी"],
  ["هذا رائع جدا", "رائع"],
])("in %s the model's own token %s can carry the weight", async (text, part) => {
  const token = lexiconClassifier({})
    .read(text)
    .tokens.findLast(({ start, end }) => text.slice(start, end).includes(part));
  expect(token.end - token.start).toBeLessThan(text.length);
  const result = await lime(lexiconClassifier({ [token.text]: [0, 0, 3] }), text);
  expect(weightOf(result, token.text, 2)).toBeGreaterThan(0.4);
});

test("unread text never slides into view", async () => {
  const classifier = lexiconClassifier(LEXICON, 3);
  const result = await lime(classifier, "one two three awful awful");
  expect(result.tokens.map(({ text }) => text)).toEqual(["one", "two", "three"]);
  expect(classifier.seen.join()).not.toContain("awful");
});

test("a constant model colours nothing", async () => {
  const { classes } = await lime(lexiconClassifier({}), LONG);
  for (const { weights, intercept, fit } of classes) {
    expect(weights.every((weight) => weight === 0)).toBe(true);
    expect([intercept, fit]).toEqual([expect.closeTo(1 / 3), 1]);
  }
});

test("a seed gives the same numbers every time, and another seed others", async () => {
  const classifier = lexiconClassifier(LEXICON);
  const first = await lime(classifier, LONG, { samples: 500 });
  expect(await lime(classifier, LONG, { samples: 500 })).toEqual(first);
  expect(await lime(classifier, LONG, { samples: 500, seed: 2 })).not.toEqual(first);
});

test("among 256 words the one that matters stands out", async () => {
  const result = await lime(lexiconClassifier(LEXICON), `${filler(255)} awful`);
  const weights = result.classes[0].weights;
  expect([result.unit, weights.length]).toEqual(["word", 256]);
  expect(weights.at(-1)).toBeGreaterThan(50 * Math.max(...weights.slice(0, -1).map(Math.abs)));
});

test("a very long text is explained by passages, with bounded work", async () => {
  const classifier = lexiconClassifier(LEXICON);
  const result = await lime(classifier, `awful ${filler(10_000)}`);
  expect([result.unit, result.tokens.length]).toEqual(["passage", 10_001]);
  expect(result.classes[0].weights[0]).toBeGreaterThan(0.3);
  expect(Math.abs(result.classes[0].weights.at(-1))).toBeLessThan(0.02);
  expect(classifier.seen.reduce((total, text) => total + text.length, 0)).toBeLessThan(20_000_000);
});

test("any text gives finite weights on spans of the original", async () => {
  const part = fc.oneof(
    fc.constantFrom("great ", "awful", " ", "&amp;", "#LateAgain"),
    fc.string({ unit: "grapheme" }),
  );
  await fc.assert(
    fc.asyncProperty(fc.array(part, { maxLength: 5 }), async (parts) => {
      const original = parts.join("");
      const { tokens, classes } = await lime(lexiconClassifier(LEXICON), original, { samples: 50 });
      for (const { text, start, end } of tokens) expect(original.slice(start, end)).toBe(text);
      for (const { weights, intercept, fit } of classes) {
        expect(weights).toHaveLength(tokens.length);
        expect([...weights, intercept, fit].every(Number.isFinite)).toBe(true);
      }
    }),
    { seed: 1, numRuns: 60 },
  );
});

test.each([LONG, "the crew was great but we left late"])("drafts of %s come early, and cost nothing", async (text) => {
  const [plain, drafted] = [lexiconClassifier(LEXICON), lexiconClassifier(LEXICON)];
  const drafts = [];
  const result = await lime(drafted, text, {
    onDraft: (draft, share) => drafts.push({ draft, share, scored: drafted.seen.length }),
  });
  expect(result).toEqual(await lime(plain, text));
  expect(drafted.seen.toSorted()).toEqual(plain.seen.toSorted());
  expect(drafts[0].scored).toBeLessThan(50);
  expect(drafts.at(-1).share).toBeCloseTo(1 / 3, 2);
  expect(weightOf(drafts[0].draft, "great", 2)).toBeGreaterThan(0);
  expect(Math.abs(weightOf(drafts.at(-1).draft, "great", 2) / weightOf(result, "great", 2) - 1)).toBeLessThan(0.2);
});

test.each([
  // Multiply-adds a token: a two-layer BERT of width 128, then DistilBERT.
  [4e5, 20, { samples: 5000, limitedBy: null, unit: "word" }],
  [4.2e7, 5, { variants: 32, exhaustive: true, limitedBy: null }],
  [4.2e7, 20, { samples: 357, limitedBy: "slow-model", unit: "word" }],
  [4.2e7, 64, { samples: 256, limitedBy: "slow-model", unit: "word" }],
  [4.2e7, 200, { samples: 256, limitedBy: "slow-model", unit: "passage" }],
])(
  "at %d a token, %d words get a budget that still finds the one that matters",
  async (workPerToken, words, budget) => {
    const classifier = { ...lexiconClassifier(LEXICON), workPerToken };
    const result = await lime(classifier, `${filler(words - 1)} awful`);
    expect(result).toMatchObject(budget);
    expect(classifier.seen.length).toBeLessThanOrEqual(result.samples);
    expect(result.classes[0].weights.at(-1)).toBe(Math.max(...result.classes[0].weights));
  },
);
