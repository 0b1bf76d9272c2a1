import { z } from "zod";
import { findArchitecture } from "../../models";
import { textSettings } from "../../text/settings";
import { checkSettings, resolveSettings } from "../catalog";
import { checkPlan } from "./plan";
import type { ComparisonPlan, ComparisonRequest, Entry, Row } from "./types";

type Draft = Omit<Row, "id" | "status" | "scoredOn"> & Partial<Pick<Row, "scoredOn">>;

function spellOut(entry: Entry): Entry {
  const architecture = findArchitecture(entry.model);
  return { ...entry, model: architecture.id, settings: { ...resolveSettings(architecture, entry.settings) } };
}

/** Checks the plan and its models' settings, and spells out every default, so that a later version replays it alike. */
export function resolvePlan(request: ComparisonRequest): ComparisonPlan {
  const plan = checkPlan(request) as ComparisonPlan;
  if (plan.kind === "leaderboard") return { ...plan, entries: plan.entries.map(spellOut) };
  const entry = spellOut(plan.entry);
  if (plan.kind === "sweep") {
    for (const value of plan.values) checkSettings(entry.model, { ...entry.settings, [plan.setting]: value });
  }
  return { ...plan, entry };
}

function settingsOf({ model }: Entry): Record<string, { title?: string; off?: unknown }> {
  return z.toJSONSchema(findArchitecture(model).settings).properties as ReturnType<typeof settingsOf>;
}

function valueName(value: unknown): string {
  if (typeof value === "boolean") return value ? "on" : "off";
  return String(value);
}

function changed(entry: Entry, setting: string, value: unknown, name = valueName(value)): Draft {
  return {
    model: entry.model,
    settings: { ...entry.settings, [setting]: value },
    label: `${settingsOf(entry)[setting].title ?? setting}: ${name}`,
    change: { setting, value },
  };
}

/** Entries of one model are told apart by the settings in which they differ. */
function leaderboardRows(entries: Entry[]): Draft[] {
  const labels = entries.map((entry) => {
    if (entry.label !== undefined) return entry.label;
    const twins = entries.filter(({ model, label }) => model === entry.model && label === undefined);
    const differences = Object.entries(entry.settings)
      .filter(([key, value]) => twins.some((twin) => twin.settings[key] !== value))
      .map(([key, value]) => `${key} ${valueName(value)}`);
    return [findArchitecture(entry.model).name, ...differences].join(", ");
  });
  return entries.map((entry, i) => {
    const earlier = labels.slice(0, i).filter((label) => label === labels[i]).length;
    return { ...entry, label: earlier === 0 ? labels[i] : `${labels[i]} (${earlier + 1})` };
  });
}

/** A preprocessing stage is flipped, whichever way it stands. Any other part is only switched off. */
function ablationRows(entry: Entry): Draft[] {
  const usual: Record<string, unknown> = textSettings.parse({});
  const variants = Object.entries(settingsOf(entry)).flatMap(([setting, { off }]) => {
    if (off === undefined) return [];
    if (entry.settings[setting] !== off) return [changed(entry, setting, off, typeof off === "string" ? off : "off")];
    return setting in usual ? [changed(entry, setting, off === false ? true : usual[setting])] : [];
  });
  return [{ ...entry, label: "The full model" }, ...variants];
}

function drafts(plan: ComparisonPlan): Draft[] {
  switch (plan.kind) {
    case "leaderboard":
      return leaderboardRows(plan.entries);
    case "ablation":
      return ablationRows(plan.entry);
    case "sweep":
      return [
        ...[...new Set(plan.values)].map(
          (value): Draft => ({ ...changed(plan.entry, plan.setting, value), scoredOn: "validation" }),
        ),
        { ...plan.entry, label: "The chosen value" },
      ];
    case "learning-curve":
      return [...new Set([...plan.shares, 1])]
        .sort((a, b) => a - b)
        .map((share) => ({ ...plan.entry, share, label: `${Number((100 * share).toPrecision(3))}% of the rows` }));
  }
}

/** The runs that a plan stands for, in the order in which they go. Throws an `InputError` for a bad plan. */
export function plannedRows(request: ComparisonRequest): Row[] {
  return drafts(resolvePlan(request)).map((draft, id) => ({ scoredOn: "test", ...draft, id, status: "waiting" }));
}
