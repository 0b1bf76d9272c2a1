// How threads share a kernel's work. threads.ts supplies these values, and clears the counters for each job.
declare const thread: i32;
declare const threads: i32;
declare const counters: usize;
declare const counterBytes: usize;
declare const meetings: usize;
declare const scratchBytes: usize;
/** Throws if the other thread seems to have died. */
declare function waitWhile(address: usize, value: i32): void;

/**
 * The next piece for this thread, or `pieces` once none is left. A thread works through its own stretch before it
 * helps with the others', so from kernel to kernel it meets the same rows, which are still in its cache.
 */
export function claim(pieces: i32): i32 {
  for (let i = 0; i < threads; i++) {
    const owner = (thread + i) % threads;
    const piece = (owner * pieces) / threads + atomic.add<i32>(counters + usize(owner) * counterBytes, 1);
    if (piece < ((owner + 1) * pieces) / threads) return piece;
  }
  return pieces;
}

/** Where the next block of `size` starts; at or past `total` once none is left. */
export function claimBlock(total: i32, size: i32): i32 {
  return claim((total + size - 1) / size) * size;
}

/**
 * Two pieces with one output meet at a numbered place. The first to come gets true, writes its share and calls `leave`.
 * The second waits for that, and adds its own. A sum of two is the same in either order.
 */
export function arrivesFirst(place: i32): bool {
  const state = meetings + (usize(place) << 2);
  if (atomic.add<i32>(state, 1) === 0) return true;
  if (atomic.load<i32>(state) === 2) waitWhile(state, 2);
  atomic.store<i32>(state, 0);
  return false;
}

export function leave(place: i32): void {
  const state = meetings + (usize(place) << 2);
  if (atomic.add<i32>(state, 2) === 2) atomic.notify(state, 1);
}

export function requireScratch(scratch: usize, end: usize): void {
  if (end - scratch > scratchBytes) unreachable();
}
