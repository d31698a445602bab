import { bounded, everywhere } from "../../base/patterns.js";
import type { Line, Word } from "../types.js";
import { lineBeside, linesAfter } from "./flow.js";

/** A pattern that spells a line end out means to go down. `\s` alone does not. */
const SPANS_LINES = /\\n|\[\^\]|\[\\s\\S\]|\[\\S\\s\]/;

interface Found {
  words: Word[];
  captured: string;
}

/** A word, and where it is in the screen's text. */
interface Span {
  word: Word;
  line: number;
  start: number;
  end: number;
}

/** A pattern is tried on the text as it is, then with each row's lines joined by spaces, then each paragraph's too. */
export function findPattern(lines: readonly Line[], cue: RegExp, inDoubt: boolean): Found[] {
  const pattern = everywhere(cue);
  const mayGoDown = cue.dotAll || SPANS_LINES.test(cue.source);
  const isBeside = (at: number): boolean => lineBeside(lines, at) !== undefined;
  const goesOn = (at: number): boolean => linesAfter(lines, at, inDoubt).includes(at + 1);
  const isJoined = (from: number, to: number): boolean =>
    from === to || (mayGoDown ? lines[from]!.window === lines[to]!.window : to === from + 1 && goesOn(from));
  const spans = spansOf(lines);

  const search = (text: string): Found[] => {
    const found: Found[] = [];
    for (let from = 0, within = text; from <= text.length;) {
      pattern.lastIndex = from;
      const match = pattern.exec(within);
      if (!match && within === text) break;
      if (!match) {
        from = within.length + 1;
        within = text;
        continue;
      }
      const inside = spans.filter(({ start, end }) => start < match.index + match[0].length && end > match.index);
      const cut = inside.findIndex(({ line }, at) => at > 0 && !isJoined(inside[at - 1]!.line, line));
      // It ran on into another piece of text, so it is tried again on its own piece alone.
      if (cut > 0) within = text.slice(0, inside[cut - 1]!.end);
      else from = match.index + Math.max(1, match[0].length);
      const touched = inside.length > 0 ? inside : spans.filter(({ end }) => end >= match.index).slice(0, 1);
      if (cut < 0 && touched.length > 0)
        found.push({ words: touched.map(({ word }) => word), captured: match[1] ?? match[0] });
    }
    return found;
  };
  const joinedWhere = (isSpace: (at: number) => boolean): string =>
    lines
      .map(({ text }, at) => text + (isSpace(at) ? " " : "\n"))
      .join("")
      .slice(0, -1);
  const texts = new Set([() => false, isBeside, goesOn].map(joinedWhere));
  return bounded(cue, () => {
    for (const text of texts) {
      const found = search(text);
      if (found.length > 0) return found;
    }
    return [];
  });
}

function spansOf(lines: readonly Line[]): Span[] {
  let lineStart = 0;
  return lines.flatMap(({ text, words }, line) => {
    let end = 0;
    const spans = words.map((word) => {
      end = text.indexOf(word.text, end) + word.text.length;
      return { word, line, start: lineStart + end - word.text.length, end: lineStart + end };
    });
    lineStart += text.length + 1;
    return spans;
  });
}
