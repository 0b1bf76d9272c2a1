import type { ClassProfile, DataProfile, DataSummary, Finding, RowChecks, TellingWord } from "../../../lab/session";
import { count, counted, listOf, percent, quoted } from "../../common/format";
import type { RowFilter } from "./rows";

/** One line of the health check. */
export interface Check {
  title: string;
  /** A minor finding is of a few rows, which will hardly move a score. */
  tone: "clear" | "minor" | "warning";
  message: string;
  /** How to list its rows. */
  filter?: Partial<RowFilter>;
}

const WARNING_SHARE = 0.05;
const NAMES_SHOWN = 3;

/** `explain` gets the number of texts in words, such as "12 texts (2%)". */
function check(
  title: string,
  finding: Finding,
  all: number,
  clear: string,
  explain: (texts: string) => string,
  listTitle = title,
): Check {
  if (finding.count === 0) {
    const scope = finding.checked < all ? ` Checked on ${count(finding.checked)} random texts.` : "";
    return { title, tone: "clear", message: clear + scope };
  }
  const share = finding.count / finding.checked;
  const texts =
    finding.checked < all
      ? `${count(finding.count)} of ${count(finding.checked)} random texts`
      : counted(finding.count, "text");
  const tone = share < WARNING_SHARE ? "minor" : "warning";
  return {
    title,
    tone,
    message: explain(`${texts} (${percent(share, 1)})`),
    filter: { subset: { title: listTitle, rows: finding.rows } },
  };
}

function agree({ count }: Finding, one: string, many: string): string {
  return count === 1 ? one : many;
}

function list(names: string[]): string {
  const more = names.length - NAMES_SHOWN;
  const shown = names.slice(0, NAMES_SHOWN).map(quoted);
  return listOf(more > 0 ? [...shown, `${count(more)} more`] : shown);
}

export function rowChecks({ repeats, conflicts, tinyClasses, cutShort }: RowChecks, summary: DataSummary): Check[] {
  const all = summary.usable;
  const tiny = tinyClasses.labels.map((label) => summary.classes[label].name);
  return [
    check(
      "Repeated texts",
      repeats,
      all,
      "No text repeats another.",
      (texts) =>
        `${texts} ${agree(repeats, "repeats", "repeat")} an earlier one, but for case, punctuation, links and mentions. A random split keeps copies on one side, so they cannot leak into the test.`,
      "Repeated texts, each after its first copy",
    ),
    check(
      "One text, two labels",
      conflicts,
      all,
      "No text stands under two labels.",
      (texts) => `${texts} also stand under another label, so no model can get them all right.`,
    ),
    {
      title: "Tiny classes",
      ...(tiny.length === 0
        ? { tone: "clear", message: `Every class has at least ${tinyClasses.fewest} texts.` }
        : {
            tone: "warning",
            message: `${list(tiny)} ${tiny.length === 1 ? "has" : "have"} fewer than ${tinyClasses.fewest} texts, too few to learn or score well. Add texts, or merge or drop labels under Class balance.`,
            filter: { subset: { title: "Tiny classes", rows: tinyClasses.rows } },
          }),
    },
    check(
      "Texts cut short",
      cutShort,
      all,
      "No text looks cut off.",
      (texts) =>
        `${texts} ${agree(cutShort, "looks", "look")} cut off, at an ellipsis or a length limit. A label may rest on words that are missing.`,
    ),
  ];
}

function giveawayCheck([first, ...others]: TellingWord[], classes: ClassProfile[]): Check {
  const title = "A give-away token";
  if (!first) return { title, tone: "clear", message: "No token gives a label away." };
  const { term, label, shareInClass, shareElsewhere } = first;
  const alike =
    others.length > 0
      ? ` ${list(others.map((other) => other.term))} ${others.length === 1 ? "does" : "do"} likewise.`
      : "";
  return {
    title,
    tone: "warning",
    message: `${quoted(term)} all but gives the label away: it is in ${percent(shareInClass)} of the ${quoted(classes[label].name)} texts and ${percent(shareElsewhere)} of the rest.${alike} If such a token was used to collect or label the texts, scores will not hold on new ones.`,
    filter: { subset: { term } },
  };
}

export function textChecks({ tooLong, giveaways, classes, rows }: DataProfile): Check[] {
  return [
    check(
      "Very long texts",
      tooLong,
      rows,
      `No text has more than ${tooLong.tokens} tokens.`,
      (texts) =>
        `${texts} ${agree(tooLong, "has", "have")} more than ${tooLong.tokens} tokens, where models that read in order stop by default.`,
    ),
    giveawayCheck(giveaways, classes),
  ];
}

export const COVERAGE_TITLE = "English word vectors";

export function coverageCheck(uncovered: Finding, all: number): Check {
  return check(
    COVERAGE_TITLE,
    uncovered,
    all,
    "They cover at least half the words of each text.",
    (texts) =>
      `In ${texts} most words have no English vector, so a network that starts from these vectors must learn them from nothing. The linear model needs no vectors.`,
    "Texts that the English vectors do not cover",
  );
}

export function healthCaption(checks: Check[]): string {
  const [warnings, minor] = ["warning", "minor"].map((tone) => checks.filter((item) => item.tone === tone).length);
  if (warnings > 0) return `${counted(warnings, "finding")} could affect what a model learns or how it scores.`;
  return minor > 0 ? `Nothing serious: ${counted(minor, "finding")}, in only a few texts.` : "Every check is clear.";
}
