import type { MathBackendWebGL } from "@tensorflow/tfjs-backend-webgl";
import { EngineFailure } from "../failures";

interface Watch {
  assertHealthy(): void;
  /** On a lost context tfjs throws errors of all kinds, and this puts the true cause in their place. */
  checkAfter<Result>(work: () => Result): Result;
}

/** Makes a read reject once the context has failed. Left alone, tfjs waits for ever, or gives zeros. */
export function watchContext(backend: MathBackendWebGL): Watch {
  const { gpgpu } = backend;
  const { gl } = gpgpu;
  let outOfMemory = false;

  function assertHealthy(): void {
    if (gl.isContextLost()) throw new EngineFailure("The browser took the graphics card away.");
    if (outOfMemory) throw new EngineFailure("The graphics card ran out of memory.");
  }

  const poll = gpgpu.pollFence.bind(gpgpu);
  gpgpu.pollFence = (fence) => poll({ ...fence, isFencePassed: () => gl.isContextLost() || fence.isFencePassed() });

  const read = backend.read.bind(backend);
  backend.read = (dataId) =>
    read(dataId).finally(() => {
      // Asking waits for the card, which a read has just done.
      for (let error = gl.getError(); error !== gl.NO_ERROR; error = gl.getError())
        outOfMemory ||= error === gl.OUT_OF_MEMORY;
      assertHealthy();
    });

  return {
    assertHealthy,
    checkAfter(work) {
      try {
        return work();
      } catch (error) {
        assertHealthy();
        throw error;
      }
    },
  };
}
