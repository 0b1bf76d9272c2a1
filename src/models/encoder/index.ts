import type { Architecture, Diagram, LearningJob } from "../architecture";
import { KNOWN_CHECKPOINTS } from "../pretrained/known";
import { FineTuner } from "./fine-tuner";
import { createFrozenLearner } from "./frozen";
import { prepare } from "./prepare";
import { createEncoderScorer } from "./scorer";
import { type EncoderDefaults, type EncoderSettings, encoderSettings } from "./settings";

/** At this rate the weights are restless until it has fallen, and the least validation loss comes before that. */
const SMALL = { learningRate: 1e-4, batchSize: 32, trainEmbeddings: true, epochs: 2, keep: "last" } as const;
const BASE = { learningRate: 3e-5, batchSize: 16, trainEmbeddings: false, epochs: 3, keep: "best" } as const;

/** One step's worth for the back ends' trial, which takes at least two steps on each. */
const TRIAL_ROWS = 4;
const TRIAL_TOKENS = 64;

function diagram({ checkpoint, mode, topLayers, trainEmbeddings, maxTokens }: EncoderSettings): Diagram {
  const top = topLayers === 1 ? "the last one learns" : `the last ${topLayers} learn`;
  return [
    [{ title: "Word pieces", detail: `up to ${maxTokens}` }],
    [{ title: "Embeddings", detail: mode === "full" && trainEmbeddings ? "pretrained, and learning" : "frozen" }],
    [
      {
        title: "Transformer layers",
        detail: `${checkpoint.split(/[\\/]/).findLast(Boolean)}: ${{ frozen: "frozen", top, full: "all learn" }[mode]}`,
      },
    ],
    [{ title: "Head", detail: "one output a class" }],
  ];
}

/** The frozen mode does its heavy work before its first step, so it is tried as the nearest mode that does not. */
function forTrial(job: LearningJob<EncoderSettings>): LearningJob<EncoderSettings> {
  const { settings, train } = job;
  return {
    ...job,
    settings: {
      ...settings,
      ...(settings.mode === "frozen" && { mode: "top", topLayers: 1 }),
      maxTokens: Math.min(settings.maxTokens, TRIAL_TOKENS),
    },
    train: { texts: train.texts.slice(0, TRIAL_ROWS), labels: train.labels.subarray(0, TRIAL_ROWS) },
  };
}

function defineEncoder(
  id: keyof typeof KNOWN_CHECKPOINTS,
  name: string,
  summary: string,
  defaults: Omit<EncoderDefaults, "checkpoint">,
): Architecture<EncoderSettings> {
  return {
    id,
    name,
    summary,
    settings: encoderSettings({ ...defaults, checkpoint: KNOWN_CHECKPOINTS[id] }),
    diagram,
    usesEngine: true,
    forTrial,
    async createLearner(job) {
      const engine = await job.engine();
      const prepared = await prepare(job);
      return job.settings.mode === "frozen"
        ? createFrozenLearner(job, engine, prepared)
        : new FineTuner(job, engine, prepared);
    },
    createScorer: createEncoderScorer,
  };
}

export const ENCODERS = [
  defineEncoder("minilm", "MiniLM", "A small encoder that already knows English: the one to try first.", SMALL),
  defineEncoder("distilbert", "DistilBERT", "BERT at half the depth, and four times MiniLM's work.", BASE),
  defineEncoder("bert", "BERT", "The pretrained encoder that papers compare with, at eight times MiniLM's work.", BASE),
  defineEncoder("roberta", "RoBERTa", "BERT's size, pretrained on far more text: usually the best, and slow.", BASE),
  // Words that training never meets stay in line with those that it does, in every language, if no word moves.
  defineEncoder("multilingual", "Multilingual MiniLM", "A small encoder that knows some fifty languages.", {
    ...SMALL,
    trainEmbeddings: false,
  }),
];
