import { afterAll, expect, onTestFinished, test, vi } from "vitest";
import { mlp } from "../models/mlp";
import { smallJob } from "../models/testing/small-job";
import { platform } from "../ops/testing/engines";
import { expectClose } from "../ops/testing/parity";
import { Lab } from "./lab";

const lab = new Lab(platform);
afterAll(() => lab.dispose());

test("scoring continues on the CPU when the device is lost, and the next model gets a new device", async () => {
  const job = smallJob(mlp, await lab.cpu());
  const learner = await mlp.createLearner(job);
  Array.from(learner.epoch());
  const state = await learner.snapshot();
  learner.dispose();
  const model = { architecture: "mlp", settings: job.settings, classes: ["a", "b", "c"], state, temperature: 0.1 };
  const texts = Array.from({ length: 3000 }, (_, row) => job.train.texts[row % job.train.texts.length]);
  const expected = await (await lab.classifier(model, { backend: "cpu" })).predict(texts);
  const requestDevice = vi.spyOn(GPUAdapter.prototype, "requestDevice");
  onTestFinished(() => requestDevice.mockRestore());

  const interrupted = await lab.classifier(model, { backend: "webgpu" });
  const backends = new Set();
  async function onProgress() {
    backends.add(interrupted.getBackend().name);
    (await requestDevice.mock.results[0].value).destroy();
  }
  expectClose(await interrupted.predict(texts, { onProgress }), expected, 1e-3);
  expect([...backends]).toEqual(["webgpu", "cpu"]);
  expect(interrupted.getBackend().reason).toMatch(/stopped responding/);

  for (let count = 0; count < 2; count++) {
    const classifier = await lab.classifier(model, { backend: "webgpu" });
    expectClose(await classifier.predict(texts), expected, 1e-3);
    expect(classifier.getBackend()).toMatchObject({ name: "webgpu", reason: "You chose it." });
    classifier.dispose();
  }
  expect(requestDevice).toHaveBeenCalledTimes(2);
});
