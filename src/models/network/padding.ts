import type { Engine } from "../../ops/engine";
import { NO_PADDING, type Padding } from "../../ops/ragged";

/** An axis that grows takes this much room. */
const HEADROOM = 1.3;
/** Sums over a batch vary by a few percent, so no later batch outgrows the first epoch's largest by this much. */
const FIRST_EPOCH_MARGIN = 1.15;

/** The sizes that batches are padded to so far. Sums depend on them in their last bit, so a savepoint keeps them. */
export type Room = Record<"tokens" | "distinct" | "pairs" | "rowsSeen", number>;

export function noRoom(): Room {
  return { tokens: 1, distinct: 1, pairs: 1, rowsSeen: 0 };
}

/** WebGL compiles its shaders anew for each shape, so there all batches are padded to one, which the first epoch finds. */
export function paddingFor(
  engine: Engine,
  batchSize: number,
  longest: number,
  trainRows: number,
  room = noRoom(),
): Padding {
  if (engine.name !== "webgl") return NO_PADDING;
  const known = { texts: batchSize, longest: Math.max(1, longest) };
  return (axis, needed) => {
    if (axis === "texts") room.rowsSeen += needed;
    if (axis === "texts" || axis === "longest") return known[axis];
    const margin = room.rowsSeen <= trainRows ? FIRST_EPOCH_MARGIN : 1;
    if (needed * margin > room[axis]) room[axis] = Math.ceil(needed * HEADROOM);
    return room[axis];
  };
}
