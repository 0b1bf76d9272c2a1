import { Planes } from "./planes";

/** With 8 readings an epoch, the mean looks back a little over one epoch. */
export const READINGS_AN_EPOCH = 8;
const LEAST_SHARE = 0.1;

function moveTowards(mean: Float32Array, latest: Float32Array, share: number): void {
  // As in `Planes.move`, four loads precede four stores.
  let i = 0;
  for (; i + 4 <= mean.length; i += 4) {
    const mean0 = mean[i] + share * (latest[i] - mean[i]);
    const mean1 = mean[i + 1] + share * (latest[i + 1] - mean[i + 1]);
    const mean2 = mean[i + 2] + share * (latest[i + 2] - mean[i + 2]);
    const mean3 = mean[i + 3] + share * (latest[i + 3] - mean[i + 3]);
    mean[i] = mean0;
    mean[i + 1] = mean1;
    mean[i + 2] = mean2;
    mean[i + 3] = mean3;
  }
  for (; i < mean.length; i++) mean[i] += share * (latest[i] - mean[i]);
}

/**
 * The running mean of planes in training, which has the same limit. The planes themselves swing with the last few
 * rows, and the best validation loss would pick out a lucky swing towards a rare class instead of a good model.
 */
export class RunningMean {
  private readonly mean: Planes;
  private readings = 0;

  constructor(private readonly live: Planes) {
    this.mean = new Planes(new Float32Array(live.weights.length), new Float32Array(live.count));
  }

  get planes(): Planes {
    return this.readings === 0 ? this.live : this.mean;
  }

  takeReading(): void {
    const share = Math.max(1 / ++this.readings, LEAST_SHARE);
    moveTowards(this.mean.weights, this.live.weights, share);
    moveTowards(this.mean.biases, this.live.biases, share);
  }
}
