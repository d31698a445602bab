import { bottom, contains, encloses, grown, right, sharedArea, type Box } from "../../../base/boxes.js";
import { mapped, type Work } from "../../../base/slices.js";
import { clip, contrast, pixelsOf } from "../../pixels.js";
import type { Frame, Query } from "../../types.js";
import { BY_SHAPE } from "../characters/check.js";
import { CERTAIN, Guess } from "../characters/guess.js";
import { spotAt, type Layout, type Spot } from "../layout/layout.js";
import { findLoners } from "../layout/loners.js";
import { pieceOf, type Piece } from "../lines.js";
import { withoutCarets } from "../recognition/carets.js";
import { inkOf } from "../recognition/ink.js";
import { fencedIn } from "./fenced.js";

/** Icons, rules and specks are drawn just like these, so only the line finder can tell that one is text. */
const LIKE_ICONS = /^[-+=×<>^|.'xvoil0]$/i;
/** In pixels: a glyph's soft edge, and the least bare ground beyond that. */
const SOFT_EDGE = 1;
const LEAST_MARGIN = 2;
/** A key's gradient changes less than this around its label. */
const MOST_SHADING = 12;
/** Bounds the time for a screen of noise. */
const MOST = 500;
/** Of a word: its height in pixels, and its width in heights. */
const LOWEST_WORD = 7;
const NARROWEST_WORD = 1.3;

const found = new WeakMap<Layout["spots"], Spot[]>();

/** The small shapes that stand clear, and that are no part of a larger line. Most are icons. */
export function* iconsIn({ edges, spots }: Layout): Work<Spot[]> {
  const known = found.get(spots);
  if (known) return known;
  const { frame } = edges;
  const screen = { ...frame, pixels: pixelsOf(frame) };
  const isOpen = (box: Box): boolean => {
    const isPart = (other: Box): boolean => encloses(grown(box, SOFT_EDGE), other);
    return spots.every((each) => sharedArea(each.box, box) === 0 || isPart(each.box)) && standsClear(frame, box);
  };
  const boxes = (yield* mapped(yield* findLoners(edges), (box) => (isOpen(box) ? [box] : []))).flat();
  found.set(spots, yield* mapped(boxes.slice(0, MOST), (box) => spotAt(screen, box)));
  return found.get(spots)!;
}

/** Those of the shapes that are one of the characters which the queries seek. */
export function* charactersIn(layout: Layout, icons: readonly Spot[], queries: readonly Query[]): Work<Piece[]> {
  const { frame } = layout.edges;
  const sought = queries
    .map(({ text }) => (typeof text === "string" ? text.trim().toLowerCase() : ""))
    .filter((text) => text.length === 1 && !LIKE_ICONS.test(text));
  const piecesAt = (spot: Spot): Piece[] => {
    const print = withoutCarets(inkOf(spot.crop));
    const guess = print && Guess.of(print.ink);
    if (!guess || guess.chance < CERTAIN || !sought.includes(guess.character.toLowerCase())) return [];
    const box = { x: 1, y: 1, width: spot.crop.width - 2, height: spot.crop.height - 2 };
    return [pieceOf(frame, spot, [{ text: guess.character, box, confidence: BY_SHAPE }])];
  };
  if (sought.length === 0) return [];
  return (yield* mapped([...icons, ...(yield* fencedIn(layout))], piecesAt)).flat();
}

/** It has the shape of a word, and none of it was read. */
export function mayBeWord({ box }: Spot, { spots }: Layout): boolean {
  const isWide = box.height >= LOWEST_WORD && box.width >= NARROWEST_WORD * box.height;
  return isWide && spots.every((each) => sharedArea(each.box, box) === 0);
}

/** There is bare ground around it, so it is no part of a word, an icon or a picture. */
function standsClear(frame: Frame, box: Box): boolean {
  const pixels = pixelsOf(frame);
  const own = grown(box, SOFT_EDGE);
  const around = clip(grown(own, Math.max(LEAST_MARGIN, Math.round(box.height / 4))), frame);
  const ground = pixels[(box.y + (box.height >> 1)) * frame.width + around.x]!;
  for (let y = around.y; y < bottom(around); y++) {
    for (let x = around.x; x < right(around); x++) {
      if (!contains(own, { x, y }) && contrast(pixels[y * frame.width + x]!, ground) > MOST_SHADING) return false;
    }
  }
  return true;
}
