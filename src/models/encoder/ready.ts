import { InputError } from "../../data/input-error";
import type { SavedModel } from "../architecture";
import { blueprintTerms, type Checkpoint } from "../pretrained/checkpoint";
import { ENCODERS } from "./index";
import { MOST_TOKENS } from "./settings";
import { arraysOf, bodyShapes, headShapes } from "./weights";

/** A checkpoint that is already a classifier, as a model with its own head and labels. */
export function readyModel(checkpoint: Checkpoint, name: string): SavedModel {
  const { config } = checkpoint;
  if (!config.head) throw new InputError(`${name} is not a classifier yet: train it on labelled texts.`);
  const classes = config.head.labels;
  // All of them run any checkpoint, so this only decides what the model is called.
  const named = (id: string): boolean => name.toLowerCase().includes(id);
  const id = ["distilbert", "roberta", "minilm"].find(named) ?? "bert";
  const [{ settings }] = ENCODERS.filter((encoder) => encoder.id === id);
  const arrays = arraysOf(checkpoint, { ...bodyShapes(config), ...headShapes(config, classes.length) });
  return {
    architecture: id,
    settings: settings.parse({ checkpoint: name, mode: "frozen", maxTokens: MOST_TOKENS }),
    classes,
    state: { terms: blueprintTerms(checkpoint), arrays },
    temperature: 1,
  };
}
