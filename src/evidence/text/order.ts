import { onOneRow, sharedWidth } from "../../base/boxes.js";
import type { TextCue } from "../../dsl/text.js";
import type { Line } from "../types.js";
import type { Match } from "./match.js";
import { isExact } from "./structure.js";

/** One place of one of the texts. */
export interface Entry {
  /** The index of the text, or of the first that is written like it. */
  index: number;
  match: Match;
}

/**
 * Each column that has all of the texts, from the top down, with every place of each. Where no column has them all,
 * the screen is one. `found` has each text's places, and each has at least one.
 */
export function columnsOf(lines: readonly Line[], texts: readonly TextCue[], found: readonly Match[][]): Entry[][] {
  const entries = texts.flatMap((text, index): Entry[] => {
    if (firstLike(texts, index) !== index) return [];
    // "Apple pie" is not the "Apple" of a list that has both.
    const whole = found[index]!.filter((match) => isExact(lines, match, text));
    return (whole.length > 0 ? whole : found[index]!).map((match) => ({ index, match }));
  });
  entries.sort((a, b) => a.match.box.y - b.match.box.y);
  const windowOf = ({ match }: Entry): number | undefined =>
    lines.find(({ words }) => words.includes(match.words[0]!))?.window;
  const columns = entries
    .filter(({ index }) => index === 0)
    .map((first) =>
      entries.filter(
        (entry) => windowOf(entry) === windowOf(first) && sharedWidth(entry.match.box, first.match.box) > 0,
      ),
    )
    .filter((column) => texts.every((_, at) => column.some(({ index }) => index === firstLike(texts, at))));
  return columns.length > 0 ? columns : [entries];
}

/** A text may come several times in a row, as in a list that is sorted by a column with equal cells. */
export function isInOrder(column: readonly Entry[], texts: readonly TextCue[]): boolean {
  const runsOf = (indexes: number[]): string => indexes.filter((index, at) => index !== indexes[at - 1]).join();
  const isLevel = column.some(
    ({ index, match }, at) =>
      at > 0 && index !== column[at - 1]!.index && onOneRow(match.box, column[at - 1]!.match.box),
  );
  const wanted = texts.map((_, at) => firstLike(texts, at));
  const countIn = (indexes: number[], index: number): number => indexes.filter((each) => each === index).length;
  const shown = column.map(({ index }) => index);
  return (
    !isLevel &&
    runsOf(shown) === runsOf(wanted) &&
    wanted.every((index) => countIn(shown, index) >= countIn(wanted, index))
  );
}

function firstLike(texts: readonly TextCue[], index: number): number {
  return texts.findIndex((text) => String(text) === String(texts[index]));
}
