import { expect, test } from "vitest";
import { ENGINE_NAMES, engineNamed } from "../../ops/testing/engines";
import { findArchitecture } from "..";
import { smallJob } from "../testing/small-job";

async function afterEpoch(learner) {
  Array.from(learner.epoch());
  return { tally: await learner.takeTally(), state: await learner.save() };
}

test.each(ENGINE_NAMES)("a restored learner takes the same steps, bit for bit, on %s", async (name) => {
  const architecture = findArchitecture("rnn");
  const job = smallJob(architecture, await engineNamed(name));
  const [unbroken, restored] = [await architecture.createLearner(job), await architecture.createLearner(job)];
  await afterEpoch(unbroken);
  unbroken.onPlateau();
  restored.restore((await afterEpoch(unbroken)).state, 2);
  expect(await afterEpoch(restored)).toEqual(await afterEpoch(unbroken));
  unbroken.dispose();
  restored.dispose();
});
