import type { CurvePoint } from "../../lab/session";
import { percent } from "../common/format";
import type { Curves } from "../state/curve";

/** Validation loss this much above its lowest is more than noise. */
const OVERFIT_RATIO = 1.05;

/** The epoch after which the model did ever better on its training texts and worse on others, if there is one. */
export function overfittingFrom({ training, validation }: Curves): number | null {
  const last = validation.at(-1);
  if (!last) return null;
  const lowest = validation.reduce((low, point) => (lossOf(point) < lossOf(low) ? point : low));
  const [then, now] = [keptPoint(training, lowest.epoch), training.at(-1)];
  const stillLearns = then && now && now.loss < then.loss;
  return stillLearns && lossOf(last) > OVERFIT_RATIO * lossOf(lowest) ? lowest.epoch : null;
}

export function lossCaption(curves: Curves, bestEpoch: number | null): string {
  return `Loss is how wrong the model is: lower is better. ${lossStory(curves, bestEpoch)}`;
}

function lossStory(curves: Curves, bestEpoch: number | null): string {
  const { validation } = curves;
  const best = keptPoint(validation, bestEpoch);
  const last = validation.at(-1);
  if (!best || !last || validation.length < 2) return "";
  const from = overfittingFrom(curves);
  const latestKept = "This model settles as training ends, so its latest weights are kept.";
  if (from !== null) {
    const kept = best === last ? latestKept : `So the weights from epoch ${epochName(best.epoch)} are kept.`;
    return `After epoch ${epochName(from)} it is overfitting: better on its training texts but worse on new ones, like a student who memorises the answers. ${kept}`;
  }
  if (best !== last) {
    return `On validation texts it has been no lower since epoch ${epochName(best.epoch)}, whose weights are kept.`;
  }
  return validation.every((point) => lossOf(point) >= lossOf(last))
    ? "On validation texts it is at its lowest yet: what the model learns also holds for new texts."
    : latestKept;
}

export function accuracyCaption({ training, validation }: Curves, bestEpoch: number | null): string {
  const best = keptPoint(validation, bestEpoch);
  const meaning = "Accuracy is the share of texts that the model gets right.";
  if (!best) return meaning;
  const seen = keptPoint(training, best.epoch) as CurvePoint;
  return `${meaning} The weights kept get ${percent(best.validationAccuracy as number)} of validation texts right; on training texts it was ${percent(seen.accuracy)} then.`;
}

function lossOf({ validationLoss }: CurvePoint): number {
  return validationLoss as number;
}

function epochName(epoch: number): number {
  return Number(epoch.toFixed(2));
}

function keptPoint(points: CurvePoint[], epoch: number | null): CurvePoint | undefined {
  if (epoch === null || points.length === 0) return undefined;
  return points.reduce((near, point) => (Math.abs(point.epoch - epoch) < Math.abs(near.epoch - epoch) ? point : near));
}
