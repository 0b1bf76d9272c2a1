import type { LearningJob, ModelState } from "../architecture";
import { blueprintTerms } from "../pretrained/checkpoint";
import type { EncoderConfig } from "../pretrained/config";
import { tokenizeAll } from "./pass";
import { tokenLimit } from "./recipe";
import type { EncoderSettings } from "./settings";
import { arraysOf, bodyShapes } from "./weights";

/** What every mode starts from. */
export interface Prepared {
  config: EncoderConfig;
  /** All but the head. */
  state: ModelState;
  /** The training texts, and then the validation texts. */
  texts: Int32Array[];
  /** With the head, whether they learn or not. */
  parameters: number;
}

export async function prepare(job: LearningJob<EncoderSettings>): Promise<Prepared> {
  const checkpoint = await job.loadCheckpoint(job.settings.checkpoint);
  const { tokenizer } = checkpoint;
  // A new head takes the place of any that the checkpoint has.
  const config = { ...checkpoint.config, head: undefined };
  const all = [...job.train.texts, ...job.validationTexts];
  const texts = await tokenizeAll(tokenizer, all, tokenLimit(config, job.settings), job.breathe);
  const arrays = arraysOf(checkpoint, bodyShapes(config));
  const headWeights = (config.width + 1) * job.classWeights.length;
  const parameters = Object.values(arrays).reduce((sum, { length }) => sum + length, headWeights);
  return { config, state: { terms: blueprintTerms({ config, tokenizer }), arrays }, texts, parameters };
}
