import { bottom, right, sharedHeight, sharedWidth, union, type Box } from "../../../base/boxes.js";
import type { Work } from "../../../base/slices.js";
import type { Shape } from "../layout/shapes.js";

export const HEIGHTS = { least: 5, most: 100 };
/** A capital is up to this many times as tall as a small letter with it. An icon is more often taller still. */
const TALLEST_PEER = 1.9;
/** In heights of the row. A space or a decimal point fits in it, in a fixed-width font too. */
const WIDEST_GAP = 1.25;

type Blot = Omit<Shape, "runs">;

interface Row {
  box: Box;
  last: Box;
}

/** Chains shapes of a like size, from left to right, into boxes that may be lines of text. */
export function* rowsOfGlyphs(shapes: readonly Blot[], area: Pick<Box, "width" | "height">): Work<Box[]> {
  // What the area's edge cuts through is part of something larger.
  const isInside = (shape: Blot): boolean =>
    shape.x > 0 && shape.y > 0 && right(shape) < area.width && bottom(shape) < area.height;
  const isGlyph = ({ width, height, area: inked }: Blot): boolean =>
    height >= HEIGHTS.least && height <= HEIGHTS.most && inked >= 0.15 * width * height;
  const inside = shapes.filter(isInside);
  const rows: Row[] = [];
  let open: Row[] = [];
  for (const glyph of inside.filter(isGlyph).sort((a, b) => a.x - b.x)) {
    open = open.filter(({ box }) => glyph.x - right(box) <= WIDEST_GAP * box.height);
    const row = open.find((each) => goesWith(each, glyph));
    if (row) Object.assign(row, { box: union(row.box, glyph), last: glyph });
    else {
      const { x, y, width, height } = glyph;
      rows.push({ box: { x, y, width, height }, last: glyph });
      open.push(rows.at(-1)!);
    }
    yield;
  }
  const marks = inside.filter(({ width, height }) => Math.max(width, height) < HEIGHTS.least);
  return rows.map(({ box }) => marks.filter((mark) => isMarkOf(mark, box)).reduce<Box>(union, box));
}

function goesWith({ box, last }: Row, glyph: Box): boolean {
  const low = Math.min(last.height, glyph.height);
  const high = Math.max(last.height, glyph.height);
  const isLevel =
    sharedHeight(last, glyph) >= 0.6 * low && sharedWidth(last, glyph) < 0.5 * Math.min(last.width, glyph.width);
  return isLevel && high <= TALLEST_PEER * low && union(box, glyph).height <= 1.45 * Math.max(box.height, high);
}

/** The dot of an "i", or an accent. */
function isMarkOf(mark: Box, row: Box): boolean {
  return sharedWidth(mark, row) >= mark.width && bottom(mark) > row.y - 2 && mark.y < row.y;
}
