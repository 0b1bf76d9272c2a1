import * as tf from "@tensorflow/tfjs";
import { afterAll } from "vitest";
import { startCpu } from "../cpu";
import { startEngine } from "../start-engine";

const inBrowser = typeof window !== "undefined";

async function loadPlatform() {
  if (!inBrowser) return (await import(/* @vite-ignore */ `../../cli/${"node-platform"}`)).nodePlatform();
  const { browserPlatform } = await import("../../lab/browser-platform");
  // The page's own thread may not wait for helpers.
  return { ...browserPlatform(`${location.origin}/`, () => null), maxThreads: 1 };
}

export const platform = await loadPlatform();

const starters = inBrowser
  ? { webgpu: () => startEngine("webgpu", platform, 1), webgl: () => startEngine("webgl", platform, 1) }
  : { "plain SIMD": () => startCpu(platform, 1, "plain"), "relaxed SIMD, 3 threads": () => startCpu(platform, 3) };

/** The CPU builds in Node, the GPU back ends in the browser. */
export const ENGINE_NAMES = Object.keys(starters);

const started = new Map();

export function engineNamed(name) {
  if (!started.has(name)) started.set(name, starters[name]());
  return started.get(name);
}

afterAll(async () => {
  for (const engine of await Promise.allSettled(started.values())) engine.value?.dispose();
  started.clear();
});

tf.env().set("PROD", true);

/** The stock JavaScript back end, on which every op runs as its reference. */
export const oracle = {
  name: "cpu",
  run(work) {
    void tf.setBackend("cpu");
    return tf.tidy(work);
  },
  assertHealthy() {},
};
