import { predictTexts, withClassNames } from "../lab/predict";
import type { Classifier } from "../models/architecture";
import type { Model } from "./api";

export function modelOf(classifier: Classifier): Model {
  let disposed = false;

  return {
    classes: [...classifier.classes],
    async predict(texts) {
      if (disposed) throw new Error("This model was disposed of: load it again.");
      if (!Array.isArray(texts)) throw new TypeError('predict takes an array of texts, such as ["a good film"].');
      const odd = texts.findIndex((text) => typeof text !== "string");
      if (odd >= 0) throw new TypeError(`texts[${odd}] is not a string: give "" for a missing text.`);
      const predictions = await predictTexts(classifier, [...texts]);
      return predictions.map((prediction) => withClassNames(classifier.classes, prediction));
    },
    dispose() {
      classifier.dispose();
      disposed = true;
    },
  };
}
