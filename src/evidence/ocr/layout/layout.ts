import type { Box } from "../../../base/boxes.js";
import { mapped, type Work } from "../../../base/slices.js";
import { pixelsOf } from "../../pixels.js";
import type { Frame } from "../../types.js";
import { cropOf, keyOf, type Crop } from "../recognition/crop.js";
import { bareShare } from "../recognition/ground.js";
import { levelled } from "../recognition/shading.js";
import { withoutSquiggles } from "../recognition/squiggles.js";
import { joinedAtDashes } from "./dashes.js";
import { findEdges } from "./edges.js";
import { withEnds, withTails } from "./ends.js";
import { findGlyphs } from "./glyphs.js";
import { scoreAll, type ScoredEdges } from "./scores.js";
import { unstackAll } from "./stacks.js";
import { findStrips } from "./strips.js";
import { partedAtPosts } from "./walls.js";
import { completed } from "./whole-shape.js";

/** A place that may hold a line of text. */
export interface Spot {
  box: Box;
  crop: Crop;
  /** Screen pixels to one of the crop's. */
  step: number;
  /** The same for the same pixels, wherever they are. */
  key: string;
  /** That of the pixels before they were cleaned. */
  rawKey: string;
  /** The share of the crop that is plain background. */
  bare: number;
}

export interface Layout {
  edges: ScoredEdges;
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
  const edges = yield* scoreAll(yield* findEdges(frame, earlier?.edges), earlier?.edges);
  const unchanged = (top: number, end: number): boolean =>
    edges.rows.slice(top, end).every((row, at) => row === earlier?.edges.rows[top + at]);
  if (earlier && unchanged(0, frame.height)) return { edges, spots: earlier.spots };

  const screen = { ...frame, pixels: pixelsOf(frame) };
  const known = new Map(earlier?.spots.map((spot) => [nameOf(spot.box), spot]));
  const byPixels = new Map(earlier?.spots.map((spot) => [spot.rawKey, spot]));
  const spots: Spot[] = [];
  for (const box of yield* findBoxes(edges)) {
    const step = stepFor(box);
    const kept = unchanged(Math.max(0, box.y - step), box.y + box.height + 2 * step) && known.get(nameOf(box));
    spots.push(kept || spotAt(screen, box, byPixels));
    yield;
  }
  const likely = spots.filter(({ bare }) => bare >= MIN_BARE);
  if (likely.length > MAX_SPOTS) likely.sort((a, b) => b.bare - a.bare).length = MAX_SPOTS;
  return { edges, spots: likely };
}

function* findBoxes(edges: ScoredEdges): Work<Box[]> {
  const strips = yield* findStrips(yield* findGlyphs(edges), edges);
  const parts = yield* unstackAll(strips, edges.rows);
  const lines = yield* withEnds(yield* joinedAtDashes(parts, edges), edges);
  return (yield* mapped(lines, (line) => partedAtPosts(withTails(completed(line, edges), edges), edges))).flat();
}

function stepFor({ height }: Box): number {
  return Math.ceil(height / MAX_CROP_HEIGHT);
}

/** `known` has earlier spots by their `rawKey`, so that a line which has only moved is not cleaned again. */
export function spotAt(screen: Crop, box: Box, known?: ReadonlyMap<string, Spot>): Spot {
  const step = stepFor(box);
  const raw = cropOf(screen, box, step);
  const rawKey = keyOf(raw);
  const moved = known?.get(rawKey);
  if (moved) return { ...moved, box, step };
  const crop = levelled(withoutSquiggles(raw));
  return { box, crop, step, key: crop === raw ? rawKey : keyOf(crop), rawKey, bare: bareShare(crop) };
}

function nameOf({ x, y, width, height }: Box): string {
  return `${x} ${y} ${width} ${height}`;
}
