import { expect, test } from "vitest";
import { startCpu } from "./index";

test("a web page in place of the kernels is refused in words", async () => {
  const host = { loadKernels: async () => new TextEncoder().encode("<!doctype html><title>Sign in</title>") };
  await expect(startCpu(host, 1)).rejects.toThrow(/kernels arrived damaged/);
});
