import { InputError } from "../data/input-error";
import type { Architecture, Blend } from "./architecture";
import { auto } from "./auto";
import { bayes, logreg, sgd, svm, voting } from "./classical";
import { cnn, cnnBilstm, cnnLstm } from "./convolutional";
import { ENCODERS } from "./encoder";
import { forest } from "./forest";
import { fusion } from "./fusion";
import { hybrid } from "./hybrid";
import { linear } from "./linear";
import { mlp } from "./mlp";
import { bilstm, gru, lstm, rnn } from "./recurrent";

export const ARCHITECTURES: (Architecture | Blend)[] = [
  auto,
  linear,
  logreg,
  svm,
  sgd,
  bayes,
  voting,
  forest,
  mlp,
  rnn,
  lstm,
  gru,
  bilstm,
  cnn,
  cnnLstm,
  cnnBilstm,
  fusion,
  hybrid,
  ...ENCODERS,
];

export function findArchitecture(id: string): Architecture | Blend {
  const found = ARCHITECTURES.find((architecture) => architecture.id === id.toLowerCase());
  if (found) return found;
  throw new InputError(`There is no model "${id}": choose from ${ARCHITECTURES.map((known) => known.id).join(", ")}.`);
}
