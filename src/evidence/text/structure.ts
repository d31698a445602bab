import { areaOf, bottom, onOneRow, right, sharedArea, sharedHeight, sharedWidth, type Box } from "../../base/boxes.js";
import { hasMatch } from "../../base/patterns.js";
import type { TextCue } from "../../dsl/text.js";
import type { Line, Word } from "../types.js";
import { lineUnder } from "./flow.js";
import { squeeze } from "./likeness.js";
import { findCue, type Match } from "./match.js";

/** In heights of the text. A space is narrower than this in a fixed-width font too, and the gap between menus wider. */
const WIDEST_SPACE = 0.85;
/** In heights of the text: a value is no further under its label. */
const STACKED_GAP = 1.5;
/** A lone letter or sign that is read with less confidence may be an icon. */
const LEGIBLE = 85;

/** The line that a place is in. One that only the second look found is in none. */
function lineAt(lines: readonly Line[], place: Box): Line | undefined {
  return lines.find(({ words }) =>
    words.some(({ box }) => 2 * sharedArea(box, place) > Math.min(box.width, place.width) * box.height),
  );
}

/** The words to one side of a place, on its row and in its pane, from the nearest on. */
export function wordsBeside(lines: readonly Line[], place: Box, side: "left" | "right"): Word[] {
  const window = lineAt(lines, place)?.window;
  const row = lines.filter(
    (line) => sharedHeight(line.box, place) > 0 && (window === undefined || line.window === window),
  );
  const isBeyond = (box: Box): boolean =>
    side === "left" ? box.x + box.width / 2 < place.x : box.x + box.width / 2 > right(place);
  const walls = row.filter(({ apart }) => apart).map(({ box }) => box.x);
  const isWalledOff = (box: Box): boolean =>
    walls.some((x) => (side === "left" ? box.x < x && x <= place.x + 2 : place.x + 2 < x && x <= box.x));
  const words = row
    .flatMap((line) => line.words)
    .filter(({ box }) => isBeyond(box) && sharedHeight(box, place) > 0 && !isWalledOff(box));
  return words.sort((a, b) => (side === "left" ? b.box.x - a.box.x : a.box.x - b.box.x));
}

/** Whether a match is a whole label, cell or line. A colon after it is no part of a label. */
export function isExact(lines: readonly Line[], { words }: Match, cue: TextCue): boolean {
  const read = words
    .map(({ text }) => text)
    .join(" ")
    .replace(/\s*:$/, "");
  if (!isAllOf(read, cue) && !isAllOf(`${read}:`, cue)) return false;
  const ends = { left: words[0]!.box, right: words.at(-1)!.box };
  const isAdjoined = (side: "left" | "right"): boolean => {
    const [next] = wordsBeside(lines, ends[side], side);
    if (!next || !onOneRow(next.box, ends[side]) || !isTelling(next) || (side === "right" && next.text === ":"))
      return false;
    const line = lineAt(lines, next.box)!;
    const isInNextCell = line.cells?.includes(line.words.indexOf(next) + Number(side === "left"));
    return !isInNextCell && areJoined(next, { box: ends[side] });
  };
  return !isAdjoined("left") && !isAdjoined("right") && !isPartOfParagraph(lines, ends.left, ends.right);
}

function isTelling({ text, confidence }: Word): boolean {
  return /[\p{L}\p{N}]{2}/u.test(text) || (confidence >= LEGIBLE && /^[\p{L}\p{N}\p{Sc}%+*/×÷=−-]/u.test(text));
}

/** Whether the cue is all of a text. */
export function isAllOf(text: string, cue: TextCue): boolean {
  if (typeof cue !== "string") return hasMatch(text, new RegExp(`^(?:${cue.source})$`, cue.flags.replace("m", "")));
  return squeeze(text) === squeeze(cue);
}

/** A line of a paragraph is not whole. Only a line that goes on in lower case is surely one, and no item of a list. */
function isPartOfParagraph(lines: readonly Line[], start: Box, end: Box): boolean {
  const wraps = (at: number): Line | undefined => {
    const below =
      lines[at]!.ends === undefined && lines[at]!.words.length > 2 ? lines[lineUnder(lines, at) ?? -1] : undefined;
    return below && /^\p{Ll}/u.test(below.text) ? below : undefined;
  };
  const [first, last] = [start, end].map((box) => lineAt(lines, box));
  return lines.some((line, at) => (line === last && wraps(at)) || (first && wraps(at) === first));
}

/** Whether a match is on the row of some place of `anchor`, or right under or over one, and is not another label's. */
export function isNear(lines: readonly Line[], { box }: Match, anchor: TextCue): boolean {
  return [...findCue(lines, anchor)].some((near) => {
    if (sharedArea(near.box, box) > Math.min(areaOf(near.box), areaOf(box)) / 2) return false;
    const hasColon = near.words.at(-1)!.text.endsWith(":");
    if (sharedHeight(near.box, box) <= 0) return isStacked(lines, near.box, box) && (near.box.y < box.y || !hasColon);
    const side = near.box.x < box.x ? "left" : "right";
    const beside = wordsBeside(lines, box, side);
    const at = beside.findIndex((word) => near.words.includes(word));
    const between = beside.slice(0, at).map(({ text }) => text);
    return at >= 0 && !(side === "right" && hasColon) && !hasOwnLabel(side === "left" ? between.reverse() : between);
  });
}

/** In "Subtotal 5 Tax 3" and "Owner: Ada Status: Open", the words between a label and a later value hold a label. */
function hasOwnLabel(between: readonly string[]): boolean {
  return between.some(
    (text, at) =>
      (text.length > 1 && text.endsWith(":")) || (/^\p{L}{2}/u.test(text) && /\d/.test(between[at - 1] ?? "")),
  );
}

function isStacked(lines: readonly Line[], anchor: Box, place: Box): boolean {
  const [upper, lower] = [anchor, place].sort((a, b) => a.y - b.y) as [Box, Box];
  const gap = lower.y - bottom(upper);
  const [own, other] = [place, anchor].map((box) => lineAt(lines, box));
  if (own && other && own.window !== other.window) return false;
  if (sharedWidth(anchor, place) <= 0 || gap > STACKED_GAP * Math.max(anchor.height, place.height)) return false;
  // It may have a label of its own: before it on its row, or over it where the anchor is under it.
  const [before] = wordsBeside(lines, place, "left");
  if (before && isTelling(before) && place.x - right(before.box) < 2 * place.height) return false;
  const isOver = ({ box }: Line): boolean =>
    sharedWidth(box, place) > 0 && bottom(box) <= place.y && place.y - bottom(box) <= gap;
  return upper === anchor || !lines.some(isOver);
}

/** The row that has these texts from left to right, with `match` as the one at `index`. Gives the box of each. */
export function rowAround(
  lines: readonly Line[],
  texts: readonly TextCue[],
  index: number,
  match: Match,
): Box[] | undefined {
  const row = [match.box];
  for (const side of ["left", "right"] as const) {
    let last = match.box;
    for (const text of side === "left" ? texts.slice(0, index).reverse() : texts.slice(index + 1)) {
      const beside = wordsBeside(lines, last, side).filter(({ box }) => sharedHeight(box, match.box) > 0);
      const [next] = [...findCue(lines, text)]
        .filter(({ words }) => words.every((word) => beside.includes(word)))
        .sort((a, b) => beside.indexOf(a.words[0]!) - beside.indexOf(b.words[0]!));
      if (!next) return undefined;
      last = next.box;
      row.push(last);
    }
  }
  return row.sort((a, b) => a.x - b.x);
}

/** All the words of a place's row. */
export function rowText(lines: readonly Line[], { box, words }: Match): string {
  const all = [...wordsBeside(lines, box, "left").reverse(), ...words, ...wordsBeside(lines, box, "right")];
  return all.map(({ text }) => text).join(" ");
}

/** Whether only a space parts two words of a line. */
export function areJoined(a: { box: Box }, b: { box: Box }): boolean {
  return -sharedWidth(a.box, b.box) < WIDEST_SPACE * Math.max(a.box.height, b.box.height);
}
