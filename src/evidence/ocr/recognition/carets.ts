import { bottom, right, type Box } from "../../../base/boxes.js";
import { INKED, coverOf, erase, inkAt, inked, spansOf, type Ink } from "./ink.js";
import { marksOf, printOf, type Print } from "./print.js";

/** Erases a caret, and the side of a field. Undefined when no ink is left. */
export function withoutCarets(ink: Ink): Print | undefined {
  for (const bar of passingBars(ink)) erase(ink, bar);
  let print = printOf(ink);
  // Twice for clear ones, since the side of a field can be taller still.
  for (const find of [clearCarets, clearCarets, endCarets, innerCarets]) {
    const bars = print ? find(print).filter((bar) => !hasHook(ink, bar)) : [];
    for (const bar of bars) erase(ink, bar);
    if (bars.length > 0) print = printOf(ink);
  }
  return print;
}

/** Of the pixels that are to be erased, those that would cut a caret down to the size of an "l" are left out. */
export function sparingCarets(ink: Ink, pixels: readonly number[]): number[] {
  const all = new Set(pixels);
  const isPartOfBar = (at: number): boolean => {
    const x = at % ink.width;
    const y = Math.floor(at / ink.width);
    const bar = spansOf(ink.height, (row) => inked(ink, x, row)).find(({ start, end }) => start <= y && y < end);
    if (!bar || bar.end - bar.start < 0.75 * ink.height) return false;
    const left = spansOf(bar.end, (row) => row >= bar.start && !all.has(row * ink.width + x));
    return left.some(({ start, end }) => end - start >= 0.5 * ink.height);
  };
  return pixels.filter((at) => !isPartOfBar(at));
}

/** Many fonts draw a "J" as a bar that goes under the baseline and turns left. An underscore would be longer. */
function hasHook(ink: Ink, { x }: Box): boolean {
  const stem = spansOf(ink.height, (y) => inked(ink, x, y)).at(-1);
  if (!stem) return false;
  const height = stem.end - stem.start;
  const isInked = (left: number, y: number, rows: number): boolean =>
    coverOf(ink, { x: x - left, y, width: 1, height: rows }, INKED / 2) > 0;
  let length = 0;
  while (isInked(length + 1, stem.end - 1, 3)) length++;
  // The first column may be the stem's own soft edge, and the second the letter before it.
  const hangsAlone = [1, 2].some((left) => left <= length && !isInked(left, stem.end - Math.ceil(0.3 * height), 1));
  return hangsAlone && length <= 0.35 * height;
}

function isThin(width: number, height: number): boolean {
  return width <= Math.max(2, height / 8);
}

function isUnbroken(ink: Ink, x: number, top: number, end: number): boolean {
  for (let y = top; y < end; y++) if (!inked(ink, x, y)) return false;
  return true;
}

/** A bar that the line's box has cut short. It runs on through the margins above and below. */
function passingBars(ink: Ink): Box[] {
  const { width, height } = ink;
  return spansOf(width, (x) => isUnbroken(ink, x, 0, height))
    .map(({ start, end }) => ({ x: start, y: 0, width: end - start, height }))
    .filter((bar) => isThin(bar.width, height));
}

/** An even, thin bar that reaches above every letter and below the baseline: a caret, or a field's side. */
function clearCarets({ ink, box, baseline }: Print): Box[] {
  const isBar = (x: number): boolean => {
    const least = Math.max(INKED, 0.8 * inkAt(ink, x, box.y + 1));
    for (let y = box.y; y < bottom(box) - 1; y++) if (inkAt(ink, x, y) < least) return false;
    return inked(ink, x, baseline);
  };
  const bars = spansOf(ink.width, isBar).filter(({ start, end }) => {
    // The stem of a dollar sign is crossed three times, and an underlined "I" at its foot.
    const crossings = spansOf(ink.height, (y) => inked(ink, start - 1, y) && inked(ink, end, y));
    const crossed = crossings.length > 1 || crossings.some((rows) => rows.start >= baseline);
    return !crossed && isThin(end - start, box.height);
  });
  const highest = spansOf(ink.width, (x) => inked(ink, x, box.y));
  const alone = highest.every(({ start, end }) => bars.some((bar) => start >= bar.start - 1 && end <= bar.end + 1));
  if (!alone || bars.length > 2) return [];
  return bars.map(({ start, end }) => ({ x: start, y: 0, width: end - start, height: ink.height }));
}

/** A caret that starts or ends the line. It is measured against the letters alone, since it dwarfs small ones. */
function endCarets(print: Print): Box[] {
  const { ink, box } = print;
  const bars = [barAt(print, box.x, 1), barAt(print, right(box) - 1, -1)].filter((bar) => bar !== undefined);
  return bars.filter((bar) => standsAsCaret(bar, ink)).map((bar) => ({ ...bar, y: 0, height: ink.height }));
}

/** A caret between two letters that it touches. Its top is well above all else, as that of a "$" is not. */
function innerCarets(print: Print): Box[] {
  const { ink, box } = print;
  const [top, another] = spansOf(ink.width, (x) => coverOf(ink, { x, y: box.y, width: 1, height: 2 }) > 0);
  if (!top || another) return [];
  const bar = { x: top.start, y: box.y, width: top.end - top.start, height: box.height };
  const isSolid = [top.start, top.end - 1].every((x) => isUnbroken(ink, x, box.y, bottom(box)));
  // The upright of a "*" is thicker for its height, or has soft sides.
  const isCrisp = [bar.x - 1, right(bar)].every((x) => inkAt(ink, x, box.y + 1) === 0) && bar.height >= 12 * bar.width;
  return isSolid && isCrisp && standsAsCaret(bar, ink) ? [bar] : [];
}

/** The solid, thin bar whose outer column is `from`. `way` leads into the line. */
function barAt({ ink, box }: Print, from: number, way: 1 | -1): Box | undefined {
  const [rows, ...others] = spansOf(ink.height, (y) => inked(ink, from, y));
  if (!rows || others.length > 0 || rows.end - rows.start < 0.8 * box.height) return undefined;
  let width = 1;
  while (inked(ink, from + way * width, rows.start) && inked(ink, from + way * width, rows.end - 1)) width++;
  const bar = { x: Math.min(from, from + way * (width - 1)), y: rows.start, width, height: rows.end - rows.start };
  // The arms of a "]" would make it wider than this, or leave it hollow.
  const solid = coverOf(ink, { ...bar, y: bar.y + (bar.height >> 1), height: 1 }) === 1;
  return solid && isThin(width, bar.height) ? bar : undefined;
}

/**
 * It reaches under the baseline. It rises above a letter that it touches, as the stem of a "p" or a "q" does not, and
 * at least as high as one that it stands clear of.
 */
function standsAsCaret(bar: Box, ink: Ink): boolean {
  const rest = { ...ink, values: ink.values.slice() };
  erase(rest, bar);
  const reach = Math.ceil(bar.height / 3);
  const touches = coverOf(rest, { ...bar, x: bar.x - 1, width: bar.width + 2 }) > 0;
  const above = { x: bar.x - reach, width: bar.width + 2 * reach, y: 0, height: bar.y + Number(touches) };
  if (coverOf(rest, above) > 0) return false;
  const letters = marksOf(rest, INKED).filter(({ height }) => height >= 0.28 * bar.height);
  const feet = letters.map(bottom).sort((a, b) => a - b);
  const drop = bottom(bar) - (feet[Math.floor(feet.length / 3)] ?? 0);
  return drop >= 2 && drop >= 0.12 * bar.height && drop <= 0.33 * bar.height;
}
