import type { Voter } from "./define";
import { Logistic } from "./logistic";
import { solveNaiveBayes } from "./naive-bayes";
import { Sgd } from "./sgd";
import { Svm } from "./svm";

export const svmVoter: Voter<{ cost: number }> = {
  block: ({ cost }) => ({ title: "Linear SVM", detail: `each class against the rest, C = ${cost}` }),
  solver: (problem, { settings }) => new Svm({ ...problem, cost: settings.cost }),
};

export const logisticVoter: Voter<{ cost: number }> = {
  block: ({ cost }) => ({ title: "Logistic regression", detail: `multinomial, C = ${cost}` }),
  solver: (problem, { settings }) => new Logistic({ ...problem, cost: settings.cost }),
};

export const sgdVoter: Voter<{ learningRate: number }> = {
  block: ({ learningRate }) => ({ title: "Linear model by SGD", detail: `a row at a time, rate ${learningRate}` }),
  solver: (problem, { settings }) => new Sgd(problem, settings.learningRate),
};

export const bayesVoter: Voter<{ smoothing: number }> = {
  block: ({ smoothing }) => ({ title: "Naive Bayes", detail: `multinomial, smoothing ${smoothing}` }),
  solver: (problem, job, rows) => solveNaiveBayes(problem, rows, job.settings.smoothing, () => job.breathe()),
};
