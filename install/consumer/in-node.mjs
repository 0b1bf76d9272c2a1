// Prints the predictions from each kind of source. It never calls dispose or exit: the process must end by itself.
import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { loadModel } from "sentiment-lab";

const [path, address, ...texts] = process.argv.slice(2);
const bytes = readFileSync(path);
const sources = [path, pathToFileURL(path), address, bytes, new Blob([bytes]), Uint8Array.from(bytes).buffer];
const answers = [];
for (const source of sources) answers.push(await (await loadModel(source)).predict(texts));
console.log(JSON.stringify(answers));
