import { expect, test } from "vitest";
import { startEngine } from "./start-engine";

// Like an older Safari's worker, Node has neither navigator.gpu nor OffscreenCanvas.
test.each(["webgpu", "webgl"])("where the platform lacks %s, it says so", async (name) => {
  await expect(startEngine(name, { loadGpu: async () => undefined }, 1)).rejects.toThrow(/^it is not available here$/);
});
