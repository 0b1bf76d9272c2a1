import { InputError } from "../../data/input-error";
import type { LoadedScorer } from "../../inference/scorer";
import type { Engine } from "../../ops/engine";
import type { Member, ModelState, SavedModel, Scorer } from "../architecture";
import { savedArray, savedTerms } from "../saved-state";
import { type Mix, mixLogits } from "./mix";

/** A member's terms and arrays go under its id, as in "linear/idf". */
export function joinStates(members: { id: string; state: ModelState }[], { weights, biases }: Mix): ModelState {
  const joined: ModelState = {
    terms: { members: members.map(({ id }) => id) },
    arrays: { weights: Float32Array.from(weights), biases: Float32Array.from(biases) },
  };
  for (const { id, state } of members) {
    for (const [name, list] of Object.entries(state.terms)) joined.terms[`${id}/${name}`] = list;
    for (const [name, array] of Object.entries(state.arrays)) joined.arrays[`${id}/${name}`] = array;
  }
  return joined;
}

function partOf<Value>(joined: Record<string, Value>, id: string): Record<string, Value> {
  const own = Object.entries(joined).filter(([name]) => name.startsWith(`${id}/`));
  return Object.fromEntries(own.map(([name, value]) => [name.slice(id.length + 1), value]));
}

/** An input holds one encoding of its text for each member. */
async function loadMembers(
  scorers: Scorer[],
  mix: Mix,
  getEngine: () => Promise<Engine>,
): Promise<LoadedScorer<unknown[]>> {
  const members: LoadedScorer[] = [];
  function dispose(): void {
    for (const member of members) member.dispose();
  }
  try {
    for (const scorer of scorers) members.push(await scorer.load(getEngine));
  } catch (error) {
    dispose();
    throw error;
  }
  return {
    async forward(inputs) {
      const logits = members.map((member, index) => member.forward(inputs.map((encodings) => encodings[index])));
      return mixLogits(mix, await Promise.all(logits));
    },
    dispose,
  };
}

/** Scores with those of the planned members that the state holds. The first one reads the text. */
export async function createBlendScorer(planned: Member[], saved: SavedModel): Promise<Scorer<unknown[]>> {
  const { state, classes } = saved;
  const ids = savedTerms(state, "members");
  const members = planned.filter(({ architecture }, place) => place === 0 || ids.includes(architecture.id));
  if (members.map(({ architecture }) => architecture.id).join() !== ids.join()) {
    throw new InputError(`The model's "members" do not fit its settings: train and save it again.`);
  }
  const mix = {
    weights: [...savedArray(state, "weights", ids.length)],
    biases: [...savedArray(state, "biases", classes.length)],
  };
  const scorers: Scorer[] = [];
  for (const { architecture, settings } of members) {
    const { id } = architecture;
    const own = { terms: partOf(state.terms, id), arrays: partOf(state.arrays, id) };
    scorers.push(await architecture.createScorer({ ...saved, architecture: id, settings, state: own }));
  }
  const [first, ...others] = scorers;
  const gpuLimits = scorers.flatMap(({ maxBatchTokens }) => maxBatchTokens.webgpu ?? []);
  // The members that have kernels decide the size of a batch.
  const sizing = gpuLimits.length > 0 ? scorers.filter(({ maxBatchTokens }) => maxBatchTokens.webgpu) : scorers;
  return {
    workPerToken: scorers.find(({ workPerToken }) => workPerToken)?.workPerToken,
    maxBatchTokens: {
      cpu: Math.min(...sizing.map(({ maxBatchTokens }) => maxBatchTokens.cpu)),
      webgpu: gpuLimits.length > 0 ? Math.min(...gpuLimits) : undefined,
    },
    encode: (text) => scorers.map((scorer) => scorer.encode(text)),
    read: (text) => first.read(text),
    encodeAndRead(text) {
      const { input, reading } = first.encodeAndRead(text);
      return { input: [input, ...others.map((scorer) => scorer.encode(text))], reading };
    },
    countTokens: (inputs) => Math.max(...sizing.map((scorer) => scorer.countTokens(inputs[scorers.indexOf(scorer)]))),
    load: (getEngine) => loadMembers(scorers, mix, getEngine),
  };
}
