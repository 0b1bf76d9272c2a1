import { expect, test } from "vitest";
import { indices, seededRandom, shuffle } from "../../data/random";
import { oracle } from "../../ops/testing/engines";
import { expectClose } from "../../ops/testing/parity";
import { ARCHITECTURES } from "..";
import { smallJob, validationLogits } from "../testing/small-job";
import { paddingFor } from "./padding";

const networks = ARCHITECTURES.filter(({ settings, members }) => !members && "denseUnits" in settings.parse({}));

test.each(networks)("padding changes no logit of $id, an empty text's included", async (architecture) => {
  async function logitsOn(engine) {
    const learner = await architecture.createLearner(smallJob(architecture, engine));
    const logits = await validationLogits(learner);
    learner.dispose();
    return logits;
  }
  // The name alone makes a learner pad its batches.
  expectClose(await logitsOn({ ...oracle, name: "webgl" }), await logitsOn(oracle), 1e-5);
});

test("WebGL's batches hold every token, and keep one shape after the first epoch", () => {
  for (let seed = 0; seed < 20; seed++) {
    const random = seededRandom(seed, "lengths");
    const lengths = indices(6400).map(() => 2 + 35 * random());
    const pad = paddingFor({ name: "webgl" }, 64, 37, lengths.length);
    const laterSizes = new Set();
    for (let epoch = 0; epoch < 8; epoch++) {
      shuffle(lengths, random);
      for (let from = 0; from < lengths.length; from += 64) {
        pad("texts", 64);
        const tokens = lengths.subarray(from, from + 64).reduce((sum, length) => sum + length);
        const size = pad("tokens", tokens);
        if (size < tokens) expect.unreachable("a batch was cut");
        if (epoch > 0 || from === lengths.length - 64) laterSizes.add(size);
      }
    }
    expect(laterSizes.size).toBe(1);
  }
});
