import { setTimeout } from "node:timers/promises";

/** OpenMP's, OpenBLAS's and the lab's idle threads all spin for less than this before they sleep. */
const SETTLE_MS = 100;

export type Contenders = Record<string, (round: number) => Promise<number>>;

/** Runs one contender at a time, each once a round, and each round from a different start. */
export async function interleave(
  contenders: Contenders,
  rounds: number,
  settleMs = SETTLE_MS,
): Promise<Record<string, number[]>> {
  const names = Object.keys(contenders);
  const figures = Object.fromEntries(names.map((name): [string, number[]] => [name, []]));
  for (let round = 0; round < rounds; round++) {
    for (let turn = 0; turn < names.length; turn++) {
      const name = names[(round + turn) % names.length];
      await setTimeout(settleMs);
      figures[name].push(await contenders[name](round));
    }
  }
  return figures;
}

/** One entry for each of a list of named things. */
export function byName<Item extends { name: string }, Value>(
  items: Item[],
  value: (item: Item) => Value,
): Record<string, Value> {
  return Object.fromEntries(items.map((item) => [item.name, value(item)]));
}
