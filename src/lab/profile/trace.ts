import { type TextSettings, textSettings, UNPROCESSED } from "../../text/settings";
import { createTokenizer } from "../../text/tokenize";
import type { TracedStage } from "./types";

const CANDIDATES = 40;
const LONGEST_EXAMPLE = 200;
/** What some stage acts on. */
const TRAITS = [/&\w+;/, /#\p{L}/u, /\p{L}['’]\p{L}/u, /https?:/, /@\w/, /\p{Lu}/u, /(\p{L})\1\1/u, /\p{P}/u];

/** Of a few texts spread over the data, a short one that gives the stages much to do. */
export function exampleText(texts: string[]): string {
  const merit = (text: string): number =>
    text.length > LONGEST_EXAMPLE ? -text.length : TRAITS.filter((trait) => trait.test(text)).length;
  const candidates = Array.from({ length: CANDIDATES }, (_, i) => texts[Math.floor((i * texts.length) / CANDIDATES)]);
  return candidates.reduce((best, text) => (merit(text) > merit(best) ? text : best));
}

/** The text cut into tokens, then after each stage that is switched on. The last entry is what a model reads. */
export function traceStages(text: string, settings: TextSettings): TracedStage[] {
  let active = UNPROCESSED;
  const stages: TracedStage[] = [
    { setting: null, title: "Tokens", tokens: createTokenizer(active).words(text), changed: false },
  ];
  for (const setting of textSettings.keyof().options) {
    if (settings[setting] === UNPROCESSED[setting]) continue;
    active = { ...active, [setting]: settings[setting] };
    const tokens = createTokenizer(active).words(text);
    const changed = tokens.join(" ") !== stages[stages.length - 1].tokens.join(" ");
    stages.push({ setting, title: textSettings.shape[setting].meta()?.title ?? setting, tokens, changed });
  }
  return stages;
}
