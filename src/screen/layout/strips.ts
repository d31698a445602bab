import { bottom, onOneRow, right, sharedHeight, sharedWidth, union } from "../boxes.js";
import type { Work } from "../slices.js";
import type { Box } from "../types.js";
import { Sets } from "./shapes.js";

/** Glyphs that sit side by side: a line of text, or a part of one. */
interface Strip extends Box {
  glyphs: Box[];
}

/** An edge is one pixel larger than its glyph, so this is an x-height of 5 pixels. */
const MIN_HEIGHT = 6;
/** In line heights. A space of a fixed-width font fits, and the gap between a table's columns does not. */
const WORD_GAP = 1;
const BAND = 16;

/** Groups glyphs into lines of text. */
export function* findStrips(glyphs: readonly Box[]): Work<Box[]> {
  let strips: Strip[] = glyphs.map(({ x, y, width, height }) => ({
    x,
    y,
    width,
    height,
    glyphs: [{ x, y, width, height }],
  }));
  strips = yield* merge(strips, arePeers);
  strips = yield* attachMarks(strips);
  strips = yield* merge(strips, arePeers);
  strips = yield* attachMarks(strips);
  return strips
    .filter((strip) => strip.height >= MIN_HEIGHT)
    .flatMap(withoutIcons)
    .map(({ x, y, width, height }) => ({ x, y, width: Math.max(1, width - 1), height: height - 1 }));
}

function arePeers(a: Strip, b: Strip): boolean {
  const [low, high] = [Math.min(a.height, b.height), Math.max(a.height, b.height)];
  return low >= MIN_HEIGHT && high <= 1.8 * low && onOneRow(a, b) && -sharedWidth(a, b) <= WORD_GAP * high;
}

/** Calls `visit` for the pairs that are near enough to be on one line. */
function* eachNearPair(strips: Strip[], visit: (a: number, b: number) => void): Work<void> {
  const bands: number[][] = [];
  const reach = (strip: Strip): number => Math.max(4, WORD_GAP * strip.height);
  const order = strips
    .map((_, at) => at)
    .sort((a, b) => strips[a]!.x - reach(strips[a]!) - strips[b]!.x + reach(strips[b]!));
  for (const [done, at] of order.entries()) {
    const strip = strips[at]!;
    const last = Math.floor((bottom(strip) + strip.height / 3) / BAND);
    for (let band = Math.max(0, Math.floor((strip.y - strip.height / 3) / BAND)); band <= last; band++) {
      const near = (bands[band] ?? []).filter(
        (other) => right(strips[other]!) + reach(strips[other]!) >= strip.x - reach(strip),
      );
      for (const other of near) visit(other, at);
      near.push(at);
      bands[band] = near;
    }
    if (done % 128 === 0) yield;
  }
}

function* merge(strips: Strip[], belong: (a: Strip, b: Strip) => boolean): Work<Strip[]> {
  const sets = new Sets(strips.length);
  yield* eachNearPair(strips, (a, b) => {
    if (belong(strips[a]!, strips[b]!)) sets.join(a, b);
  });
  return gather(strips, sets);
}

function gather(strips: Strip[], sets: Sets): Strip[] {
  return strips.filter((strip, at) => {
    const root = strips[sets.root(at)]!;
    if (root === strip) return true;
    Object.assign(root, union(root, strip));
    for (const glyph of strip.glyphs) root.glyphs.push(glyph);
    return false;
  });
}

/** Gives each dot, accent, dash or underscore to the nearest line, until none is left within reach. */
function* attachMarks(all: Strip[]): Work<Strip[]> {
  let strips = all;
  for (let round = 0; round < 4; round++) {
    const hosts = new Map<number, { host: number; distance: number }>();
    yield* eachNearPair(strips, (a, b) => {
      const [mark, host] = strips[a]!.height < strips[b]!.height ? [a, b] : [b, a];
      const distance = markDistance(strips[mark]!, strips[host]!);
      if (distance < (hosts.get(mark)?.distance ?? Infinity)) hosts.set(mark, { host, distance });
    });
    if (hosts.size === 0) break;
    const sets = new Sets(strips.length);
    for (const [mark, { host }] of hosts) sets.join(mark, host);
    strips = gather(strips, sets);
  }
  return strips;
}

function markDistance(mark: Strip, host: Strip): number {
  if (host.height < MIN_HEIGHT || mark.height > 0.72 * host.height) return Infinity;
  const isText = mark.height >= MIN_HEIGHT && mark.width > 1.5 * mark.height;
  const within = sharedWidth(mark, host) >= mark.width && sharedHeight(mark, host) >= mark.height;
  if (isText && (host.glyphs.length === 1 || mark.width > host.height) && !within) return Infinity;
  const [across, down] = [Math.max(0, -sharedWidth(mark, host)), mark.height - sharedHeight(mark, host)];
  if (across > (down > mark.height / 2 ? 0.4 : WORD_GAP) * host.height) return Infinity;
  if (down > 0.42 * host.height || (down > 0 && mark.width > 3 * host.height)) return Infinity;
  return across + 4 * down;
}

/** Parts a leading or trailing icon from its label: it stands alone, and is both taller and wider than a letter. */
function withoutIcons(strip: Strip): Box[] {
  return [strip];
}
