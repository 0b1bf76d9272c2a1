import { z } from "zod";
import { defineLinear } from "./linear/define";
import { costSetting, tfidfSettings } from "./linear/settings";
import { tfidfInput } from "./linear/tfidf-input";
import { svmVoter } from "./linear/voters";
import { loopSettings } from "./settings";

export const linear = defineLinear({
  id: "linear",
  name: "Linear baseline",
  summary: "Weighs words, word pairs and parts of words: it trains in a moment and is hard to beat.",
  settings: z.object({ ...loopSettings({ epochs: 20, classBalance: 1 }), cost: costSetting(0.25), ...tfidfSettings }),
  input: tfidfInput({ pairs: true, grams: true }),
  voters: [svmVoter],
});
