import type { Region } from "./buffer-pool";
import type { Health } from "./health";

type Values = Float32Array<ArrayBuffer> | Int32Array<ArrayBuffer>;

/** The device's queue, with commands held back, in order, while an earlier one waits for its pipelines to compile. */
export class DeviceQueue {
  private backlog?: Promise<void>;
  private readonly queue: GPUQueue;

  constructor(
    private readonly device: GPUDevice,
    private readonly health: Health,
  ) {
    this.queue = device.queue;
  }

  /** Runs `command` now if nothing is held back and there is no `precondition`. It is skipped if that rejects. */
  enqueue(command: () => void, precondition?: Promise<unknown>): void {
    if (!this.backlog && !precondition) {
      command();
      return;
    }
    const backlog = Promise.allSettled([this.backlog, precondition])
      .then(() => precondition)
      .then(command)
      .catch((error) => this.health.reportFailure("internal", error))
      .then(() => {
        if (this.backlog === backlog) this.backlog = undefined;
      });
    this.backlog = backlog;
  }

  write({ buffer, offset }: Region, values: Values): void {
    if (values.length === 0) return;
    // The caller may change its array before a held-back write runs.
    const copy = this.backlog ? values.slice() : values;
    this.enqueue(() => this.queue.writeBuffer(buffer, offset, copy));
  }

  async waitUntilSubmitted(): Promise<void> {
    await this.backlog;
  }

  async waitUntilIdle(): Promise<void> {
    await this.waitUntilSubmitted();
    await this.queue.onSubmittedWorkDone();
  }

  /** The region's bytes after every earlier command. Rejects if the device has failed. */
  async read({ buffer, offset, size }: Region): Promise<ArrayBuffer> {
    const { device, health } = this;
    const staging = device.createBuffer({ size, usage: GPUBufferUsage.MAP_READ | GPUBufferUsage.COPY_DST });
    this.enqueue(() => {
      const encoder = device.createCommandEncoder();
      encoder.copyBufferToBuffer(buffer, offset, staging, 0, size);
      this.queue.submit([encoder.finish()]);
    });
    try {
      if (this.backlog) await this.backlog;
      const outcomes = await Promise.allSettled([health.catchUp(), staging.mapAsync(GPUMapMode.READ)]);
      for (const outcome of outcomes) if (outcome.status === "rejected") health.reportLoss(outcome.reason);
      health.assert();
      return staging.getMappedRange().slice(0);
    } finally {
      staging.destroy();
    }
  }
}
