import { contains, grown, isEmpty, middle, union, type Box } from "../../base/boxes.js";
import type { Scene } from "../observation.js";
import { cropOf } from "../ocr/recognition/crop.js";
import { inkOf } from "../ocr/recognition/ink.js";
import { marksOf } from "../ocr/recognition/print.js";
import { colourAt, contrast, pixelsOf } from "../pixels.js";
import { likeness, squeeze } from "../text/likeness.js";
import type { Frame, Word } from "../types.js";

/** A word that was read with this much confidence is seldom wrong by more than a letter. */
const LEGIBLE = 80;
/** Keeps a field's rounded corners and focus ring out of its ink. */
const INSET = 3;
/** Enough ink that dots which nearly touch come apart. */
const SOLID = 150;
/** Text that takes up this much of its field may have scrolled. */
const FULL_SHARE = 0.6;
const ALIKE = 0.8;
/** Of 255. The middle of a dot differs from its ground by more, even in a disabled field. */
const FILLED = 60;
/** A field of one line is no taller, even at twice the usual scale. */
const TALLEST_LINE = 100;

/** What a field shows. */
export interface Content {
  box: Box;
  words: Word[];
  /** Its letters, dots and icons, from the field's corner, less the caret. */
  marks: Box[];
}

export type Holding = "holds" | "lacks" | "unknown";

export interface Signs {
  /** Some pixel of the field has changed since it was clicked, as a caret or a selection makes one. */
  hasStirred: boolean;
  /** The reader saw the text there, or likely did. */
  isSeen: boolean;
}

export function contentOf({ frame, lines }: Pick<Scene, "frame" | "lines">, box: Box): Content {
  const words = lines.flatMap((line) => line.words).filter((word) => contains(box, middle(word.box)));
  const inside = {
    x: box.x + INSET,
    y: box.y + INSET,
    width: Math.max(1, box.width - 2 * INSET),
    height: Math.max(1, box.height - 2 * INSET),
  };
  const all = marksOf(inkOf(cropOf({ ...frame, pixels: pixelsOf(frame) }, inside, 1)), SOLID);
  const tallest = Math.max(0, ...all.map(({ height }) => height));
  const isCaret = ({ width, height }: Box): boolean => width <= 2 && height === tallest && height >= 12;
  return { box, words, marks: all.filter((mark) => !isCaret(mark)) };
}

/** Whether a field holds the text. It may mask it, format it, complete it or scroll it. */
export function holdingOf(typed: string, now: Content, was: Content, { hasStirred, isSeen }: Signs): Holding {
  const read = textOf(now);
  const hasChanged = layoutOf(now) !== layoutOf(was) && (read !== textOf(was) || !isLegible(now));
  // What is left may be its hint.
  if (typed === "") return hasChanged || now.words.length === 0 ? "holds" : hasStirred ? "unknown" : "lacks";
  const isNumber = /^[-+]?[\d.,]*\d$/.test(typed);
  // An old value that has the text in it is not that text. A number may have its unit.
  const hasMore = !isNumber && lettersOf(read).length > lettersOf(typed).length + 2;
  if (isSeen && (hasChanged || !hasMore)) return "holds";
  if (isNumber ? holdsNumber(typed, read) : holdsText(typed, now, hasChanged)) return "holds";

  const dots = isLegible(now) ? 0 : dotsIn(now.marks);
  const length = [...typed].length;
  if (dots === length || (hasChanged && dots >= Math.min(length, 4))) return "holds";
  const isForeign = /[^\p{sc=Latin}\p{sc=Common}]|\p{So}/u.test(typed);
  if (now.marks.length === 0 || (isLegible(now) && !(isForeign && hasChanged))) return "lacks";
  return hasChanged || (hasStirred && dots < 4) ? "unknown" : "lacks";
}

/** Whether a field of one line starts with a row of filled dots, as one that masks its text does. */
export function showsDots(frame: Frame, box: Box): boolean {
  if (isEmpty(grown(box, -INSET)) || box.height > TALLEST_LINE) return false;
  const around = { ...grown(box, INSET), y: box.y, height: box.height };
  const marks = contentOf({ frame, lines: [] }, around).marks.filter(({ height }) => height < box.height - 2 * INSET);
  const isFilled = (mark: Box): boolean => {
    const { x, y } = middle({ ...mark, x: around.x + INSET + mark.x, y: around.y + INSET + mark.y });
    const ground = colourAt(frame, x, around.y + INSET + mark.y - 2);
    return mark.width >= 3 && isSolid(frame, { x, y }, mark, ground);
  };
  const dots = dotsIn(marks.filter(isFilled));
  return dots > 0 && marks.length - dots <= Math.min(dots - 1, 4);
}

/** A dot is ink all across its middle, both ways. A round letter has a hole. */
function isSolid(frame: Frame, { x, y }: { x: number; y: number }, { width }: Box, ground: number): boolean {
  const reach = Math.floor((width - 2) / 3);
  const offsets = Array.from({ length: 2 * reach + 1 }, (_, at) => at - reach);
  return offsets.every((off) =>
    [colourAt(frame, x + off, y), colourAt(frame, x, y + off)].every((colour) => contrast(colour, ground) > FILLED),
  );
}

function holdsNumber(typed: string, read: string): boolean {
  const valuesOf = (text: string): number[] =>
    [text.replaceAll(",", ""), text.replaceAll(".", "").replace(",", ".")].map(Number);
  const shown = read.match(/-?\d(?:[\d.,]*\d)?/g) ?? [];
  const wanted = Number(/,\d{3}\b/.test(typed) ? typed.replaceAll(",", "") : typed.replace(",", "."));
  // A mask spreads plain digits out, as in a telephone number.
  const isSpread = /^\d{4,}$/.test(typed) && read.replaceAll(/\D/g, "") === typed;
  return isSpread || shown.some((number) => valuesOf(number).includes(wanted));
}

function holdsText(typed: string, now: Content, hasChanged: boolean): boolean {
  const [wanted, read] = [typed, textOf(now)].map(lettersOf) as [string, string];
  if (wanted === "" || read === "") return false;
  if (read === wanted) return true;
  if (!hasChanged) return false;
  // No field swaps one letter for another, but the reader may.
  if (read.length >= wanted.length) return likeness(wanted, read) >= ALIKE;
  const { width, height } = now.words.map(({ box }) => box).reduce(union);
  const isFull =
    width >= FULL_SHARE * now.box.width && (now.box.height < 3 * height || height >= FULL_SHARE * now.box.height);
  return isFull && likeness(read, wanted) >= ALIKE;
}

/** The most marks that are of one size and on one level, if they are most of the marks. */
function dotsIn(marks: readonly Box[]): number {
  const areAlike = (a: Box, b: Box): boolean =>
    (["y", "width", "height"] as const).every((side) => Math.abs(a[side] - b[side]) <= 1);
  const round = marks.filter(({ width, height }) => Math.max(width, height) <= 1.7 * Math.min(width, height));
  const most = Math.max(0, ...round.slice(0, 12).map((mark) => round.filter((other) => areAlike(mark, other)).length));
  // The others are icons, such as the eye that shows the text.
  return marks.length - most <= Math.max(6, most) ? most : 0;
}

/** A row of dots is read as a row of one or two letters, and an icon as one. */
function isLegible({ words }: Content): boolean {
  const telling = words.filter(({ text }) => !/^\D$|(.)\1{2}/u.test(text) || /^[\d.,]+$/.test(text));
  return (
    telling.some(({ text }) => /[\p{L}\d]/u.test(text)) && telling.every(({ confidence }) => confidence >= LEGIBLE)
  );
}

function textOf({ words }: Content): string {
  return words.map(({ text }) => text).join(" ");
}

function layoutOf({ marks }: Content): string {
  return marks.map(({ x, y, width, height }) => [x, y, width, height]).join(" ");
}

function lettersOf(text: string): string {
  return squeeze(text).replaceAll(/[^\p{L}\p{N}]/gu, "");
}
