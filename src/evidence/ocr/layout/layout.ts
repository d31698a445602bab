import type { Box } from "../../../base/boxes.js";
import type { Work } from "../../../base/slices.js";
import { pixelsOf } from "../../pixels.js";
import type { Frame } from "../../types.js";
import { cropOf, keyOf, type Crop } from "../recognition/crop.js";
import { bareShare } from "../recognition/ground.js";
import { glyphsIn } from "./borders.js";
import { findEdges, type Edges } from "./edges.js";
import { findShapes } from "./shapes.js";
import { unstackAll } from "./stacks.js";
import { findStrips } from "./strips.js";
import { Walls } from "./walls.js";

/** A place that may hold a line of text. */
export interface Spot {
  box: Box;
  crop: Crop;
  /** Screen pixels to one of the crop's. */
  step: number;
  /** The same for the same pixels, wherever they are. */
  key: string;
  /** The share of the crop that is plain background. */
  bare: number;
}

export interface Layout {
  edges: Edges;
  spots: Spot[];
}

/** Taller text is shrunk to be read in any case, and shrinking it first bounds the work for one line. */
const MAX_CROP_HEIGHT = 56;
/** Even small bold text leaves more of its box bare. Most of what looks like a line in a photo does not. */
const MIN_BARE = 0.2;
/** Bounds the time for a screen of noise. A 4K screen tiled with apps has about 500. */
export const MAX_SPOTS = 3000;

/** Finds the lines of text. What is unchanged since the earlier layout is taken from it. */
export function* layOut(frame: Frame, earlier?: Layout): Work<Layout> {
  const edges = yield* findEdges(frame, earlier?.edges);
  const unchanged = (top: number, end: number): boolean =>
    edges.rows.slice(top, end).every((row, at) => row === earlier?.edges.rows[top + at]);
  if (earlier && unchanged(0, frame.height)) return { edges, spots: earlier.spots };

  const screen = { ...frame, pixels: pixelsOf(frame) };
  const known = new Map(earlier?.spots.map((spot) => [nameOf(spot.box), spot]));
  const spots: Spot[] = [];
  for (const box of yield* findBoxes(edges)) {
    const step = Math.ceil(box.height / MAX_CROP_HEIGHT);
    const kept = unchanged(Math.max(0, box.y - step), box.y + box.height + 2 * step) && known.get(nameOf(box));
    spots.push(kept || spotAt(screen, box, step));
    yield;
  }
  const likely = spots.filter(({ bare }) => bare >= MIN_BARE);
  if (likely.length > MAX_SPOTS) likely.sort((a, b) => b.bare - a.bare).length = MAX_SPOTS;
  return { edges, spots: likely };
}

function* findBoxes({ rows }: Edges): Work<Box[]> {
  const glyphs: Box[] = [];
  const walls = new Walls();
  for (const shape of yield* findShapes(rows.map((row) => row.runs))) {
    const inside = yield* glyphsIn(shape, rows);
    for (const glyph of inside) glyphs.push(glyph);
    if (inside[0] !== shape) yield* walls.add(shape);
    yield;
  }
  return yield* unstackAll(yield* findStrips(glyphs, walls), rows);
}

function spotAt(screen: Crop, box: Box, step: number): Spot {
  const crop = cropOf(screen, box, step);
  return { box, crop, step, key: keyOf(crop), bare: bareShare(crop) };
}

function nameOf({ x, y, width, height }: Box): string {
  return `${x} ${y} ${width} ${height}`;
}
