import * as tf from "@tensorflow/tfjs-core";
import { afterEach, expect, test, vi } from "vitest";
import { startWebgl } from "./index";

afterEach(() => {
  vi.restoreAllMocks();
  tf.env().reset();
});

test.each([
  ["HAS_WEBGL", /not available here/],
  ["WEBGL_RENDER_FLOAT32_CAPABLE", /only 16 bits/],
])("without %s it says why it cannot start", async (flag, reason) => {
  tf.env().set(flag, false);
  await expect(startWebgl()).rejects.toThrow(reason);
});

test.each([
  ["the context is lost", (gl) => gl.getExtension("WEBGL_lose_context").loseContext(), /took the graphics card away/],
  ["memory runs out", (gl) => vi.spyOn(gl, "getError").mockReturnValueOnce(gl.OUT_OF_MEMORY), /ran out of memory/],
])("if %s during a read, that gives a message and no numbers", async (_, strike, message) => {
  const engine = await startWebgl();
  const doubled = engine.run(() => tf.mul(tf.ones([1000]), 2));
  const reading = doubled.data();
  strike(tf.backend().gpgpu.gl);
  await expect(reading).rejects.toThrow(message);
  doubled.dispose();
  engine.dispose();
});
