import { MAX_GROUPS, MAX_KEYWORDS } from "../../basics/report-limits";
import { InputError } from "../../data/input-error";
import { isMissingLabel } from "../../data/labels";
import { shorten } from "../../data/wording";

const MOST_SPELLINGS = 20_000;
const LONGEST_NAME = 80;

/** What "US Airways", "us-airways" and "@USAirways" share. Empty for a cell that names nothing. */
export function groupKey(cell: string): string {
  const key = cell.normalize("NFKC").trim().toLowerCase();
  return isMissingLabel(key) ? "" : key.replace(/^@|[\s_\u200b]|(?<=\p{L})[-.]|['’]/gu, "");
}

/** Finds a column's largest groups in bounded memory, however many different values it has. */
export class GroupCensus {
  private readonly spellings = new Map<string, number>();

  add(cell: string): void {
    const count = this.spellings.get(cell);
    // A cell is a slice of a whole chunk of its file, which it would keep in memory.
    this.spellings.set(count ? cell : structuredClone(cell), (count ?? 0) + 1);
    if (this.spellings.size > MOST_SPELLINGS) this.dropRare();
  }

  private dropRare(): void {
    const counts = [...this.spellings.values()].sort((a, b) => a - b);
    const median = counts[counts.length >> 1];
    for (const [cell, count] of this.spellings) if (count <= median) this.spellings.delete(cell);
  }

  /** Largest first, each under its commonest spelling. */
  largest(): { key: string; name: string }[] {
    const groups = new Map<string, { key: string; name: string; rows: number }>();
    for (const [cell, rows] of [...this.spellings].sort((a, b) => b[1] - a[1])) {
      const key = groupKey(cell);
      const group = groups.get(key) ?? { key, name: shorten(cell.trim().replace(/\s+/g, " "), LONGEST_NAME), rows: 0 };
      group.rows += rows;
      if (key) groups.set(key, group);
    }
    return [...groups.values()].sort((a, b) => b.rows - a.rows).slice(0, MAX_GROUPS);
  }
}

/** A letter of a script that puts spaces between its words. */
const SPACED = String.raw`(?![\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}])[\p{L}\p{N}]`;

function patternOf(term: string): string {
  const body = term
    .replace(/[\\^$.+?()[\]{}|]/g, "\\$&")
    .replace(/['’]/g, "['’]")
    .replace(/\*+$/, String.raw`\p{L}*`)
    .replace(/(?<!\\p\{L\})\*/g, "\\*")
    .replace(/\s+/g, String.raw`\s*`);
  const start = new RegExp(`^${SPACED}`, "u").test(term) ? `(?<!${SPACED})` : "";
  const end = new RegExp(`${SPACED}$`, "u").test(term) ? `(?!${SPACED})` : "";
  return start + body + end;
}

/** "bag/luggage, delay*" is two keywords. Each matches whole words in any case; a final * stands for any ending. */
export function readKeywords(typed: string): { name: string; pattern: RegExp }[] {
  const keywords = new Map<string, { name: string; pattern: RegExp }>();
  for (const keyword of typed.split(/[,;，]/)) {
    const terms = keyword
      .split("/")
      .map((term) => term.trim())
      .filter((term) => /[^*]/.test(term));
    if (terms.length === 0) continue;
    const name = `“${shorten(terms.join("/"), LONGEST_NAME)}”`;
    keywords.set(groupKey(name), { name, pattern: new RegExp(terms.map(patternOf).join("|"), "iu") });
  }
  if (keywords.size > MAX_KEYWORDS) {
    throw new InputError(`A report compares up to ${MAX_KEYWORDS} keywords: remove some, or join them with a slash.`);
  }
  return [...keywords.values()];
}
