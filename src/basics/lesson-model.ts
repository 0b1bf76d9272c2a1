export const LESSON_MODEL = "lstm";
/** It knows no word at first, so there are no vectors to download and it soon overfits, where a class can see it. */
export const LESSON_SETTINGS = { wordVectors: "random", embeddingWidth: 32, units: 16, learningRate: 0.005 };
