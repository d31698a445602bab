import {
  areaOf,
  encloses,
  grown,
  onOneRow,
  sharedArea,
  sharedHeight,
  sharedWidth,
  union,
  type Box,
} from "../../../base/boxes.js";
import type { Work } from "../../../base/slices.js";
import type { Glyph } from "./glyphs.js";
import { eachNearPair } from "./near.js";
import { SCORE_UNIT } from "./network.js";
import type { ScoredEdges } from "./scores.js";
import { Sets } from "./shapes.js";
import { hasWallBetween } from "./walls.js";

/** Glyphs that sit side by side: a line of text, or a part of one. */
interface Strip extends Box {
  /** The height of its tallest glyph. */
  tallest: number;
  glyphs: number;
  /** Its pixel count, and the sum of their scores. */
  area: number;
  score: number;
}

/** An edge is one pixel larger than its glyph, so this is an x-height of 5 pixels. */
const MIN_HEIGHT = 6;
/** One row of edge alone is where the ground changes. */
const THINNEST_BAR = 2;
/** In line heights. A space of a fixed-width font fits, and the gap between a table's columns does not. */
const WORD_GAP = 1;
/** In line heights: a hairline dash. */
const FINEST_MARK = 0.04;
/** Between the parts of a sign, in pixels. */
const SIGN_GAP = 5;
/** The least mean score, as the logarithm of the odds. A speck is more easily taken for a sign than for a line. */
const LIKELY_LINE = 1;
const LIKELY_SIGN = 1.5;

/** Groups glyphs into lines of text. */
export function* findStrips(glyphs: readonly Glyph[], edges: ScoredEdges): Work<Box[]> {
  let strips: Strip[] = glyphs.map(({ x, y, width, height, area, score }) => ({
    x,
    y,
    width,
    height,
    tallest: height,
    glyphs: 1,
    area,
    score,
  }));
  // Each round can bridge one more dot or dash.
  for (let round = 0, count = Infinity; round < 5 && strips.length < count; round++) {
    count = strips.length;
    strips = yield* attachMarks(yield* joinPeers(strips, edges), edges);
  }
  const lines = strips.filter((strip) => strip.height >= MIN_HEIGHT && meanScoreOf(strip) >= LIKELY_LINE);
  const signs = yield* loneSigns(strips);
  return (yield* withoutHoles([...lines, ...signs])).map(({ x, y, width, height }) => ({
    x,
    y,
    width: Math.max(1, width - 1),
    height: height - 1,
  }));
}

function meanScoreOf({ score, area }: Strip): number {
  return score / area / SCORE_UNIT;
}

/** The hole of a large letter has an edge of its own. */
function* withoutHoles(strips: readonly Strip[]): Work<Strip[]> {
  const holes = new Set<Strip>();
  yield* eachNearPair(strips, (a, b) => {
    const [small, large] = [strips[a]!, strips[b]!].sort((one, other) => areaOf(one) - areaOf(other)) as [Strip, Strip];
    const isWord = small.width > 2 * small.height && small.height >= MIN_HEIGHT && small.height < 0.25 * large.height;
    if (small.glyphs <= 2 && !isWord && encloses(large, small)) holes.add(small);
  });
  return strips.filter((strip) => !holes.has(strip));
}

/** Bars and dots that belong to no line, put together as the parts of "=", "÷" or "...". */
function* loneSigns(strips: readonly Strip[]): Work<Strip[]> {
  const reaches = strips.map((strip) => (strip.height < MIN_HEIGHT ? grown(strip, SIGN_GAP) : strip));
  const joiner = new Joiner(strips);
  yield* eachNearPair(reaches, (a, b) => {
    const isNear = sharedArea(reaches[a]!, strips[b]!) > 0 || sharedArea(strips[a]!, reaches[b]!) > 0;
    if (isNear) joiner.join(a, b, Infinity);
  });
  return joiner
    .strips()
    .filter(({ height, tallest, glyphs }) => height >= THINNEST_BAR && tallest < MIN_HEIGHT && glyphs <= 3)
    .filter((sign) => meanScoreOf(sign) >= LIKELY_SIGN);
}

/** Strips being joined. One never grows much taller than its glyphs, so a stray shape cannot fuse two lines. */
class Joiner {
  private readonly sets: Sets;
  private readonly grown: Strip[];

  constructor(strips: readonly Strip[]) {
    this.sets = new Sets(strips.length);
    this.grown = [...strips];
  }

  join(a: number, b: number, growth: number): void {
    const one = this.grown[this.sets.root(a)]!;
    const other = this.grown[this.sets.root(b)]!;
    if (one === other) return;
    const { x, y, width, height } = union(one, other);
    const tallest = Math.max(one.tallest, other.tallest);
    if (height > Math.max(one.height, other.height, growth * tallest)) return;
    this.sets.join(a, b);
    this.grown[this.sets.root(a)] = {
      x,
      y,
      width,
      height,
      tallest,
      glyphs: one.glyphs + other.glyphs,
      area: one.area + other.area,
      score: one.score + other.score,
    };
  }

  strips(): Strip[] {
    return this.grown.filter((_, at) => this.sets.root(at) === at);
  }
}

function* joinPeers(strips: Strip[], edges: ScoredEdges): Work<Strip[]> {
  const joiner = new Joiner(strips);
  yield* eachNearPair(strips, (a, b) => {
    if (arePeers(strips[a]!, strips[b]!) && !hasWallBetween(edges, strips[a]!, strips[b]!)) joiner.join(a, b, 1.5);
  });
  return joiner.strips();
}

/** Tall and thin: a large "l" or bracket, a caret, or the side of a button whose border is too faint to follow. */
function isSliver({ width, height }: Box): boolean {
  return height >= 18 && width < 0.3 * height;
}

function arePeers(a: Strip, b: Strip): boolean {
  const low = Math.min(a.height, b.height);
  const tall = a.height > b.height ? a : b;
  const gap = -sharedWidth(a, b);
  if (low < MIN_HEIGHT || gap > WORD_GAP * tall.height || !onOneRow(a, b)) return false;
  if (gap <= 0.2 * tall.height) return tall.height <= (gap > -0.3 * low ? 2.3 : 1.8) * low;
  if (isSliver(tall)) return tall.height <= 1.45 * low && !(isSliver(a) && isSliver(b));
  return tall.height <= 1.8 * low;
}

/** Gives each dot, accent, dash, underscore or hole of a large letter to the nearest line. */
function* attachMarks(strips: Strip[], edges: ScoredEdges): Work<Strip[]> {
  const hosts = new Map<number, { host: number; distance: number }>();
  yield* eachNearPair(strips, (a, b) => {
    const mark = strips[a]!.height < strips[b]!.height ? a : b;
    const host = a + b - mark;
    const distance = markDistance(strips[mark]!, strips[host]!);
    if (distance < (hosts.get(mark)?.distance ?? Infinity) && !hasWallBetween(edges, strips[a]!, strips[b]!)) {
      hosts.set(mark, { host, distance });
    }
  });
  const joiner = new Joiner(strips);
  for (const [mark, { host }] of hosts) joiner.join(mark, host, 1.9);
  return joiner.strips();
}

function markDistance(mark: Strip, host: Strip): number {
  if (host.height < MIN_HEIGHT || mark.height > 0.72 * host.height) return Infinity;
  const across = Math.max(0, -sharedWidth(mark, host));
  // A ring or a dial can be taken for a huge letter. The marks of the labels beside it are too fine to be its own.
  if (across > 0 && mark.height < FINEST_MARK * host.height) return Infinity;
  const outside = mark.height - sharedHeight(mark, host);
  // The top or the foot of a button, where it is clear of the letters.
  if (mark.height < THINNEST_BAR && outside > THINNEST_BAR) return Infinity;
  if (mark.height >= MIN_HEIGHT && !isSmallPart(mark, host)) return Infinity;
  if (host.glyphs === 1 && host.height > 24 && across > 0.2 * host.height) return Infinity;
  if (across > (outside > mark.height / 2 ? 0.4 : WORD_GAP) * host.height) return Infinity;
  if (outside > 0.42 * host.height || (outside > 0 && mark.width > 3 * host.height)) return Infinity;
  return across + 4 * outside;
}

function isEllipsisAfter(part: Strip, line: Strip): boolean {
  const isRowOfDots = part.glyphs <= 3 && part.height <= 0.35 * line.height && part.width <= 1.5 * line.height;
  const isAtFoot = part.y >= line.y + line.height / 2 && sharedHeight(part, line) >= part.height - 1;
  return isRowOfDots && isAtFoot && part.x > line.x && -sharedWidth(part, line) <= 0.3 * line.height;
}

/** For a strip that is tall enough to be text of its own. A word beside an icon, or inside one, is no part of it. */
function isSmallPart(part: Strip, host: Strip): boolean {
  const isLine = host.width >= 1.5 * host.height;
  if (isLine && part.height >= 0.4 * host.height && sharedHeight(part, host) >= part.height) return true;
  if (isLine && isEllipsisAfter(part, host)) return true;
  if (part.width > 1.3 * part.height || part.glyphs > 2 || part.height < 0.12 * host.height) return false;
  const isInside = sharedWidth(part, host) >= part.width && sharedHeight(part, host) >= part.height;
  if (isInside && host.glyphs === 1 && part.height < 0.36 * host.height) return false;
  return isLine || -sharedWidth(part, host) <= 0.2 * host.height;
}
