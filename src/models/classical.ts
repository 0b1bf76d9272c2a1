import { z } from "zod";
import { defineLinear } from "./linear/define";
import { eitherInput, eitherSettings } from "./linear/either-input";
import { costSetting, onePassSettings, tfidfSettings } from "./linear/settings";
import { tfidfInput } from "./linear/tfidf-input";
import { bayesVoter, logisticVoter, sgdVoter, svmVoter } from "./linear/voters";
import { loopSettings } from "./settings";

const WORDS_AND_PAIRS = { pairs: true, grams: false };
const input = eitherInput(WORDS_AND_PAIRS);
const loop = loopSettings({ epochs: 30, classBalance: 1 });

const logisticCost = costSetting(10);
const learningRate = z.number().min(0.0001).max(10).default(1).meta({
  title: "Learning rate",
  description: "The size of SGD's steps. It is halved when the validation loss stalls.",
});

export const logreg = defineLinear({
  id: "logreg",
  name: "Logistic regression",
  summary: "Gives each word and word pair a weight towards each class: the usual first model.",
  settings: z.object({ ...loop, cost: logisticCost, ...eitherSettings }),
  input,
  voters: [logisticVoter],
});

export const svm = defineLinear({
  id: "svm",
  name: "Linear SVM",
  summary: "Weighs words and word pairs so as to leave the widest gap between the classes.",
  settings: z.object({ ...loop, cost: costSetting(0.5), ...eitherSettings }),
  input,
  voters: [svmVoter],
});

export const sgd = defineLinear({
  id: "sgd",
  name: "SGD",
  summary: "Nudges the weights of words and word pairs after each row, until validation stops improving.",
  // Stopped early, it leans further towards a heavily weighted class than a solved model does.
  settings: z.object({ ...loopSettings({ epochs: 30, classBalance: 0.5 }), learningRate, ...eitherSettings }),
  input,
  voters: [sgdVoter],
});

export const voting = defineLinear({
  id: "voting",
  name: "Voting",
  summary: "Averages the probabilities of logistic regression and SGD.",
  settings: z.object({ ...loop, cost: logisticCost, learningRate, ...eitherSettings }),
  input,
  voters: [logisticVoter, sgdVoter],
});

export const bayes = defineLinear({
  id: "bayes",
  name: "Naive Bayes",
  summary: "Counts how often each class uses each word and word pair: one pass, and good with few rows.",
  settings: z.object({
    ...onePassSettings(1),
    smoothing: z.number().min(0.001).max(100).default(0.3).meta({
      title: "Smoothing",
      description: "Added to every term's count in every class. Higher trusts rare terms less.",
    }),
    ...tfidfSettings,
  }),
  // Counts cannot be negative, and word vectors can.
  input: tfidfInput(WORDS_AND_PAIRS),
  voters: [bayesVoter],
});
