/** Long work that yields every millisecond or so, for a caller that must be able to pause or stop it. */
export type Steps<Result> = Generator<void, Result>;

/** Awaited between steps, to let other work in. */
export type Breathe = () => Promise<void>;

export const ROWS_A_STEP = 512;

export function finish<Result>(steps: Steps<Result>): Result {
  for (;;) {
    const next = steps.next();
    if (next.done) return next.value;
  }
}

export async function finishWithBreaths<Result>(steps: Steps<Result>, breathe: Breathe): Promise<Result> {
  for (;;) {
    const next = steps.next();
    if (next.done) return next.value;
    await breathe();
  }
}
