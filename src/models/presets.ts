/** A model and the settings in which it differs from its defaults. */
export interface Recipe {
  model: string;
  settings: Record<string, unknown>;
}

/** A published study's recipe, as near as the lab comes to it. */
export interface Preset extends Recipe {
  id: string;
  name: string;
  summary: string;
  /** One sentence for each way in which this differs from the study. */
  departures: string[];
  /** True if it drops “not” and its like, so that “not good” reads as “good”. */
  removesNegations: boolean;
  testShare: number;
  /** The study's other models, on the same text pipeline. */
  comparedWith: Recipe[];
  /** The study's pretrained encoders. They read the raw text, and join a comparison only when asked for. */
  encoders: Recipe[];
}

type Settings = Recipe["settings"];

const EVERY_PRESET = [
  "The split is the lab's: copies of a text stay on one side, and whatever is fitted sees training rows only.",
  "Adam updates only the embedding's or first layer's rows that a batch uses.",
  "The weights that do best on validation rows are kept, and the rate halves after one epoch without progress.",
  "Where the recipe says nothing, tokens and sizes are the lab's.",
];
const OWN_FINE_TUNING = "Its BERT reads the raw text, and is fine-tuned by the lab's recipe.";

/** None of the recipes weights its classes. */
function recipe(model: string, settings: Settings): Recipe {
  return { model, settings: { classBalance: 0, ...settings } };
}

function sequenceRecipe(model: string, settings: Settings): Recipe {
  return recipe(model, { maxTokens: 100, ...settings });
}

const SKIP_GRAM = {
  wordVectors: "skip-gram",
  embeddingWidth: 100,
  word2vecWindow: 5,
  word2vecMinCount: 2,
  word2vecEpochs: 5,
};
const CENTRED = "Word2Vec's vectors are centred and scaled before use.";

const FASHION_TEXT = { nltkStopWords: true };
const FASHION_NETWORK = { ...FASHION_TEXT, unknownWords: "zero", epochs: 6 };
const MULTISENTINET_TEXT = {
  stem: true,
  nltkStopWords: true,
  removeNumbers: true,
  mentions: "remove",
  removeShortWords: true,
};
const EMOTIONS_TEXT = { mentions: "remove", removeEmoji: true, urls: "remove" };

export const PRESETS: Preset[] = [
  {
    id: "fashion-hybrid",
    name: "Fashion hybrid",
    summary: "The Transformer, LSTM, GRU and attention hybrid on GloVe, without NLTK's stop words, for six epochs.",
    departures: EVERY_PRESET,
    removesNegations: true,
    ...sequenceRecipe("hybrid", FASHION_NETWORK),
    testShare: 0.2,
    comparedWith: [
      sequenceRecipe("lstm", FASHION_NETWORK),
      ...["logreg", "svm", "forest"].map((model) => recipe(model, FASHION_TEXT)),
    ],
    encoders: [],
  },
  {
    id: "word2vec-bilstm",
    name: "Word2Vec BiLSTM",
    summary:
      "A BiLSTM on stemmed words, with the 20 most telling of 100 dimensions that skip-gram learns from your rows.",
    departures: [
      ...EVERY_PRESET,
      CENTRED,
      "Its pretrained encoders see all the training rows, where the study's saw 400.",
    ],
    removesNegations: true,
    ...sequenceRecipe("bilstm", {
      nltkStopWords: true,
      lemmatize: true,
      stem: true,
      ...SKIP_GRAM,
      keepDimensions: 20,
      batchSize: 128,
    }),
    testShare: 0.2,
    comparedWith: [],
    encoders: ["bert", "roberta"].map((model) => recipe(model, { maxTokens: 96, batchSize: 8, epochs: 1 })),
  },
  {
    id: "multisentinet",
    name: "MultiSentiNet",
    summary: "An MLP with a sigmoid for each class, on the TF-IDF of stems without stop words, numbers or short words.",
    departures: [
      ...EVERY_PRESET,
      "The sigmoids are for training: validation and the probabilities shown use a softmax of the same outputs.",
      CENTRED,
      "BERT and RoBERTa, fine-tuned by the lab's recipe, stand for its pretrained encoders.",
    ],
    removesNegations: true,
    ...recipe("mlp", { ...MULTISENTINET_TEXT, output: "sigmoid", epochs: 100 }),
    testShare: 0.3,
    comparedWith: [
      ...["forest", "svm", "logreg", "sgd", "voting"].map((model) => recipe(model, MULTISENTINET_TEXT)),
      ...["cnn", "lstm", "cnn-lstm"].map((model) => sequenceRecipe(model, { ...MULTISENTINET_TEXT, ...SKIP_GRAM })),
    ],
    encoders: [recipe("bert", {}), recipe("roberta", {})],
  },
  {
    id: "hcse-net",
    name: "HCSE-Net",
    summary: "A BiLSTM joined to counts of the raw text's emoji, hashtags, capitals and the like.",
    departures: [
      ...EVERY_PRESET,
      "The study merged several sources into three classes: this takes your files and classes as you opened them.",
      OWN_FINE_TUNING,
    ],
    removesNegations: false,
    ...sequenceRecipe("fusion", {}),
    testShare: 0.2,
    comparedWith: ["cnn-lstm", "cnn-bilstm"].map((model) => sequenceRecipe(model, {})),
    encoders: [recipe("bert", {})],
  },
  {
    id: "four-emotions",
    name: "Four emotions",
    summary: "An LSTM on texts without @names, emoji or links, with half of the rows held out for the test.",
    departures: [
      ...EVERY_PRESET,
      "The study told anger, joy, fear and sadness apart: this takes your classes as you opened them.",
      OWN_FINE_TUNING,
    ],
    removesNegations: false,
    ...sequenceRecipe("lstm", EMOTIONS_TEXT),
    testShare: 0.5,
    comparedWith: [sequenceRecipe("rnn", EMOTIONS_TEXT), recipe("svm", EMOTIONS_TEXT)],
    encoders: [recipe("bert", {})],
  },
];
