/** About a millisecond's worth, in characters or tokens. */
const WORK_BETWEEN_BREATHS = 20_000;

/** Calls `step` for 0 to `count - 1`, awaiting `breathe` now and then. A step returns the size of what it handled. */
export async function paced(
  count: number,
  breathe: () => Promise<void>,
  step: (index: number) => number,
): Promise<void> {
  let work = 0;
  for (let index = 0; index < count; index++) {
    work += 1 + step(index);
    if (work < WORK_BETWEEN_BREATHS) continue;
    work = 0;
    await breathe();
  }
}
