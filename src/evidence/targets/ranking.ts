import { contains, middle, type Box } from "../../base/boxes.js";
import type { Scene } from "../observation.js";
import type { Match } from "../text/match.js";
import { areJoined } from "../text/structure.js";
import type { Word } from "../types.js";

/** Whether no other word adjoins the match. Those in `field` are the field's own. */
export function standsAlone({ lines }: Scene, { words }: Match, field?: Box, wordlike = /[\p{L}\p{N}]{2}/u): boolean {
  const row = lines.flatMap((line) => (line.words.some((word) => words.includes(word)) ? line.words : []));
  const adjoins = (end: Word, other: Word | undefined): boolean =>
    other !== undefined &&
    wordlike.test(other.text) &&
    !(field && contains(field, middle(other.box))) &&
    areJoined(end, other);
  const first = words[0]!;
  const last = words.at(-1)!;
  return !adjoins(first, row[row.indexOf(first) - 1]) && !adjoins(last, row[row.indexOf(last) + 1]);
}

/** The items of the lowest rank. */
export function best<Item>(items: readonly Item[], rankOf: (item: Item) => number): Item[] {
  const lowest = Math.min(...items.map(rankOf));
  return items.filter((item) => rankOf(item) === lowest);
}
