import type { ThreadSetup } from "../engine";
import { EngineFailure } from "../failures";

/*
 * The memory starts with a control block, then has one scratch area for each thread, then tensors.
 * A launch appends a job to a queue and returns, so that helpers compute while thread 0 runs the JavaScript between
 * kernels. Jobs run in order. Every thread that arrives while a job is open claims pieces of it until none is left
 * (pieces.as.ts), and the last to leave opens the next. So a slow or sleeping helper delays nobody, and as a piece's
 * result does not depend on who computes it, the number of threads changes no sum.
 */

/** Int32 indices in the control block, a cache line apart. This one holds the number of the next job to be queued. */
const QUEUE_TAIL = 16;
/** The current job's number << `JOB_SHIFT`, plus `CLOSED` once all its pieces are claimed, plus the threads inside it. */
const JOB_STATE = 32;
const FAILED = 48;
const JOB_SHIFT = 8;
const CLOSED = 1 << 7;
const THREAD_COUNT_MASK = CLOSED - 1;
/** Job numbers wrap around at a multiple of the queue's capacity. */
const JOB_NUMBER_MASK = 2 ** 23 - 1;
/** The module's own constants follow the control block. Then comes what pieces.as.ts needs, within the first page. */
const PIECES = { counters: 16384, counterBytes: 128, meetings: 49152 };
/** A ring buffer. A job is Float64s: the kernel's index, the number of arguments, the arguments. */
const QUEUE = { start: 24576, capacity: 128, jobLength: 24 };
const RESERVED_BYTES = 65536;
export const MOST_THREADS = 64;

/** Enough for the largest settings. Pages that are never touched cost nothing. */
const SCRATCH_BYTES = 10 * 2 ** 20;

/** Waking a sleeper takes longer than the gap between two kernels, so a thread first spins for about this long. */
const SPIN_MS = 0.5;
/**
 * A thread that dies says nothing, so one that holds a piece for 20 seconds is given up. The wait is counted in naps,
 * so that a computer that goes to sleep uses up just one.
 */
const PATIENCE = { naps: 200, napMs: 100 };

type KernelFunction = (scratch: number, ...args: number[]) => void;

/** Where a thread's scratch area starts; for the thread count, where tensors may start. */
export function scratchStart(thread: number): number {
  return RESERVED_BYTES + thread * SCRATCH_BYTES;
}

function changesSoon(control: Int32Array, place: number, value: number): boolean {
  const deadline = performance.now() + SPIN_MS;
  do {
    for (let spin = 0; spin < 200; spin++) if (Atomics.load(control, place) !== value) return true;
  } while (performance.now() < deadline);
  return false;
}

/** Waits for a thread that is at work. */
function waitWhile(control: Int32Array, place: number, value: number): void {
  if (changesSoon(control, place, value)) return;
  for (let nap = 0; nap < PATIENCE.naps; nap++) {
    if (Atomics.wait(control, place, value, PATIENCE.napMs) === "not-equal") return;
  }
  throw new Error("A thread has not finished its piece.");
}

/** One thread's instance of the kernels. Thread 0 calls `launch` and `drainQueue`; the others call `serve`. */
export class KernelThread {
  private failure?: EngineFailure;

  private constructor(
    private readonly names: string[],
    private readonly kernels: KernelFunction[],
    private readonly control: Int32Array,
    private readonly queue: Float64Array,
    private readonly scratch: number,
    private readonly threads: number,
  ) {}

  static async start({ module, memory, thread, threads }: ThreadSetup): Promise<KernelThread> {
    const control = new Int32Array(memory.buffer, 0, RESERVED_BYTES / 4);
    const { exports } = await WebAssembly.instantiate(module, {
      env: { memory },
      "pieces.as": {
        ...PIECES,
        thread,
        threads,
        scratchBytes: SCRATCH_BYTES,
        waitWhile: (address: number, value: number) => waitWhile(control, address / 4, value),
      },
    });
    return new KernelThread(
      Object.keys(exports),
      Object.values(exports) as KernelFunction[],
      control,
      new Float64Array(memory.buffer, QUEUE.start, QUEUE.capacity * QUEUE.jobLength),
      scratchStart(thread),
      threads,
    );
  }

  /** Queues a kernel. Its results are in memory once `drainQueue` has returned. */
  launch(name: string, args: number[]): void {
    this.assertHealthy();
    const { control, queue } = this;
    const kernel = this.names.indexOf(name);
    if (this.threads === 1) {
      this.resetPieceCounters();
      this.kernels[kernel](this.scratch, ...args);
      return;
    }
    if (args.length > QUEUE.jobLength - 2) throw new RangeError(`${name} has more arguments than a job can hold.`);
    const tail = control[QUEUE_TAIL];
    const pendingCount = (tail - (Atomics.load(control, JOB_STATE) >> JOB_SHIFT)) & JOB_NUMBER_MASK;
    if (pendingCount === QUEUE.capacity) this.drainQueue();
    const offset = (tail % QUEUE.capacity) * QUEUE.jobLength;
    queue[offset] = kernel;
    queue[offset + 1] = args.length;
    queue.set(args, offset + 2);
    Atomics.store(control, QUEUE_TAIL, (tail + 1) & JOB_NUMBER_MASK);
    Atomics.notify(control, QUEUE_TAIL);
  }

  /** Works on the queued jobs, with whichever helpers turn up, until all have finished. */
  drainQueue(): void {
    this.assertHealthy();
    try {
      this.runQueuedJobs((state) => waitWhile(this.control, JOB_STATE, state));
      if (Atomics.load(this.control, FAILED)) throw new Error("A kernel failed on a helper thread.");
    } catch (cause) {
      // A helper that was only stalled may yet write its piece, so nothing more in this memory can be trusted.
      this.failure = new EngineFailure("A helper thread stopped working.", { cause });
      throw this.failure;
    }
  }

  assertHealthy(): void {
    if (this.failure) throw this.failure;
  }

  /** Helps with every job until the thread is ended from outside. */
  serve(): never {
    const { control } = this;
    const waitForChange = (index: number, value: number): void => {
      if (!changesSoon(control, index, value)) Atomics.wait(control, index, value);
    };
    for (;;) {
      try {
        const tail = this.runQueuedJobs((state) => waitForChange(JOB_STATE, state));
        waitForChange(QUEUE_TAIL, tail);
      } catch {
        // `runJob` has set `FAILED`, which thread 0 reports.
      }
    }
  }

  /** Returns the queue's tail, once the queue is empty. */
  private runQueuedJobs(waitForStateChange: (state: number) => void): number {
    const { control } = this;
    for (;;) {
      const state = Atomics.load(control, JOB_STATE);
      const job = state >> JOB_SHIFT;
      if (job === Atomics.load(control, QUEUE_TAIL)) return job;
      if (state & CLOSED) waitForStateChange(state);
      else if (Atomics.compareExchange(control, JOB_STATE, state, state + 1) === state) this.runJob(job);
    }
  }

  private runJob(job: number): void {
    const { control, queue } = this;
    const offset = (job % QUEUE.capacity) * QUEUE.jobLength;
    try {
      // After a failure, the remaining jobs would read uninitialised tensors.
      if (Atomics.load(control, FAILED)) return;
      this.kernels[queue[offset]](this.scratch, ...queue.subarray(offset + 2, offset + 2 + queue[offset + 1]));
    } catch (error) {
      Atomics.store(control, FAILED, 1);
      throw error;
    } finally {
      Atomics.or(control, JOB_STATE, CLOSED);
      if ((Atomics.sub(control, JOB_STATE, 1) & THREAD_COUNT_MASK) === 1) {
        this.resetPieceCounters();
        Atomics.store(control, JOB_STATE, ((job + 1) & JOB_NUMBER_MASK) << JOB_SHIFT);
        Atomics.notify(control, JOB_STATE);
      }
    }
  }

  private resetPieceCounters(): void {
    for (let thread = 0; thread < this.threads; thread++) {
      this.control[(PIECES.counters + thread * PIECES.counterBytes) / 4] = 0;
    }
  }
}
