import { z } from "zod";
import type { Architecture, Blend, LoopSettings, Member } from "./architecture";
import { createBlendScorer } from "./auto/scorer";
import { stackLinear } from "./auto/stack";
import { ENCODERS } from "./encoder";
import { linear } from "./linear";
import { KNOWN_CHECKPOINTS } from "./pretrained/known";
import { bilstm } from "./recurrent";
import { wholeNumber } from "./settings";

type Shape = Record<string, z.ZodDefault>;

function shapeOf({ settings }: Architecture): Shape {
  return (settings as unknown as z.ZodObject<Shape>).shape;
}

function withDefault(setting: z.ZodDefault, initially: unknown): z.ZodDefault {
  return z._default(setting.unwrap(), initially).meta({ ...setting.meta() });
}

const networkShape = shapeOf(bilstm);
const { epochs: _epochs, patience: _patience, classBalance: _classBalance, ...linearShape } = shapeOf(linear);

const [minilm] = ENCODERS;
const encoderShape = shapeOf(minilm);

const ownSettings = {
  quality: z.enum(["standard", "best"]).default("standard").meta({
    title: "Quality",
    description: "At best, a pretrained encoder takes the BiLSTM's place. It must be downloaded, and takes minutes.",
  }),
  timeBudget: wholeNumber(
    300,
    [1, 86_400],
    "Time budget, seconds",
    "Training then ends with the best model so far. The linear member always gets one whole epoch.",
  ),
  encoderBudget: wholeNumber(3600, [0, 86_400], "Encoder's time, seconds", "Added to the time budget at best quality."),
  stacking: z.boolean().default(true).meta({
    title: "Stacking",
    description: "Mixes the linear member with a naive Bayes SVM, and refits both on the validation rows too.",
    off: false,
  }),
  network: z.boolean().default(true).meta({
    title: "Neural member",
    description: "Trains a BiLSTM, or the encoder, and blends it in. Epochs and patience are the BiLSTM's.",
    off: false,
  }),
};

type Settings = LoopSettings &
  z.infer<z.ZodObject<typeof ownSettings>> & { punctuation: string; checkpoint: string; mode: string };

/** Every setting that a member scores by is among these or fixed below, so that a saved model does not depend on later defaults. */
const settings = z.object({
  ...ownSettings,
  checkpoint: encoderShape.checkpoint,
  mode: encoderShape.mode,
  ...networkShape,
  // In a blend, a network that learns sooner and stops sooner does as well.
  learningRate: withDefault(networkShape.learningRate, 0.003),
  patience: withDefault(networkShape.patience, 2),
  // Macro-F1 is level between 0.4 and 0.5, and the lower gives better accuracy and truer probabilities.
  classBalance: withDefault(networkShape.classBalance, 0.4),
  ...linearShape,
}) as unknown as z.ZodType<Settings>;

function members(s: Settings): Member[] {
  const { epochs, patience, classBalance, ...shared } = s;
  const linearSettings = linear.settings.parse(shared);
  const first: Member = {
    architecture: linear,
    settings: linearSettings,
    trust: 0.65,
    leastValidationRows: 0,
    refinement: s.stacking ? { title: "Stacking", run: (job) => stackLinear(job, linearSettings) } : undefined,
  };
  if (!s.network) return [first];
  if (s.quality === "best") {
    const encoder = minilm.settings.parse({ checkpoint: s.checkpoint, mode: s.mode, classBalance, maxTokens: 256 });
    // The fewer the rows, the more a pretrained encoder adds, so it is never left out for want of them.
    return [first, { architecture: minilm, settings: encoder, trust: 1, leastValidationRows: 0 }];
  }
  // Commas cost the linear member nothing, but would lengthen the network's sequences.
  const punctuation = s.punctuation === "keep" ? "expressive" : s.punctuation;
  const second: Member = {
    architecture: bilstm,
    settings: bilstm.settings.parse({ ...s, punctuation }),
    trust: 0.35,
    leastValidationRows: 20,
  };
  return [first, second];
}

const NEURAL_BLOCKS = {
  standard: { title: "BiLSTM", detail: "word vectors, in order" },
  best: { title: "Pretrained encoder", detail: "word pieces of the raw text" },
};

export const auto: Blend<Settings> = {
  id: "auto",
  name: "Auto",
  summary:
    "Gives a linear model's result in seconds, then improves on it with stacking and a BiLSTM: the best choice for most data.",
  settings,
  usesEngine: true,
  diagram: (s) => [
    [{ title: "Tokens", detail: "read by each member" }],
    [
      { title: "Linear SVM", detail: "word and character TF-IDF" },
      ...(s.stacking ? [{ title: "Naive Bayes SVM", detail: "stacked with it, out of fold" }] : []),
      ...(s.network ? [NEURAL_BLOCKS[s.quality]] : []),
    ],
    [{ title: "Blend", detail: "weighed on validation rows" }],
    [{ title: "Softmax", detail: "calibrated on validation rows" }],
  ],
  members,
  budgetSeconds: (s) => s.timeBudget + (s.quality === "best" ? s.encoderBudget : 0),
  createScorer: (saved) => createBlendScorer(members(saved.settings), saved),
};

/** What a model that was saved without these settings was trained with. */
export const BEFORE_ENCODERS = {
  quality: "standard",
  checkpoint: KNOWN_CHECKPOINTS.minilm,
  mode: "full",
  encoderBudget: 3600,
};
