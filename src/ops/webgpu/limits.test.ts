import { expect, test, vi } from "vitest";
import { attentionKernels } from "../attention/webgpu";
import { denseKernels } from "../dense/webgpu";
import { scanKernels } from "../scan/webgpu";
import { startWebgpu } from "./index";

const [TOKENS, TEXTS, WIDTH] = [4096, 8, 512];
/** As many float32 numbers as one gate of every token has. */
const buffer = { size: 4 * TOKENS * WIDTH };
const ARGUMENTS = {
  ...{ rows: TOKENS, inputs: WIDTH, outputs: WIDTH, groups: 1, dx: buffer },
  ...{ projected: buffer, dProjected: buffer, units: WIDTH, cell: 0 },
  ...{ tokens: TOKENS, texts: TEXTS, heads: 1, width: WIDTH },
};
const products = [...denseKernels, ...scanKernels, ...attentionKernels].filter(
  ({ kernel }) => kernel.name !== "activationBackward",
);

// The recorder cuts up only what a kernel declares.
test.each(products)("$kernel.name declares at least one product's work", ({ plan }) => {
  const [{ program, args }] = plan(ARGUMENTS, { getChoice: () => undefined });
  expect(program.work(args)).toBeGreaterThanOrEqual(TOKENS * WIDTH * WIDTH);
});

test("the device is asked for the adapter's largest buffers, and a refusal is put in words", async () => {
  const limits = {
    maxBufferSize: 2 ** 31,
    maxStorageBufferBindingSize: 2 ** 30,
    maxComputeWorkgroupStorageSize: 2 ** 15,
  };
  const requestDevice = vi.fn().mockRejectedValue(new Error("No device."));
  const gpu = { requestAdapter: async () => ({ limits, features: new Set(["subgroups", "other"]), requestDevice }) };
  await expect(startWebgpu(gpu)).rejects.toThrow(/could not be opened/);
  expect(requestDevice).toHaveBeenCalledWith({ requiredLimits: limits, requiredFeatures: ["subgroups"] });
});
