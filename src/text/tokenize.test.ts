import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { textSettings, UNPROCESSED } from "./settings";
import { createTokenizer } from "./tokenize";

const tokenizerWith = (changes = {}) => createTokenizer(textSettings.parse(changes));
const read = (text, changes) => tokenizerWith(changes).words(text).join(" ");

describe("by default", () => {
  test.each([
    ["I LOVE it, really!!", "i love it really ! !"],
    ["don't CAN'T won’t we'll I'm it's", "do not can not will not we will i am it 's"],
    ["@united see https://t.co/a?b=1, www.x.org!", "<user> see <url> <url> !"],
    ["#SoVeryHappy #fail iPhone", "so very happy fail iphone"],
    ["goooood 1000 3.5 10:30 2hrs gr8", "good 1000 3.5 10:30 2 hrs gr8"],
    ["fish &amp; chips&#33; &lt;3<br />caf&eacute;\\nnext &nosuch;", "fish chips ! <3 café next nosuch"],
    ["well.... ok… :-) :(((( :D :Dog", "well ... ok ... :-) :(( :D dog"],
    ["👨‍👩‍👧👍🏽🇫🇷❤️❤ ★", "👨‍👩‍👧 👍🏽 🇫🇷 ❤ ❤ ★"],
    ["cafe\u0301 ＧＯＯＤ soft\u00adware", "café good software"],
    ["الخدمة سَيِّئة؟", `الخدمة ${"سَيِّئة".normalize()} ؟`],
    ["यह फ़िल्म अच्छी नहीं है।", "यह फ़िल्म अच्छी नहीं है".normalize()],
    ["这个iPhone不好，太贵！", "这 个 iphone 不 好 太 贵 !"],
    ["ไม่ดีมาก", "ไม่ ดี มา ก"],
    ["constructor __proto__", "constructor proto"],
    [" \n\u200b", ""],
  ])("%s", (text, expected) => expect(read(text)).toBe(expected));
});

test.each([
  [{ decodeHtml: false }, "a &amp; b<br>", "a amp b br"],
  [{ splitHashtags: false }, "#SoHappy JetBlue", "#sohappy jetblue"],
  [{ expandContractions: false }, "don’t we'll", "don't we'll"],
  [{ urls: "keep", mentions: "remove" }, "@a http://t.co/x.", "http://t.co/x"],
  [{ urls: "remove", mentions: "keep" }, "@Jet_Blue http://t.co/x", "@jet_blue"],
  [{ lowerCase: false }, "So GOOD", "So GOOD"],
  [{ shortenRepeats: false }, "sooo", "sooo"],
  [{ punctuation: "keep" }, "#a, $5!", "# a , $ 5 !"],
  [{ punctuation: "remove" }, "what?! :)", "what :)"],
  [{ removeNumbers: true }, "3.5 stars mp3", "stars mp3"],
  [{ removeEmoji: true }, "nice 😀 :)", "nice"],
  [{ removeShortWords: true }, "it is no fun 好", "no fun 好"],
  [{ nltkStopWords: true }, "It's a film but I don't like it", "film like"],
  [{ nltkStopWords: true, expandContractions: false }, "It's not good, I don't like it", "good like"],
  [{ removeStopWords: true }, "It's a film but I don't like it", "film but not like"],
  [{ removeStopWords: true, expandContractions: false }, "I don't like it", "don't like"],
  [{ lemmatize: true }, "children hated the flights we flew", "child hate the flight we fly"],
  [{ stem: true }, "delayed connections cafés", "delai connect cafés"],
])("with %o", (changes, text, expected) => expect(read(text, changes)).toBe(expected));

test("a token's span is what was typed", () => {
  const text = "Caf&eacute;<br />isn't #SoGood 😀&#x1F600;";
  const spans = tokenizerWith()
    .tokens(text)
    .map(({ start, end }) => text.slice(start, end));
  expect(spans).toEqual(["Caf&eacute;", "is", "n't", "So", "Good", "😀", "&#x1F600;"]);
});

test.each(["a", "aB", "&amp;", "n't", "1.", "👍\u200d", "e\u0301", "www.", "@", ":", "好"])(
  "a megabyte of %s gives tokens of bounded length",
  (piece) => {
    const words = tokenizerWith({ punctuation: "keep", shortenRepeats: false }).words(piece.repeat(1e6 / piece.length));
    expect(words.length).toBeGreaterThan(400);
    expect(words.reduce((longest, word) => Math.max(longest, word.length), 0)).toBeLessThan(300);
  },
);

describe("for any text and settings", () => {
  const pieces = `good Not don't can't won't I'm it's we'll 'tis #SoVeryHappy #fail #2017 @user me@x.org http://t.co/a1
    www.x.org :) :-( :D ;P <3 &amp; &lt;3 &#39; &eacute; &#x1F600; <br> ! ? ... , ' - 3.5 10:30 42 sooo café e\u0301 JetBlue
    😀 👍🏽 👨‍👩‍👧 🇫🇷 ❤️ 1️⃣ 不好 コーヒー ไม่ดี नहीं سيئة می‌خواهم \\n`.split(/\s+/);
  const realistic = fc
    .array(fc.tuple(fc.constantFrom(...pieces), fc.constantFrom(" ", "", "", "\n", "<br />", "\u00a0")), {
      maxLength: 8,
    })
    .map((parts) => parts.flat().join(""));
  const anyText = fc.oneof(realistic, fc.string({ unit: "binary" }), fc.string({ unit: "grapheme" }), fc.string());
  const anySettings = fc.record(
    Object.fromEntries(
      Object.entries(textSettings.shape).map(([key, schema]) => [
        key,
        fc.constantFrom(...(schema.unwrap().options ?? [true, false])),
      ]),
    ),
  );
  const someSettings = [textSettings.parse({}), UNPROCESSED, ...fc.sample(anySettings, { seed: 1, numRuns: 12 })];
  const tokenizers = someSettings.map(createTokenizer);
  const check = (texts, predicate) =>
    fc.assert(
      fc.property(fc.nat(tokenizers.length - 1), texts, (i, text) => predicate(tokenizers[i], text)),
      { seed: 1, numRuns: 3000 },
    );

  test("spans lie in the text, in order, and hold whole characters", () => {
    check(anyText, (tokenizer, text) => {
      const tokens = tokenizer.tokens(text);
      expect(tokenizer.words(text)).toEqual(tokens.map((token) => token.text));
      tokens.forEach(({ text: word, start, end }, i) => {
        expect(start).toBeGreaterThanOrEqual(tokens[i - 1]?.end ?? 0);
        expect(end).toBeLessThanOrEqual(text.length);
        expect(word).toMatch(/^[^\s\p{Cs}]+$/u);
        expect(tokenizer.words(text.slice(start, end))).toEqual([word]);
      });
    });
  });

  test("blanking a token leaves the others as they were", () => {
    check(anyText, (tokenizer, text) => {
      const words = tokenizer.words(text);
      tokenizer.tokens(text).forEach(({ start, end }, i) => {
        expect(tokenizer.words(`${text.slice(0, start)} ${text.slice(end)}`)).toEqual(words.toSpliced(i, 1));
      });
    });
  });

  test("a negation is never lost, but to NLTK's list", () => {
    for (const settings of someSettings) {
      const tokenizer = createTokenizer({ ...settings, nltkStopWords: false });
      for (const negation of ["not", "no", "never", "isn't", "can't"]) {
        expect(tokenizer.words(`${negation} good`).join(" ")).toMatch(/no|never|'t/);
      }
    }
  });
});
