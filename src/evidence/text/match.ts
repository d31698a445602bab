import { union, type Box } from "../../base/boxes.js";
import type { Line, Word } from "../types.js";
import { lineUnder, linesAfter } from "./flow.js";
import { findPattern } from "./pattern.js";
import { isDrawnAs } from "./stems.js";
import { tokenize } from "./tokens.js";
import { isWhole, tokensOf, type Placed } from "./whole.js";

/** One place where a cue is on the screen. */
export interface Match {
  box: Box;
  words: Word[];
  /** For a RegExp: its first group, or all that it matched. */
  captured?: string;
}

/** Every place where the cue is, in reading order. `inDoubt`: also where lines only may be one paragraph. */
export function* findCue(lines: readonly Line[], cue: string | RegExp, inDoubt = false): Generator<Match, undefined> {
  if (typeof cue === "string") {
    for (const tokens of findSpaced(lines, cue, inDoubt)) {
      yield { box: boxOf(tokens), words: [...new Set(tokens.map(({ word }) => word))] };
    }
    return;
  }
  for (const found of findPattern(lines, cue, inDoubt)) {
    yield { ...found, box: found.words.map((word) => word.box).reduce(union) };
  }
}

/** Whether the cue is in a text that did not come from the screen, such as a title. */
export function isInText(text: string, cue: string | RegExp): boolean {
  const box = { x: 0, y: 0, width: 1, height: 1 };
  const words = text.split(/\s+/).map((word) => ({ text: word, box, confidence: 100 }));
  return !findCue([{ text, box, words }], cue).next().done;
}

/** Two labels can be read as one word, as in "Yes|No". Each then gets its own share of that word's box. */
function boxOf(tokens: Placed[]): Box {
  const { x, y, width, height } = tokens.map(({ word }) => word.box).reduce(union);
  const first = tokens[0]!;
  const last = tokens.at(-1)!;
  const [before, after] = [first.before * first.word.box.width, last.after * last.word.box.width].map(Math.round);
  return { x: x + before!, y, width: Math.max(1, width - before! - after!), height };
}

/** A space between a letter and a digit. OCR often drops it, and "2 kB" says the same as "2kB". */
const SEAM = /(?<=\p{L}) +(?=\p{Nd})|(?<=\p{Nd}) +(?=\p{L})/u;
/** Each seam doubles the spellings to try. An id with more is matched as it is written. */
const MOST_SEAMS = 4;
/** Some fonts draw an "x" between two numbers as "×". A number that starts with "0x" is hexadecimal. */
const TIMES = /(?<=\d ?)(?<!(?<![\d.,])0)x(?= ?\d)/gu;

function findSpaced(lines: readonly Line[], cue: string, inDoubt: boolean): Iterable<Placed[]> {
  const spellings = [...new Set([cue, cue.replaceAll(TIMES, "×")].flatMap(spacingsOf))];
  if (spellings.length === 1) return findText(lines, cue, inDoubt);
  const order = lines.flatMap(({ words }) => words);
  const all = spellings.flatMap((each) => [...findText(lines, each, inDoubt)]);
  const found = new Map(all.map((tokens) => [tokens[0]!.word, tokens]));
  return [...found].sort(([a], [b]) => order.indexOf(a) - order.indexOf(b)).map(([, tokens]) => tokens);
}

function spacingsOf(cue: string): string[] {
  const [first = "", ...rest] = cue.split(SEAM);
  if (rest.length > MOST_SEAMS) return [cue];
  return rest.reduce((all, part) => all.flatMap((start) => [start + part, `${start} ${part}`]), [first]);
}

function* findText(lines: readonly Line[], cue: string, inDoubt: boolean): Generator<Placed[]> {
  const cueLines = cue.split("\n").map(tokenize);
  const wanted = cueLines.flat();
  if (wanted.length === 0) return;
  // A line end in the cue asks for the line below, whatever that is.
  const breaks = cueLines.map(([first]) => first);

  // A run of signs, such as "..", is one thing on the screen.
  const mayGoOn = /[\p{L}\p{N}\s]/u.test(cue.trim());

  const isSame = (token: Placed, at: number): boolean =>
    token.text === wanted[at]!.text || isDrawnAs(token, wanted[at]!, cue);

  const follow = (line: number, start: number, done: number): Placed[] | undefined => {
    const row = tokensOf(lines[line]!);
    const here = row.slice(start, start + wanted.length - done);
    if (here.length === 0 || here.some((token, at) => !isSame(token, done + at))) return undefined;
    const count = done + here.length;
    if (count === wanted.length) return isWhole(row, start + here.length - 1, "end", wanted.at(-2)) ? here : undefined;
    if (!mayGoOn) return undefined;
    const below = breaks.includes(wanted[count]) ? lineUnder(lines, line) : undefined;
    for (const next of [...linesAfter(lines, line, inDoubt), below]) {
      const rest = next === undefined ? undefined : follow(next, 0, count);
      if (rest) return [...here, ...rest];
    }
    return undefined;
  };

  for (const [line, row] of lines.map(tokensOf).entries()) {
    for (const [start, token] of row.entries()) {
      if (!isSame(token, 0) || !isWhole(row, start, "start", wanted[1])) continue;
      const found = follow(line, start, 0);
      if (found) yield found;
    }
  }
}
