import { sharedWidth } from "../../base/boxes.js";
import type { Line, Word } from "../types.js";
import { isWord, tokenize, type Token } from "./tokens.js";

/** A token of a line. */
export interface Placed extends Token {
  word: Word;
  /** No more than a space parts it from the token before: no wider gap, and no line of a table. */
  isClose: boolean;
  /** The shares of its word that other words take up, before it and after it. Punctuation alone counts for none. */
  before: number;
  after: number;
}

type InWord = Omit<Placed, "word" | "isClose">;

/** A screen full of text has a tenth as many words. */
const MOST_WORDS = 10_000;

const known = new WeakMap<Line, Placed[]>();
const knownWords = new Map<string, InWord[]>();

export function tokensOf(line: Line): Placed[] {
  const tokens = known.get(line) ?? line.words.flatMap((word, at) => tokensIn(word, isClose(line, at)));
  known.set(line, tokens);
  return tokens;
}

function tokensIn(word: Word, isWordClose: boolean): Placed[] {
  if (knownWords.size >= MOST_WORDS) knownWords.clear();
  const tokens = knownWords.get(word.text) ?? withShares(tokenize(word.text));
  knownWords.set(word.text, tokens);
  return tokens.map(({ text, glued, before, after }, at) => {
    return { text, glued, before, after, word, isClose: at > 0 || isWordClose };
  });
}

function withShares(tokens: Token[]): InWord[] {
  const spanOf = (some: Token[]): number => some.reduce((sum, { text }) => sum + widthOf(text), 0);
  const shareOf = (some: Token[]): number => (some.some(isWord) ? spanOf(some) / spanOf(tokens) : 0);
  return tokens.map((token, at) => ({
    ...token,
    before: shareOf(tokens.slice(0, at)),
    after: shareOf(tokens.slice(at + 1)),
  }));
}

/** In letters of an ordinary width. */
function widthOf(text: string): number {
  return text.length - 0.55 * (text.match(/[.,:;!'|()ijl]/g)?.length ?? 0);
}

function isClose({ words, cells }: Line, at: number): boolean {
  const before = words[at - 1];
  const { box } = words[at]!;
  return before !== undefined && !cells?.includes(at) && -sharedWidth(before.box, box) < box.height;
}

/** Whether a match may start, or end, at this token without cutting a word or a number. `inside` is the cue's next. */
export function isWhole(row: readonly Placed[], at: number, edge: "start" | "end", inside?: Token): boolean {
  const way = edge === "start" ? -1 : 1;
  const token = row[at]!;
  const joint = row[at + way];
  const outside = row[at + 2 * way];
  if (edge === "start" ? continuesNumber(row, at) : continuesNumber(row, at + 1)) return false;
  if (edge === "start" ? hasSign(row, at) : hasLastSign(row, at)) return false;
  if (!isWord(token) || !isWord(outside) || !joint?.glued || !(edge === "start" ? token : outside!).glued) return true;
  // "non-empty" is not "empty". "notes" is in "notes.txt", but "notes.txt" is not in "notes.txt.bak".
  if (joint.text === "-" || (joint.text === "." && inside?.text === ".")) return false;
  return !(joint.text === "/" && isNumber(token) && isNumber(outside));
}

function isNumber(token: Token | undefined): boolean {
  return token !== undefined && /^-?[\d.,]*\d$/.test(token.text);
}

/** It is the "250" of "1 250". A lone 1 is often read as a letter. */
function continuesNumber(row: readonly Placed[], at: number): boolean {
  const before = row[at - 1];
  const token = row[at];
  if (!before || !token?.isClose) return false;
  return /^-?\p{Sc}?(?:\d{1,3}|l)$/u.test(before.text) && /^\d{3}(?:[.,]\d+)?$/.test(token.text);
}

/** It is the "5" of "- 5" or "- $5". After a word, as in "Total - 5", a dash only parts the two. */
function hasSign(row: readonly Placed[], at: number): boolean {
  const isCurrency = (token?: Token): boolean => /^\p{Sc}$/u.test(token?.text ?? "");
  if (!/^[\d.]/.test(row[isCurrency(row[at]) ? at + 1 : at]?.text ?? "")) return false;
  const start = isCurrency(row[at - 1]) ? at - 1 : at;
  const sign = row[start - 1];
  if (sign?.text !== "-" || !row[start]!.isClose) return false;
  const before = row[start - 2];
  return !sign.isClose || !(isWord(before) || /^[)\]"']$/.test(before!.text));
}

/** It is the "86.00" of "86.00-", as accounts write a debit. */
function hasLastSign(row: readonly Placed[], at: number): boolean {
  const sign = row[at + 1];
  return isNumber(row[at]) && sign?.text === "-" && sign.glued && !row[at + 2]?.glued;
}
