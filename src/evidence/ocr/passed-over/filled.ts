import { areaOf, sharedArea, type Box } from "../../../base/boxes.js";
import { mapped, type Work } from "../../../base/slices.js";
import { colourAt, contrast } from "../../pixels.js";
import type { Frame } from "../../types.js";
import type { Layout } from "../layout/layout.js";
import { findLoners } from "../layout/loners.js";
import { SAME_GROUND, commonest } from "../recognition/ground.js";
import { spansOf, type Span } from "../recognition/ink.js";
import { cutOut, MOST_REDRAWN, type Redrawing } from "./redrawing.js";

/** Of a patch: its height in pixels, its width in heights, and the share of its box that has its colour. */
const HEIGHT = { least: 11, most: 64 };
const WIDEST = 3;
const SHARE = { least: 0.35, most: 0.97 };
/** In heights. What is round and narrower is a bold "0" or "8". */
const NARROWEST_ROUND = 0.9;

/** The small patches of one colour, such as a badge or a selected digit, each with its colour spread all round it. */
export function* filledLabels({ edges, spots }: Layout): Work<Redrawing[]> {
  const isSized = ({ width, height }: Box): boolean =>
    height >= HEIGHT.least && height <= HEIGHT.most && width <= WIDEST * height;
  const isInLine = (box: Box): boolean =>
    spots.some((each) => sharedArea(each.box, box) > 0 && each.box.width > box.width + box.height);
  const boxes = (yield* findLoners(edges)).filter((box) => isSized(box) && !isInLine(box));
  return (yield* mapped(boxes, (box) => spread(edges.frame, box) ?? [])).flat().slice(0, MOST_REDRAWN / 2);
}

function spread(frame: Frame, box: Box): Redrawing | undefined {
  const { crop, toScreen } = cutOut(frame, box);
  const ground = colourAt(frame, box.x - 2, box.y + (box.height >> 1));
  const fill = commonest(crop.pixels.filter((pixel) => contrast(pixel, ground) > SAME_GROUND));
  const isFill = (x: number, y: number): boolean => contrast(crop.pixels[y * crop.width + x]!, fill) <= SAME_GROUND / 4;
  const share = crop.pixels.filter((pixel) => pixel === fill).length / areaOf(box);
  if (share < SHARE.least || share > SHARE.most) return undefined;

  const rows = Array.from({ length: crop.height }, (_, y) => spanOf(crop.width, (x) => isFill(x, y)));
  const columns = Array.from({ length: crop.width }, (_, x) => spanOf(crop.height, (y) => isFill(x, y)));
  if (!isPatch(rows, columns)) return undefined;
  // A letter can reach the side of a selection, which then shows only above and below it.
  const isInside = (x: number, y: number): boolean => holds(rows[y], x) || holds(columns[x], y);
  const pixels = crop.pixels.map((pixel, at) =>
    isInside(at % crop.width, Math.floor(at / crop.width)) ? pixel : fill,
  );
  return { box, crop: { ...crop, pixels }, toScreen };
}

/** It is a rectangle, or as round as a badge. */
function isPatch(rows: readonly (Span | undefined)[], columns: readonly (Span | undefined)[]): boolean {
  const across = columns.filter((each) => each !== undefined);
  const down = rows.filter((each) => each !== undefined);
  const isSquare = [down[0]!, down.at(-1)!].every(({ start, end }) => end - start === across.length);
  const area = across.reduce((sum, { start, end }) => sum + end - start, 0);
  const isRound = across.length >= NARROWEST_ROUND * down.length && area >= 0.7 * across.length * down.length;
  return isSquare || isRound;
}

/** From the first place that holds to the last. */
function spanOf(count: number, holdsAt: (at: number) => boolean): Span | undefined {
  return spansOf(count, holdsAt, count)[0];
}

function holds(span: Span | undefined, at: number): boolean {
  return span !== undefined && at >= span.start && at < span.end;
}
