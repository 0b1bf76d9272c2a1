import { loadModel, type Model, type Prediction } from "sentiment-lab";

const texts = new URLSearchParams(location.search).getAll("text");
const model: Model = await loadModel("model.slab");
const answers: Prediction[] = await model.predict(texts);
// @ts-expect-error The types are real ones, and not `any`.
answers[0].confidence;
document.getElementsByTagName("output")[0].value = JSON.stringify(answers);
