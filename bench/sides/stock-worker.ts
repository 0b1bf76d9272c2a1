import * as tf from "@tensorflow/tfjs";
import "@tensorflow/tfjs-backend-webgpu";
import { expose } from "comlink";

const VOCABULARY = 10_000;
const WIDTH = 100;
const CLASSES = 3;
/** The default, orthogonal, start takes seconds to compute and makes no step faster. */
const RECURRENT = { units: 64, recurrentActivation: "sigmoid", recurrentInitializer: "glorotUniform" } as const;

type Symbolic = tf.SymbolicTensor;

const { layers } = tf;

function chain(input: Symbolic | Symbolic[], ...stack: tf.layers.Layer[]): Symbolic {
  return stack.reduce((x, layer) => layer.apply(x) as Symbolic, input) as Symbolic;
}

/** The stock layers have no attention, but it can be made of them. */
function attend([queries, keys, values]: Symbolic[], width: number): Symbolic {
  const scale = layers.rescaling({ scale: width ** -0.5 });
  const weights = chain([queries, keys], layers.dot({ axes: [2, 2] }), scale, layers.softmax({ axis: -1 }));
  return chain([weights, values], layers.dot({ axes: [2, 1] }));
}

function addAndNorm(x: Symbolic, change: Symbolic): Symbolic {
  const dropped = chain(change, layers.dense({ units: WIDTH }), layers.dropout({ rate: 0.1 }));
  return chain([x, dropped], layers.add(), layers.layerNormalization());
}

const BODIES = {
  bilstm: (tokens: Symbolic): Symbolic =>
    chain(
      tokens,
      layers.bidirectional({ layer: layers.lstm(RECURRENT) as tf.RNN, mergeMode: "concat" }),
      layers.dense({ units: 32, activation: "relu" }),
    ),
  hybrid(tokens: Symbolic): Symbolic {
    const project = (): Symbolic => chain(tokens, layers.dense({ units: 64 }));
    const heads = Array.from({ length: 4 }, () => attend([project(), project(), project()], 64));
    const mixed = addAndNorm(tokens, chain(heads, layers.concatenate()));
    const x = addAndNorm(mixed, chain(mixed, layers.dense({ units: 128, activation: "relu" })));
    const branches = [
      chain(x, layers.lstm({ ...RECURRENT, recurrentDropout: 0.2 })),
      chain(x, layers.gru({ ...RECURRENT, recurrentDropout: 0.2 })),
      chain(attend([x, x, x], WIDTH), layers.globalAveragePooling1d()),
    ];
    return chain(branches, layers.concatenate(), layers.dense({ units: 64, activation: "relu" }));
  },
};

export type StockModel = keyof typeof BODIES;

let trainStep: () => Promise<unknown>;

expose({
  /** Padded to one length, every batch costs the same, so its words are random. */
  async build(backend: string, name: StockModel, rows: number, tokens: number): Promise<void> {
    tf.env().set("SOFTWARE_WEBGL_ENABLED", true);
    if (!(await tf.setBackend(backend))) throw new Error(`Stock tfjs cannot start ${backend}.`);
    const inputs = tf.input({ shape: [tokens] });
    const embedding = layers.embedding({ inputDim: VOCABULARY, outputDim: WIDTH });
    const body = BODIES[name](chain(inputs, embedding, layers.spatialDropout1d({ rate: 0.2 })));
    const outputs = chain(body, layers.dropout({ rate: 0.2 }), layers.dense({ units: CLASSES, activation: "softmax" }));
    const model = tf.model({ inputs, outputs });
    model.compile({ optimizer: "adam", loss: "categoricalCrossentropy" });
    const ids = tf.randomUniformInt([rows, tokens], 0, VOCABULARY);
    const labels = tf.oneHot(tf.randomUniformInt([rows], 0, CLASSES), CLASSES).toFloat();
    trainStep = () => model.trainOnBatch(ids, labels);
  },

  async timeStep(): Promise<number> {
    const started = performance.now();
    await trainStep();
    return (performance.now() - started) / 1000;
  },
});
