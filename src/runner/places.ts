import type { Capture } from "../desktop/desktop.js";
import type { TextCue } from "../dsl/cues.js";
import { wordsOf } from "../dsl/parts.js";
import type { WordedTarget } from "../dsl/targets.js";
import { contains, middle, onOneRow, sharedWidth } from "../screen/boxes.js";
import { findCue, type Match } from "../screen/cues/match.js";
import type { Box, Line, Word } from "../screen/types.js";
import { SIGNS, boxAround, fieldOf, isAnothers } from "./fields.js";
import type { View } from "./view.js";

/** In heights of the text. A space is narrower than this in a fixed-width font too, and the gap between menus wider. */
const WIDEST_SPACE = 0.85;
/** The same words in the same font measure the same to a pixel, which is under a tenth. */
const HEADING_SCALE = 1.15;
const TITLE_BAR_PIXELS = 32;

/** A frame and its text. */
export interface Sight extends Capture {
  lines: readonly Line[];
}

export function sightOf({ capture, look }: Pick<View, "capture" | "look">): Sight {
  return { ...capture, lines: look.lines };
}

/** Every place that a target may mean, in reading order. `earlier` is the screen before the last action. */
export function placesOf(sight: Sight, target: WordedTarget, earlier?: Sight): Box[] {
  const text = wordsOf(target);
  const matches = [...findCue(sight.lines, text)];
  if ("text" in target) return matches.map(({ box }) => box);
  if ("field" in target) return fieldsOf(sight, matches);
  const shown = "menuItem" in target && earlier ? matches.filter(isNewSince(earlier, text)) : matches;
  const inside = best(shown, ({ box }) => Number(isInTitleBar(sight, box)));
  // With `near`, the nearest is meant, though it be part of a longer text.
  const meant = target.near === undefined ? best(inside, (match) => companyOf(sight, match)) : inside;
  const boxes = meant.map(({ box }) => box);
  return target.near === undefined && boxes.length > 1 ? withoutHeadings(sight, boxes) : boxes;
}

/** A form is often headed by the words on its button. Larger text that is in no box is not what is clicked. */
function withoutHeadings(sight: Sight, boxes: Box[]): Box[] {
  const buttons = boxes.filter((box) => boxAround(sight, box));
  const isHeading = (box: Box): boolean =>
    !buttons.includes(box) && buttons.some(({ height }) => box.height >= HEADING_SCALE * height);
  return boxes.filter((box) => !isHeading(box));
}

function fieldsOf(sight: Sight, matches: readonly Match[]): Box[] {
  const fields = matches.flatMap((match) => {
    const field = isInTitleBar(sight, match.box) ? undefined : fieldOf(sight, match.box);
    return field && !isAnothers(sight, field, match.box)
      ? [{ ...field, isWhole: standsAlone(sight, match, field.sign === "label" ? field.box : undefined) }]
      : [];
  });
  // Part of a label counts only if no label is just that: "Password" is not "Confirm password".
  const hasWholeLabel = matches.some((match) => standsAlone(sight, match) && /:$/.test(match.words.at(-1)!.text));
  const meant = best(
    fields.filter(({ isWhole }) => isWhole || !hasWholeLabel),
    ({ isWhole, sign }) => (isWhole ? 0 : SIGNS.length) + SIGNS.indexOf(sign),
  );
  return [...new Set(meant.map(({ box }) => box))].map(({ x, y, width, height }) => ({ x, y, width, height }));
}

/** Of several places, those in a menu bar: a row of several labels at the top of its window. */
export function inMenuBar({ lines, windows }: Sight, places: Box[]): Box[] {
  return best(places, (place) => {
    const window = windows.findLast((each) => contains(each, middle(place)));
    const inside = lines.filter(({ box }) => window && contains(window, middle(box)));
    const top = inside.filter(({ box }) => onOneRow(box, inside[0]!.box)).flatMap(({ words }) => words);
    return Number(!(top.length > 1 && onOneRow(place, inside[0]!.box)));
  });
}

/** 0 for text that is alone, 1 beside a digit or a letter, as in "0 Entries", and 2 beside a word. */
function companyOf(sight: Sight, match: Match): number {
  if (!standsAlone(sight, match)) return 2;
  // An icon can be read as one character too, so that counts for less.
  return standsAlone(sight, match, undefined, /[\p{L}\p{N}]/u) ? 0 : 1;
}

/** Whether no other word adjoins the match. Those in `field` are the field's own. */
function standsAlone({ lines }: Sight, { words }: Match, field?: Box, wordlike = /[\p{L}\p{N}]{2}/u): boolean {
  const row = lines.flatMap((line) => (line.words.some((word) => words.includes(word)) ? line.words : []));
  const adjoins = (end: Word, other: Word | undefined): boolean =>
    other !== undefined &&
    wordlike.test(other.text) &&
    !(field && contains(field, middle(other.box))) &&
    areJoined(end, other);
  const [first, last] = [words[0]!, words.at(-1)!];
  return !adjoins(first, row[row.indexOf(first) - 1]) && !adjoins(last, row[row.indexOf(last) + 1]);
}

/** Whether only a space parts two words of a line. */
export function areJoined(a: Word, b: Word): boolean {
  return -sharedWidth(a.box, b.box) < WIDEST_SPACE * Math.max(a.box.height, b.box.height);
}

export function isInTitleBar({ windows }: Pick<Sight, "windows">, box: Box): boolean {
  const point = middle(box);
  const withBar = (window: Box): Box => ({
    ...window,
    y: window.y - TITLE_BAR_PIXELS,
    height: window.height + TITLE_BAR_PIXELS,
  });
  const top = windows.findLast((window) => contains(withBar(window), point));
  return top !== undefined && point.y < top.y;
}

function isNewSince(earlier: Sight, text: TextCue): (match: Match) => boolean {
  const old = [...findCue(earlier.lines, text)];
  return ({ box }) => !old.some((each) => Math.hypot(each.box.x - box.x, each.box.y - box.y) <= 2);
}

/** The items of the lowest rank. */
function best<Item>(items: readonly Item[], rankOf: (item: Item) => number): Item[] {
  const lowest = Math.min(...items.map(rankOf));
  return items.filter((item) => rankOf(item) === lowest);
}
