/** A saved model's scorer, loaded on `engine` if it needs one, with `logits(texts)` as one forward pass. */
export async function openScorer(architecture, model, engine = undefined) {
  const scorer = await architecture.createScorer(model);
  const { forward, dispose } = await scorer.load(async () => engine);
  return { logits: (texts) => forward(texts.map((text) => scorer.encode(text))), read: scorer.read, dispose };
}
