import type { Prediction } from "../predict";
import type { Baseline } from "./baseline";
import { Moments } from "./moments";
import { OverlapCheck } from "./overlap-sketch";
import { TextStatistics } from "./text-statistics";

/** What a batch's texts show without labels. It gets one text a duplicate group, and none that the model's data has. */
export class DriftSigns {
  readonly texts: TextStatistics;
  readonly confidence = new Moments();
  /** How often each class was the predicted label. */
  readonly picked: number[];
  readonly overlap: OverlapCheck;
  unjudged = 0;

  constructor(
    private readonly classes: string[],
    baseline?: Baseline,
  ) {
    this.picked = classes.map(() => 0);
    this.overlap = new OverlapCheck(baseline?.overlapSketch ?? []);
    this.texts = new TextStatistics(baseline?.familiarWords);
  }

  add(key: number, words: Int32Array, { label, probabilities, verdict }: Prediction): void {
    this.texts.add(words);
    this.confidence.add(Math.max(...probabilities));
    this.picked[this.classes.indexOf(label)]++;
    this.overlap.add(key);
    if (verdict === "cannot-judge") this.unjudged++;
  }
}
