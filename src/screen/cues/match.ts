import { union } from "../boxes.js";
import type { Box, Line, Word } from "../types.js";
import { lineBelow, lineBeside } from "./flow.js";
import { isWord, type Token, tokenize } from "./tokens.js";

/** One place where a cue is on the screen. */
export interface Match {
  box: Box;
  words: Word[];
}

type Placed = Token & { word: Word };

const tokensByWord = new WeakMap<Word, Placed[]>();

function tokensOf(word: Word): Placed[] {
  const tokens = tokensByWord.get(word) ?? tokenize(word.text).map((token) => ({ ...token, word }));
  tokensByWord.set(word, tokens);
  return tokens;
}

/** Every place where the cue is, in reading order. */
export function* findCue(lines: readonly Line[], cue: string | RegExp): Generator<Match, undefined> {
  for (const words of typeof cue === "string" ? findSpaced(lines, cue) : findPattern(lines, cue)) {
    yield { box: words.map((word) => word.box).reduce(union), words };
  }
}

/** A space between a letter and a digit. OCR often drops it, and "2 kB" says the same as "2kB". */
const SEAM = /(?<=\p{L}) +(?=\p{Nd})|(?<=\p{Nd}) +(?=\p{L})/u;
/** Each seam doubles the spellings to try. An id with more is matched as it is written. */
const MOST_SEAMS = 4;

function findSpaced(lines: readonly Line[], cue: string): Iterable<Word[]> {
  const [first = "", ...rest] = cue.split(SEAM);
  if (rest.length === 0 || rest.length > MOST_SEAMS) return findText(lines, cue);
  const spellings = rest.reduce((all, part) => all.flatMap((start) => [start + part, `${start} ${part}`]), [first]);
  const order = lines.flatMap(({ words }) => words);
  const found = new Map(spellings.flatMap((each) => [...findText(lines, each)]).map((words) => [words[0]!, words]));
  return [...found.values()].sort((a, b) => order.indexOf(a[0]!) - order.indexOf(b[0]!));
}

function* findText(lines: readonly Line[], cue: string): Generator<Word[]> {
  const wanted = tokenize(cue);
  if (wanted.length === 0) return;
  const tokens = lines.map((line) => line.words.flatMap(tokensOf));

  const follow = (line: number, start: number, done: number): Placed[] | undefined => {
    const here = tokens[line]!.slice(start, start + wanted.length - done);
    if (here.length === 0 || here.some((token, at) => token.text !== wanted[done + at]!.text)) return undefined;
    if (done + here.length === wanted.length) {
      const [joint, next] = tokens[line]!.slice(start + here.length);
      return isWord(wanted.at(-1)) && joins(joint, next, next, wanted.at(-2)) ? undefined : here;
    }
    for (const next of [lineBeside(lines, line), lineBelow(lines, line)]) {
      const rest = next === undefined ? undefined : follow(next, 0, done + here.length);
      if (rest) return [...here, ...rest];
    }
    return undefined;
  };

  for (const [line, row] of tokens.entries()) {
    for (const [start, token] of row.entries()) {
      if (token.text !== wanted[0]!.text) continue;
      if (isWord(token) && joins(row[start - 1], token, row[start - 2], wanted[1])) continue;
      const found = follow(line, start, 0);
      if (found) yield [...new Set(found.map(({ word }) => word))];
    }
  }
}

/**
 * Whether the sign at a match's edge ties it to the word outside. A hyphen does: "non-empty" is not "empty".
 * A dot does when the cue has one there too: "notes" is in "notes.txt", but "notes.txt" is not in "notes.txt.bak".
 */
function joins(joint?: Token, afterJoint?: Token, outside?: Token, inside?: Token): boolean {
  if (!joint?.glued || !afterJoint?.glued || !isWord(outside)) return false;
  return joint.text === "-" || (joint.text === "." && inside?.text === ".");
}

/** A pattern is tried on the text as it is, and then with each row's lines joined by spaces. */
function* findPattern(lines: readonly Line[], cue: RegExp): Generator<Word[]> {
  const pattern = new RegExp(cue.source, `${cue.flags.replace(/[gy]/g, "")}g`);
  const asLines = lines.map((line) => line.text).join("\n");
  const asRows = lines.map((line, at) => line.text + (lineBeside(lines, at) === undefined ? "\n" : " ")).join("");
  const text = asLines.search(pattern) >= 0 ? asLines : asRows.slice(0, -1);

  let lineStart = 0;
  const spans = lines.flatMap((line) => {
    let end = 0;
    const words = line.words.map((word) => {
      end = line.text.indexOf(word.text, end) + word.text.length;
      return { word, start: lineStart + end - word.text.length, end: lineStart + end };
    });
    lineStart += line.text.length + 1;
    return words;
  });
  for (const { 0: found, index } of text.matchAll(pattern)) {
    const inside = spans.filter(({ start, end }) => start < index + found.length && end > index);
    const touched = inside.length > 0 ? inside : spans.filter(({ end }) => end >= index).slice(0, 1);
    if (touched.length > 0) yield touched.map(({ word }) => word);
  }
}
