import { bottom, right, type Box } from "../../../base/boxes.js";
import type { Work } from "../../../base/slices.js";
import { FROM_ABOVE, FROM_LEFT, type EdgeRow } from "./edges.js";
import { findShapes, type Shape } from "./shapes.js";

/** The tallest glyph that is read, in pixels. */
const MAX_GLYPH = 160;
/** A level edge this long, and longer than its shape is tall, is a rule: no letter has one. */
const RULE = 20;
/** Where text touches a border, an upright edge this long belongs to the border. */
const POST = 24;
/** A shape with more pixels than this is a picture, and text that touches it is given up. */
const PICTURE_AREA = 200_000;

/** The glyphs in a shape: itself, or, if it is a border, an underline or a grid, whatever text touches it. */
export function* glyphsIn(shape: Shape, rows: readonly EdgeRow[]): Work<Box[]> {
  const { width, height } = shape;
  if (height <= 4) return width <= 3 * RULE ? [shape] : [];
  if (shape.area > PICTURE_AREA || (width <= 4 && height > 2 * POST)) return [];
  const boxed = isBoxed(shape, rows);
  if (!boxed && height <= MAX_GLYPH && !isRuled(shape, rows)) return [shape];

  const post = boxed ? Math.min(POST, height - 3) : POST;
  const side = Math.min(post, boxed ? height / 2 : Math.max(14, height - 3));
  const rest: number[][] = Array.from({ length: height }, () => []);
  const posts = new Int32Array(width);
  for (let at = 0; at < shape.runs.length; at += 3) {
    const y = shape.runs[at]!;
    const start = shape.runs[at + 1]!;
    const end = shape.runs[at + 2]!;
    if (boxed && (y < shape.y + 2 || y >= bottom(shape) - 2)) continue;
    const { sides } = rows[y]!;
    const kept = rest[y - shape.y]!;
    for (let x = start; x < end; x++) {
      const level = levelLength(sides, x, end);
      if (level >= RULE) x += level - 1;
      else if (posts[x - shape.x]! > y) continue;
      else if (uprightLength(rows, x, y) >= (x < shape.x + 3 || x >= right(shape) - 3 ? side : post))
        posts[x - shape.x] = y + uprightLength(rows, x, y);
      else if (kept.at(-1) === x) kept[kept.length - 1] = x + 1;
      else kept.push(x, x + 1);
    }
    if (at % 768 === 0) yield;
  }
  const parts = (yield* findShapes(rest, shape.y)).filter((part) => part.height <= MAX_GLYPH && !isWiry(part));
  const letters = parts.filter((part) => part.height > 4 && part.width > 2);
  const lettered = letters.reduce((sum, part) => sum + part.width, 0) >= 0.7 * width;
  // Underlined text is kept whole, since its descenders run through the line.
  if (!boxed && lettered && letters.some((part) => part.height >= height - 6)) return [shape];
  const isCorner = (part: Shape): boolean =>
    (part.x <= shape.x + 1 || right(part) >= right(shape) - 1) &&
    (part.height <= 4 ||
      // At twice the scale, the bend of a thick border is as solid as a letter.
      (boxed && part.height < height / 5 && (part.y <= shape.y + 3 || bottom(part) >= bottom(shape) - 3)) ||
      // A word whose accent touches a grid is as sparse as a bend, but wider than it is tall.
      ((boxed || height > MAX_GLYPH) &&
        part.width < Math.min(height, 1.5 * part.height) &&
        part.area < 0.6 * part.width * part.height));
  return parts.filter((part) => (letters.includes(part) || (part.width >= 6 && part.height <= 3)) && !isCorner(part));
}

/** What is left of a border is mostly empty, where a glyph's edges fill a good part of its box. */
function isWiry({ width, height, area }: Shape): boolean {
  return area < 0.2 * width * height;
}

function levelLength(sides: Uint8Array, start: number, end: number): number {
  let x = start;
  while (x < end && sides[x] === FROM_ABOVE) x++;
  return x - start;
}

function uprightLength(rows: readonly EdgeRow[], x: number, top: number): number {
  let y = top;
  while (y < rows.length && rows[y]!.sides[x]! & FROM_LEFT) y++;
  return y - top;
}

function isRuled({ runs, width, height }: Shape, rows: readonly EdgeRow[]): boolean {
  const least = Math.max(RULE, 1.2 * height);
  for (let at = 0; width >= least && at < runs.length; at += 3) {
    const end = runs[at + 2]!;
    for (let x = runs[at + 1]!; x + least <= end; x++) {
      const level = levelLength(rows[runs[at]!]!.sides, x, end);
      if (level >= least) return true;
      x += level;
    }
  }
  return false;
}

/** A hollow outline with four straight sides: a button, a field, a check box or a dotted focus ring. */
function isBoxed(shape: Shape, rows: readonly EdgeRow[]): boolean {
  const { runs, width, height, area } = shape;
  if (height < 12 || width < 0.9 * height || area > 0.62 * width * height) return false;
  let top = 0;
  let base = 0;
  let hollowRows = 0;
  let sidedRows = 0;
  for (let first = 0, at = 0; first < runs.length; first = at) {
    const y = runs[first]!;
    let longest = 0;
    let filled = 0;
    for (; runs[at] === y; at += 3) {
      longest = Math.max(longest, runs[at + 2]! - runs[at + 1]!);
      filled += runs[at + 2]! - runs[at + 1]!;
    }
    if (y < shape.y + 2) top = Math.max(top, longest);
    if (y >= bottom(shape) - 2) base = Math.max(base, longest);
    if (at - first === 6 && filled <= 0.45 * width) hollowRows++;
    if (runs[first + 1]! <= shape.x + 1 && runs[at - 1]! >= right(shape) - 1) sidedRows++;
  }
  const level = Math.min(top, base) / width;
  const upright = sidedRows / height;
  if (width > 1.5 * height) return level >= 0.6 && upright >= 0.15 && hollowRows >= 2;
  return level >= 0.65 && upright >= 0.7 && !isInText(shape, rows);
}

/** A small square with something close beside it is a character, such as 口 or 国. */
function isInText(shape: Shape, rows: readonly EdgeRow[]): boolean {
  const reach = Math.ceil(shape.height / 5);
  const touches = (start: number): boolean =>
    rows
      .slice(shape.y, bottom(shape))
      .some(({ sides }) => sides.subarray(Math.max(0, start), start + reach).some(Boolean));
  return shape.height <= 26 && (touches(shape.x - reach) || touches(right(shape)));
}
