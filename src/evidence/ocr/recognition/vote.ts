import { tokenize } from "../../text/tokens.js";
import type { Word } from "../../types.js";
import { confidenceOf } from "./words.js";

/** Added to a reading's confidence, so that one with none at all still counts for something. */
const BALLOT = 20;
/** A model that lacks a letter reads "reçu" as "recu", with hardly less confidence than one that has it. */
const ACCENT = 8;

export interface VoteResult {
  words: Word[];
  unanimous: boolean;
}

/**
 * Settles several readings of one line. The line is cut wherever all of them start a word, and each piece goes to
 * the text with the most confidence behind it. What is being looked for plays no part.
 */
export function vote(readings: readonly Word[][]): VoteResult {
  const voters = readings.filter((words) => words.length > 0);
  if (voters.length === 0) return { words: [], unanimous: true };
  const isCut = (x: number): boolean =>
    voters.every((words) => words.some(({ box }) => box.x === x) && words.some(({ box }) => box.x < x));
  const cuts = [-Infinity, ...voters[0]!.map(({ box }) => box.x).filter(isCut)];
  const pieces = [...new Set(cuts)].map((start) => {
    const end = Math.min(...cuts.filter((x) => x > start));
    const ballots = voters.map((words) => words.filter(({ box }) => box.x >= start && box.x < end));
    const parties = new Map<string, Word[][]>();
    for (const words of ballots) parties.set(spelling(words), [...(parties.get(spelling(words)) ?? []), words]);
    const [winners] = [...parties.values()].sort((a, b) => support(b) - support(a));
    return { words: winners!.reduce((a, b) => (weight(b) > weight(a) ? b : a)), unanimous: parties.size === 1 };
  });
  return { words: pieces.flatMap(({ words }) => words), unanimous: pieces.every(({ unanimous }) => unanimous) };
}

function spelling(words: readonly Word[]): string {
  return words.flatMap(({ text }) => tokenize(text).map((token) => token.text)).join(" ");
}

function weight(words: readonly Word[]): number {
  const accented = words.some(({ text }) => /\p{sc=Latin}\p{M}/u.test(text.normalize("NFD")));
  return BALLOT + (accented ? ACCENT : 0) + confidenceOf(words);
}

function support(party: readonly Word[][]): number {
  return party.reduce((sum, words) => sum + weight(words), 0);
}
