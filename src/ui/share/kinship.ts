import type { Card } from "../../lab/share/link";
import { quoted } from "../common/format";

/** How a link's small model relates to the one that was trained. */
export function kinshipSentence({ name, kinship }: NonNullable<Card["original"]>): string {
  const whole = quoted(name);
  const shrunk = "cut down to its most telling terms, fitted again, and rounded";
  return {
    pruned: `The link holds the model ${whole} ${shrunk}.`,
    "linear-part": `The link holds only the linear part of the model ${whole}, ${shrunk}.`,
    "stand-in": `The model ${whole} does not fit in a link, which instead holds a small linear model trained on the same rows.`,
  }[kinship];
}
