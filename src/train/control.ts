/** Stop came before the first training step, so there is no model to keep. */
export class StoppedEarly extends Error {
  override name = "StoppedEarly";
}

/** How long work may go on before waiting messages (Pause, Stop) get a turn. */
const SLICE_MS = 25;

/** A message round trip is a turn of the event loop that, unlike timers and frames, a hidden tab does not slow. */
function nextTurn(): Promise<void> {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve) => {
    port1.onmessage = () => {
      port1.close();
      resolve();
    };
    port2.postMessage(null);
  });
}

/** What long work needs of a run's control. */
export type Pace = Readonly<Pick<RunControl, "stopped" | "now" | "breathe" | "breatheBeforeTraining">>;

/** Pause, resume and stop for one run. */
export class RunControl {
  stopped = false;
  private pauseEnded?: PromiseLike<void>;
  private endPause?: () => void;
  private pausedMs = 0;
  private lastTurn = performance.now();

  pause(): void {
    if (this.stopped) return;
    this.pauseEnded ??= new Promise((resolve) => {
      this.endPause = resolve;
    });
  }

  resume(): void {
    this.endPause?.();
    this.pauseEnded = undefined;
  }

  stop(): void {
    this.stopped = true;
    this.resume();
  }

  /** A clock in milliseconds that stands still during pauses. */
  now(): number {
    return performance.now() - this.pausedMs;
  }

  /** Call often during long work: it lets messages in when they are due, and waits out a pause. */
  async breathe(): Promise<void> {
    if (performance.now() - this.lastTurn >= SLICE_MS) {
      await nextTurn();
      this.lastTurn = performance.now();
    }
    while (this.pauseEnded) {
      const pausedAt = performance.now();
      await this.pauseEnded;
      this.pausedMs += performance.now() - pausedAt;
    }
  }

  /** The same for work that Stop abandons, as there is no model yet. */
  async breatheBeforeTraining(): Promise<void> {
    await this.breathe();
    if (this.stopped) throw new StoppedEarly("Stopped before training began.");
  }
}
