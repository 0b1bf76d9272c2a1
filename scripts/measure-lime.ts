// How faithful and stable LIME is on a saved model: `npx tsx scripts/measure-lime.ts MODEL TEST_FILE [TEXTS]`.
import { withClassifier } from "../src/cli/model-file";
import { readInputs } from "../src/cli/sources";
import { measureFaithfulness } from "../src/explain/testing/faithfulness";
import { openData } from "../src/lab/inspect";

const [model, file, count = "200"] = process.argv.slice(2);
const { dataset } = await openData(await readInputs([file]));
await withClassifier(
  model,
  async (classifier) => console.table(await measureFaithfulness(classifier, dataset.texts, Number(count))),
  { threads: 1 },
);
