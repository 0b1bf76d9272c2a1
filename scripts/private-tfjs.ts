import type { Plugin } from "vite";

/**
 * Every copy of TensorFlow.js in a program shares one engine, through two globals. The package's copy gets names of its
 * own, or loading a model would switch the caller's tensors to the lab's back end.
 */
export function privateTfjs(): Plugin {
  return {
    name: "private-tfjs",
    renderChunk: (code) => code.replace(/\b_tf(Globals|engine)\b/g, "_sentimentLab$&"),
  };
}
