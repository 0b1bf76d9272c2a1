import { expect, test } from "vitest";
import { createVectorizer, TfidfFitter } from "./tfidf";

const documents = [
  "good good film",
  "not a good film",
  "bad bad bad plot",
  "a dull plot",
  "the film is fine",
  "fine i guess",
  "good fun",
];

function fitTop(limit) {
  const fitter = new TfidfFitter();
  for (const document of documents) fitter.add(document.split(" "));
  return fitter.fit(limit);
}

// Recorded from scikit-learn's TfidfVectorizer(analyzer=str.split, sublinear_tf=True).
test("matches scikit-learn", () => {
  const tfidf = fitTop(100);
  expect(tfidf.terms).toHaveLength(13);
  for (const [term, idf] of Object.entries({ good: 1.693147, plot: 1.980829, bad: 2.386294 })) {
    expect(tfidf.idf[tfidf.terms.indexOf(term)]).toBeCloseTo(idf, 5);
  }
  const { offsets, columns, values } = createVectorizer(tfidf)([
    ["good", "good", "unseen", "plot"],
    ["unseen"],
    ["good"],
  ]);
  expect([...offsets]).toEqual([0, 2, 2, 3]);
  expect(Array.from(columns, (column) => tfidf.terms[column])).toEqual(["good", "plot", "good"]);
  expect([...values]).toEqual([0.822708, 0.568464, 1].map((value) => expect.closeTo(value, 5)));
});

test("keeps the terms that are in most documents", () => {
  expect(fitTop(3).terms).toEqual(["film", "good", "a"]);
});
