import { MathBackendWebGL } from "@tensorflow/tfjs-backend-webgl";
import * as tf from "@tensorflow/tfjs-core";
import "@tensorflow/tfjs-core/dist/register_all_gradients";
import type { Engine } from "../engine";
import { adoptBackend } from "../tfjs-engine";
import { watchContext } from "./health";

const SOFTWARE_RENDERERS = /swiftshader|llvmpipe|softpipe|software|basic render/i;

/** Starts the stock WebGL back end, on which ops run as their references. */
export async function startWebgl(): Promise<Engine> {
  // Without this a software renderer is refused outright. Auto avoids one, but the user may ask for it.
  tf.env().set("SOFTWARE_WEBGL_ENABLED", true);
  if (!tf.env().getBool("HAS_WEBGL")) throw new Error("it is not available here");
  const backend = new MathBackendWebGL();
  if (!tf.env().getBool("WEBGL_RENDER_FLOAT32_CAPABLE")) {
    backend.dispose();
    throw new Error("its numbers have only 16 bits here, too few to train with");
  }
  const { gpgpu } = backend;
  const { gl } = gpgpu;
  const draw = gpgpu.executeProgram.bind(gpgpu);
  let draws = 0;
  gpgpu.executeProgram = () => {
    draws++;
    draw();
  };
  const renderer = gl.getParameter(
    gl.getExtension("WEBGL_debug_renderer_info")?.UNMASKED_RENDERER_WEBGL ?? gl.RENDERER,
  );
  const { run, dispose } = adoptBackend("webgl", backend);
  const { assertHealthy, checkAfter } = watchContext(backend);
  return {
    name: "webgl",
    detail: renderer,
    emulated: SOFTWARE_RENDERERS.test(renderer),
    run: (work) => checkAfter(() => run(work)),
    dispatches: () => draws,
    assertHealthy,
    dispose,
  };
}
