import { useEffect, useMemo, useState } from "react";
import type { Catalog, InsightCalls, TextSettings } from "../../../lab/session";
import { chosenModel } from "../../state/setup";
import { type LoadedData, messageOf, useLab } from "../../state/store";
import { inWorker } from "../../state/worker";

/** What every panel describes: this reading of the files, through this text pipeline. */
export interface Subject {
  data: LoadedData;
  settings: TextSettings;
}

/** The settings are those that Train would use now. */
export function useSubject(data: LoadedData, catalog: Catalog): Subject {
  const { defaults } = useLab(({ setup }) => chosenModel(catalog, setup));
  const changed = useLab(({ setup }) => setup.textSettings);
  return useMemo(() => {
    const entries = catalog.textSettingKeys.map((key) => [key, changed[key] ?? defaults[key]]);
    return { data, settings: Object.fromEntries(entries) };
  }, [data, catalog, changed, defaults]);
}

/** Asks the worker about the open data. */
export function ask<Name extends keyof InsightCalls>(
  name: Name,
  ...values: Parameters<InsightCalls[Name]>
): Promise<Awaited<ReturnType<InsightCalls[Name]>>> {
  return inWorker((session) => session.insight(name, values)) as Promise<Awaited<ReturnType<InsightCalls[Name]>>>;
}

export interface Fresh<Value> {
  value?: Value;
  error?: string;
  retry?(): void;
}

/**
 * The answer to this very question, and nothing until it comes. A new question is sent without waiting for the last,
 * which lets the worker drop the older one. The question must keep its identity between renders, and so must `answer`.
 */
export function useFresh<Question, Value>(
  question: Question,
  answer: (question: Question) => Promise<Value>,
): Fresh<Value> {
  const [latest, setLatest] = useState<Fresh<Value> & { question: Question }>();
  useEffect(() => {
    let wanted = true;
    function send(): void {
      setLatest(undefined);
      answer(question).then(
        (value) => wanted && setLatest({ question, value }),
        (error) => wanted && setLatest({ question, error: messageOf(error), retry: send }),
      );
    }
    send();
    return () => {
      wanted = false;
    };
  }, [question, answer]);
  return latest?.question === question ? latest : {};
}
