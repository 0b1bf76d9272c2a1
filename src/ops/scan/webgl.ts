import type { MathBackendWebGL } from "@tensorflow/tfjs-backend-webgl";
import * as tf from "@tensorflow/tfjs-core";
import { withGradient } from "../kernel";
import { STEPS, type Step } from "./reference";

/** One draw of a shader on packed textures, whose texels are 2 × 2 blocks. It reads an input `A` with `getA(...)`. */
function draw(inputs: Record<string, tf.TensorInfo>, outputShape: number[], userCode: string): tf.Tensor {
  const program = { variableNames: Object.keys(inputs), outputShape, userCode, packedInputs: true, packedOutput: true };
  const result = (tf.backend() as MathBackendWebGL).runWebGLProgram(program, Object.values(inputs), "float32");
  return tf.engine().makeTensorFromTensorInfo(result);
}

/** Clamped, as some GPUs make NaN of an overflow. */
const GLSL_TANH = "vec4 squash(vec4 x) { return 1.0 - 2.0 / (1.0 + exp(2.0 * clamp(x, -15.0, 15.0))); }";

/** A shader whose output is [D, B, blocks × H]. `result` sees its `block`, and the cell's values at its unit. */
function cellShader([, texts, units]: number[], result: string): string {
  return `${GLSL_TANH}
    void main() {
      ivec3 at = getOutputCoords();
      int block = at.z / ${units};
      int unit = at.z - block * ${units};
      #define GATE(n) (getInput(at.x, at.y, unit + n * ${units}) + getRecurrent(at.x, at.y, unit + n * ${units}))
      vec4 i = 0.5 + 0.5 * squash(0.5 * GATE(0));
      vec4 f = 0.5 + 0.5 * squash(0.5 * GATE(1));
      vec4 g = squash(GATE(2));
      vec4 o = 0.5 + 0.5 * squash(0.5 * GATE(3));
      vec4 before = getMemory(at.x, at.y, unit);
      vec4 after = f * before + i * g;
      vec4 squashed = squash(after);
      ${result}
      // Products count the row that pads an odd batch, so it must stay zero.
      setOutput(at.y + 1 < ${texts} ? result : vec4(result.xy, 0.0, 0.0));
    }`;
}

/** The LSTM's gates in one draw, and their gradients in two; stock ops take thirty. */
export const lstmStepOnWebgl: Step = (input, recurrent, before) => {
  const { shape } = before.memory;
  const [directions, texts, units] = shape;
  // With an odd width a texel would straddle two gates.
  if (units % 2 === 1) return STEPS.lstm(input, recurrent, before);
  const both = withGradient([input, recurrent, before.memory], () => ({
    value: draw(
      { Input: input, Recurrent: recurrent, Memory: before.memory },
      [directions, texts, 2 * units],
      cellShader(shape, "vec4 result = block == 0 ? o * squashed : after;"),
    ),
    saved: [input, recurrent, before.memory],
    backward(dBoth, [Input, Recurrent, Memory]) {
      const gradient = (outputShape: number[], result: string): tf.Tensor => {
        const code = `vec4 dh = getBoth(at.x, at.y, unit);
          vec4 dAfter = getBoth(at.x, at.y, unit + ${units}) + dh * o * (1.0 - squashed * squashed);
          vec4 result = ${result};`;
        return draw({ Input, Recurrent, Memory, Both: dBoth }, outputShape, cellShader(shape, code));
      };
      const dGates = gradient(
        input.shape,
        `block == 0 ? dAfter * g * i * (1.0 - i) : block == 1 ? dAfter * before * f * (1.0 - f)
          : block == 2 ? dAfter * i * (1.0 - g * g) : dh * squashed * o * (1.0 - o)`,
      );
      return [dGates, tf.clone(dGates), gradient(shape, "dAfter * f")];
    },
  }));
  const [h, memory] = tf.split(both, 2, 2);
  return { h, memory };
};
