import { createContext, useMemo } from "react";
import type { Entry, ModelCard } from "../../../lab/session";
import type { EncoderRun, Survey } from "../../../lab/session/encoders";
import { useLatest } from "../../common/use-latest";
import { part } from "../../state/parts";
import { type Settings, useLab } from "../../state/store";
import { useShelfVersion } from "./actions";

export function hasEncoder(card: ModelCard, settings: Settings): boolean {
  return card.pretrained || (settings.quality === "best" && settings.network !== false);
}

export interface Surveyed {
  survey?: Survey;
  /** The name of a checkpoint that is not here, and has yet to be looked up. */
  unknown?: string;
  error?: string;
  /** True while this is the answer to an earlier question. */
  stale: boolean;
}

async function ask({ json, ...run }: EncoderRun & { json: string }): Promise<Survey | string | null> {
  const entry: Entry | null = JSON.parse(json);
  return entry && part("encoders").survey(entry, run);
}

/** What a model's encoder would take on the open data. It makes no request of the hub. */
export function useSurvey(card: ModelCard | null, settings: Settings): Surveyed | null {
  const wanted = card && hasEncoder(card, settings);
  const json = JSON.stringify(wanted ? { model: card.id, settings } : null);
  const { threads, testShare, seed } = useLab((state) => state.setup);
  const data = useLab((state) => state.data);
  const version = useShelfVersion();
  // biome-ignore lint/correctness/useExhaustiveDependencies: the worker's answer depends on the data and the shelf.
  const question = useMemo(() => ({ json, threads, testShare, seed }), [json, threads, testShare, seed, data, version]);
  const answer = useLatest(question, ask);
  if (!wanted) return null;
  const { value, error } = answer ?? {};
  const found = typeof value === "string" ? { unknown: value } : { survey: value ?? undefined };
  return { ...found, error, stale: answer?.question !== question };
}

/** Of the model that the Train step has chosen. */
export const ChosenSurvey = createContext<Surveyed | null>(null);
