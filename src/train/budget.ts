import { type Pace, StoppedEarly } from "./control";

/** A run's control that also stops when its time is up. Pauses do not count. */
export class Budget implements Pace {
  private started: number;
  private binding = false;

  constructor(
    private readonly control: Pace,
    readonly seconds: number,
  ) {
    this.started = control.now();
  }

  get usedSeconds(): number {
    return (this.now() - this.started) / 1000;
  }

  set usedSeconds(used: number) {
    this.started = this.now() - 1000 * used;
  }

  get stopped(): boolean {
    return this.control.stopped || (this.binding && this.usedSeconds >= this.seconds);
  }

  /** Until this is called, time passes but stops nothing: there is no model worth keeping yet. */
  bind(): void {
    this.binding = true;
  }

  /** Does work whose time does not count. */
  async excusing(work: () => Promise<void>): Promise<void> {
    const used = this.usedSeconds;
    await work();
    this.usedSeconds = used;
  }

  now(): number {
    return this.control.now();
  }

  breathe(): Promise<void> {
    return this.control.breathe();
  }

  async breatheBeforeTraining(): Promise<void> {
    await this.control.breatheBeforeTraining();
    if (this.stopped) throw new StoppedEarly("The time budget ran out.");
  }
}
