export function countOf(count: number, noun: string): string {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

export function shorten(text: string, length: number): string {
  return text.length > length ? `${text.slice(0, length - 1).replace(/[\ud800-\udbff]$/, "")}…` : text;
}

/** The user's words, made fit for a one-line message. */
export function quote(text: string): string {
  return JSON.stringify(shorten(text, 60));
}

export function quoteList(texts: string[], most = 8): string {
  const shown = texts.slice(0, most).map(quote).join(", ");
  return texts.length > most ? `${shown} and ${texts.length - most} more` : shown;
}
