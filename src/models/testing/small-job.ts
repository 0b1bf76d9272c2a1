const THINGS = ["coat", "flight", "soup", "film", "phone", "hotel", "crew"];
const OPINIONS = ["awful, never again", "fine I suppose", "GREAT 😍!!"];

/** Odd widths, so that every kernel meets a tail. */
const SMALL = {
  wordVectors: "random",
  embeddingWidth: 10,
  units: 5,
  denseUnits: 9,
  firstUnits: 11,
  heads: 2,
  headWidth: 3,
  feedForward: 7,
  filters: 7,
  batchSize: 12,
  learningRate: 0.02,
};

/** 23 rows, with an empty text and a one-token text among them: two steps an epoch, the second short. */
export function smallJob(architecture, engine, changes = {}) {
  const rows = THINGS.flatMap((thing, i) =>
    OPINIONS.map((opinion, label) => [`${i % 2 ? "the" : ""} ${thing} was ${opinion}`, label]),
  );
  rows.push(["", 1], ["awful", 0]);
  return {
    settings: architecture.settings.parse({ ...SMALL, ...changes }),
    seed: 5,
    train: { texts: rows.map(([text]) => text), labels: Int32Array.from(rows, ([, label]) => label) },
    validationTexts: ["the bus was awful", "", "GREAT"],
    classWeights: Float32Array.of(0.8, 1, 1.3),
    engine: async () => engine,
    cpu: async () => engine,
    loadWordVectors: () => Promise.reject(new Error("The small job has no word vectors.")),
    breathe: async () => {},
  };
}

export async function validationLogits(learner) {
  const logits = [];
  for await (const part of learner.validationLogits()) logits.push(...part);
  return logits;
}
