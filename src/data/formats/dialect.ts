import { isPlainName, isUsualName } from "../column-names";
import { areLabelWords } from "../labels";
import { type Profile, profileColumns } from "../profile";
import { type Quoting, type RowOptions, SEPARATORS, type Separator } from "../read-options";
import { commonest, isBlank, type Row, SAMPLE_ROWS } from "../rows";
import { type Dialect, LINE_END, RowSplitter, SEPARATOR_CHARACTERS } from "./row-splitter";

interface Trial extends Dialect {
  rows: string[][];
  width: number;
  /** The share of rows that have the usual width and no stray quote. */
  regularity: number;
  /** Splits the lines beyond the sample too. Ragged rows are those of another width. */
  countRows(): { rowCount: number; raggedCount: number };
}

const RARE_SHARE = 0.1;

/** Tries each dialect on a file's first lines. A tie goes to the separator that is rarer in prose. */
export function guessDialect(lines: string, options: RowOptions): Dialect {
  const sepLine = /^"?sep=(.)/i.exec(lines)?.[1];
  const given = options.separator ?? SEPARATORS.find((separator) => SEPARATOR_CHARACTERS[separator] === sepLine);
  if (given) return bestQuoting(lines, given, options.quoting);
  const candidates = SEPARATORS.map((separator) => ({
    separator,
    useCount: lines.split(SEPARATOR_CHARACTERS[separator]).length - 1,
  }));
  const trials: { trial: Trial; score: number }[] = [];
  for (const { separator, useCount } of candidates.sort((a, b) => b.useCount - a.useCount)) {
    // Far rarer than the rows that another separator has found, it is only punctuation.
    if (useCount <= (trials[0]?.trial.rows.length ?? 0) * RARE_SHARE) break;
    const trial = bestQuoting(lines, separator, options.quoting);
    const score = scoreAsTable(trial, couldBeList(lines, separator, options));
    if (score > 0) trials.push({ trial, score });
  }
  const rank = ({ trial }: { trial: Trial }): number => SEPARATORS.indexOf(trial.separator);
  trials.sort((a, b) => b.score - a.score || rank(a) - rank(b));
  return trials[0]?.trial ?? bestQuoting(lines, "none", options.quoting);
}

function tryDialect(lines: string, dialect: Dialect): Trial {
  const splitter = new RowSplitter("", dialect);
  const isFilled = ({ cells }: Row): boolean => cells.length > 1 || !isBlank(cells[0]);
  const splitRest = (): Row[] => splitter.split("", true).filter(isFilled);
  let allRows = splitter.split(lines, true, SAMPLE_ROWS).filter(isFilled);
  if (allRows.length < SAMPLE_ROWS) allRows = allRows.concat(splitRest());
  const rows = allRows.slice(0, SAMPLE_ROWS);
  const width = commonest(rows.map((row) => row.cells.length).reverse()) ?? 1;
  const stray = new Set(splitter.strayQuotes);
  const regular = rows.filter((row) => row.cells.length === width && !stray.has(row.line));
  return {
    ...dialect,
    rows: rows.map((row) => row.cells),
    width,
    regularity: regular.length / (rows.length || 1),
    countRows() {
      allRows = allRows.concat(splitRest());
      return { rowCount: allRows.length, raggedCount: allRows.filter((row) => row.cells.length !== width).length };
    },
  };
}

/** Typed by hand, a table often has a space after every separator. */
function isPadded(lines: string, separator: Separator): boolean {
  const character = SEPARATOR_CHARACTERS[separator];
  const [first, ...rest] = lines.split(LINE_END, SAMPLE_ROWS).filter((line) => line.includes(character));
  const isSpaced = (line: string): boolean =>
    line
      .replace(/"[^"]*("|$)/g, " ")
      .split(character)
      .slice(1)
      .every((cell) => /^( |$)/.test(cell));
  return (
    separator !== "tab" &&
    first?.includes(`${character} `) &&
    isSpaced(first) &&
    rest.filter(isSpaced).length >= 0.9 * rest.length
  );
}

/** Chosen columns or quoted cells show a table. */
function couldBeList(lines: string, separator: Separator, options: RowOptions): boolean {
  const character = SEPARATOR_CHARACTERS[separator];
  const hasColumns = (options.textColumns ?? options.labelColumn) && lines.split(LINE_END, 1)[0].includes(character);
  const quotesCells = new RegExp(`^"[^"]*"[${character}]|[${character}]"[^"]*"$`, "m").test(lines);
  return options.mayBeList === true && !hasColumns && !quotesCells;
}

/** One column of CSV quotes its commas or, where Excel separates with them, its semicolons. A plain list quotes nothing. */
function isPlainList(lines: string): boolean {
  const wrapped = /^"[^"]*(?:""[^"]*)*"$/gm;
  const bare = lines.replace(wrapped, "");
  const needsQuotes = bare.includes("\r\n") ? /;|""|[^\r]\n/ : /;|""/;
  const quotesSemicolons = !/[;"]/.test(bare) && lines.match(wrapped)?.some((cell) => needsQuotes.test(cell));
  return bare.includes(",") && !quotesSemicolons;
}

function bestQuoting(lines: string, separator: Separator, given?: Quoting): Trial {
  const padded = isPadded(lines, separator);
  if (separator === "none" && !given && isPlainList(lines))
    return tryDialect(lines, { separator, padded, quoting: "none" });
  if (given || !lines.includes('"')) return tryDialect(lines, { separator, padded, quoting: given ?? "doubled" });
  const withQuoting = (quoting: Quoting): Trial => tryDialect(lines, { separator, padded, quoting });
  const doubled = withQuoting("doubled");
  const backslash = doubled.regularity < 1 && lines.includes('\\"') ? withQuoting("backslash") : doubled;
  const quoted = backslash.regularity > doubled.regularity ? backslash : doubled;
  // Without quoting, a cell that holds the separator would change its row's width, so that trial would lose.
  const character = SEPARATOR_CHARACTERS[separator];
  const holdsSeparator = (row: string[]): boolean => row.some((cell) => cell.includes(character));
  if (quoted.regularity === 1 && separator !== "none" && quoted.rows.some(holdsSeparator)) return quoted;
  const none = withQuoting("none");
  if (none.regularity < quoted.regularity || none.width !== quoted.width) return quoted;
  // Quotes that join broken lines, and swallow no whole row, are real even if the file has stray ones too.
  const [noneCounts, quotedCounts] = [none.countRows(), quoted.countRows()];
  const joinedCount = noneCounts.rowCount - quotedCounts.rowCount;
  if (joinedCount > 0 && noneCounts.raggedCount - quotedCounts.raggedCount >= joinedCount) return quoted;
  // A program that quotes wraps every cell that holds a quote. In a file without quoting, most such cells are bare.
  const cells = none.rows.flat().filter((cell) => cell.includes('"'));
  const wrapped = cells.filter((cell) => /^"([^"]|""|\\")*"$/.test(cell)).length;
  const spansLines = quoted.rows.some((row) => row.some((cell) => LINE_END.test(cell)));
  if (spansLines && quoted.regularity === 1) return quoted;
  return cells.length - wrapped > Math.max(1, wrapped) ? none : quoted;
}

/** Zero if the separator is only punctuation in a list of texts. */
function scoreAsTable({ rows, width, regularity, separator, padded }: Trial, mayBeList: boolean): number {
  const split = rows.filter((cells) => cells.length > 1);
  const hasNames = split.slice(0, 10).some((cells) => cells.filter(isUsualName).length >= 2 && cells.some(isPlainName));
  if (split.length < rows.length * (hasNames ? 0.2 : 0.6)) return 0;
  const columns = Math.min(Math.max(width, 2), 50);
  const ends = split.map((cells) => [...cells.slice(0, columns - 1), cells[cells.length - 1]]);
  const profiles = profileColumns(ends, columns);
  const isFormal = profiles.some(
    ({ kind, meanWords }) => kind !== "text" && kind !== "empty" && (kind === "date" || meanWords < 2.5),
  );
  const isSpaced = padded || split.filter((cells) => cells[cells.length - 1].startsWith(" ")).length > split.length / 2;
  const isPunctuation = separator === "comma" || separator === "semicolon";
  if (isPunctuation && !hasNames && !isFormal && (isSpaced || regularity < 0.9)) return 0;
  // "Yes, …" on every line is as regular as a label, and a few lines can be regular by chance.
  const runsOn = !isFormal && split.every((cells) => /^[\p{Ll}\d]/u.test(cells[1]));
  const couldBeProse = isSpaced || (rows.length < 10 && runsOn);
  if (isPunctuation && mayBeList && !hasNames && couldBeProse && !profiles.some(isNoProse)) return 0;
  return split.length / rows.length + regularity + Number(hasNames) + Number(isFormal) / 2 - Number(isSpaced) / 4;
}

function isNoProse({ kind, numeric, labels }: Profile): boolean {
  return numeric || kind === "date" || kind === "id" || areLabelWords(labels);
}
