import { decodeHTMLStrict } from "entities/decode";

const LINE_BREAK = /<\/?(?:br|BR|p|P) ?\/?>|\\n/g;
const ENTITY = /&#?\w{1,32};/g;

/** Turns line-break markup into as many spaces, which moves no offset. */
export function blankLineBreaks(text: string): string {
  // Few texts have any, and looking is far quicker than replacing nothing.
  if (!text.includes("<") && !text.includes("\\")) return text;
  return text.replace(LINE_BREAK, (markup) => " ".repeat(markup.length));
}

export interface Decoded {
  text: string;
  /** For each code unit of `text`, the span of the source that it came from. */
  starts: number[];
  ends: number[];
}

export function decodeEntities(source: string): Decoded {
  const starts: number[] = [];
  const ends: number[] = [];
  let done = 0;
  function copyUpTo(end: number): void {
    for (; done < end; done++) {
      starts.push(done);
      ends.push(done + 1);
    }
  }
  const text = source.replace(ENTITY, (entity, start: number) => {
    const decoded = decodeHTMLStrict(entity);
    if (decoded === entity) return entity;
    copyUpTo(start);
    done += entity.length;
    for (let i = 0; i < decoded.length; i++) {
      starts.push(start);
      ends.push(done);
    }
    return decoded;
  });
  copyUpTo(source.length);
  return { text, starts, ends };
}
