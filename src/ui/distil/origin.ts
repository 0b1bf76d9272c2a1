import type { Distilled } from "../../lab/distil/record";
import { counted, quoted } from "../common/format";

export function distilledSentence({ teacher, texts }: Distilled): string {
  return `Distilled from the model ${quoted(teacher)}, which labelled ${counted(texts, "text")} for it to train on.`;
}
