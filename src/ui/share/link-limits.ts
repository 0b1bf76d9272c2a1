import { count, listOf } from "../common/format";

/** The longest link or message, in characters. The sources are in docs/sharing.md. */
const LIMITS = [
  ["Discord", 2_000],
  ["Outlook", 2_048],
  ["Telegram", 4_096],
  ["Teams", 28_000],
  ["Slack", 40_000],
] as const;

/** Where a link of this length may not arrive whole. */
export function lengthAdvice(length: number): string {
  const size = `${count(length)} characters`;
  const names = (fits: boolean): string[] =>
    LIMITS.filter(([, limit]) => length <= limit === fits).map(([name]) => name);
  if (names(false).length === 0) return `${size}: short enough for mail and chat.`;
  const cure = "attach it as a text file, or share a hosted file or a web site, whose links are short";
  if (names(true).length === 0) return `${size}: too long for mail and chat. Browsers open it, so ${cure}.`;
  return `${size}: within the limits of ${listOf(names(true))}, but too long to be safe in ${listOf(names(false))}. There, ${cure}.`;
}
