import { score } from "../../basics/format";
import { countOf } from "../../data/wording";
import type { Comparison, Row } from "./types";
import { names } from "./wording";

/** A comparison, before it is put into words. */
export type Standing = Omit<Comparison, "conclusion" | "notes">;

/** A learning curve is flat only if its test could have seen a gain of this size. */
const WORTHWHILE_GAIN = 0.02;

const macroF1 = ({ result }: Row): string => score(result?.scores.macroF1.value ?? Number.NaN);
const withinLuck = (rows: Row[]): Row[] => rows.filter(({ gap }) => gap && !gap.real);
const mayBeGuessing = ({ result }: Row, majority: Standing["majority"]): boolean =>
  majority !== null && (result?.scores.macroF1.low ?? 0) <= majority.scores.macroF1;

function leaderboard({ rows, status, majority }: Standing, leader: Row): string {
  const lead = `${names([leader])} ${status === "finished" ? "leads" : "leads so far"}, with a macro-F1 of ${macroF1(leader)}.`;
  if (mayBeGuessing(leader, majority)) {
    return `${lead} That is not clearly better than always giving the commonest answer.`;
  }
  if (!rows.some(({ gap }) => gap)) return lead;
  const close = withinLuck(rows);
  if (close.length === 0) return `${lead} Its lead is real: it is larger than luck explains.`;
  const rest = rows.some(({ gap }) => gap?.real) ? "; the other gaps are real" : "";
  return `${lead} Its lead over ${names(close)} could be luck${rest}.`;
}

function ablation({ rows }: Standing, full: Row): string {
  const tried = rows.filter(({ gap }) => gap).sort((a, b) => (a.gap?.value ?? 0) - (b.gap?.value ?? 0));
  const moved = (sign: number): Row[] => tried.filter(({ gap }) => gap?.real && Math.sign(gap.value) === sign);
  const [worse, better] = [moved(-1), moved(1)];
  const unclear = withinLuck(tried).length;
  const changes = countOf(unclear, unclear < tried.length ? "other change" : "change");
  return [
    `The full model has a macro-F1 of ${macroF1(full)}.`,
    worse.length > 0 ? ` It is really worse with ${names(worse)}.` : "",
    better.length > 0 ? ` It is really better with ${names(better)}.` : "",
    unclear > 0 ? ` ${changes} moved it no more than luck can.` : "",
  ].join("");
}

function sweep({ rows }: Standing, best: Row): string {
  const tested = rows[rows.length - 1];
  if (!tested.result) return `${names([best])} is the best so far on the validation rows (macro-F1 ${macroF1(best)}).`;
  const close = withinLuck(rows);
  const doubt = close.length > 0 ? `, though any lead over ${names(close)} could be luck` : "";
  return `No value did better on the validation rows than ${names([best])}${doubt}. On the test rows its macro-F1 is ${macroF1(tested)}.`;
}

function learningCurve({ rows, majority }: Standing, full: Row): string {
  const fewer = rows.find(({ gap }) => gap);
  if (!fewer?.gap)
    return `With all the training rows, macro-F1 is ${macroF1(full)}. There is no smaller share to compare.`;
  const { value, real } = fewer.gap;
  // Models that agree on all of n rows may still differ on three in n.
  const margin = Math.max(fewer.gap.margin, 3 / (full.result?.reports[0].rows.test ?? 1));
  const step = `going from ${fewer.label} to all of them took macro-F1 from ${macroF1(fewer)} to ${macroF1(full)}`;
  if (real && value < 0) return `More labels would probably help: ${step}, which is more than luck explains.`;
  const unclear = `It is unclear whether more labels would help: ${step}`;
  if (mayBeGuessing(full, majority)) return `${unclear}, not clearly better than always giving the commonest answer.`;
  if (real || margin - value < WORTHWHILE_GAIN) return `More labels like these would help little: ${step}.`;
  return `${unclear}, but luck alone can give a gap of ${score(margin)}.`;
}

const CONCLUSIONS = { leaderboard, ablation, sweep, "learning-curve": learningCurve };

export function conclusionOf(standing: Standing): string {
  const { rows, plan, status } = standing;
  const reference = rows.find(({ id }) => id === standing.reference);
  const done = rows.filter(({ result }) => result).length;
  const ending = status === "stopped" ? `Stopped with ${done} of ${countOf(rows.length, "row")} finished. ` : "";
  if (reference) return ending + CONCLUSIONS[plan.kind](standing, reference);
  if (status === "running") return `${done} of ${countOf(rows.length, "row")} finished.`;
  return ending + (done === 0 ? "There is no result." : "The row that the others are measured against has no result.");
}
