import { areaOf, bottom, contains, grown, right, sharedArea, type Box } from "../../../base/boxes.js";
import { mapped, type Work } from "../../../base/slices.js";
import { clip, contrast, pixelsOf } from "../../pixels.js";
import type { Frame } from "../../types.js";
import { MAX_SPOTS, spotAt, type Layout } from "../layout/layout.js";
import { findLoners } from "../layout/loners.js";
import { pieceOf, type Piece } from "../lines.js";
import { inkOf } from "../recognition/ink.js";
import { BY_SHAPE } from "./check.js";
import { CERTAIN, Guess } from "./guess.js";

/** Icons, rules and specks are drawn just like these, so only the line finder can tell that one is text. */
const LIKE_ICONS = /^[-+=×<>^|.'xvoil0]$/i;
/** In pixels: a glyph's soft edge, and the least bare ground beyond that. */
const SOFT_EDGE = 1;
const LEAST_MARGIN = 3;
/** A key's gradient changes less than this around a character. */
const MOST_SHADING = 12;

const found = new WeakMap<Layout["spots"], Piece[]>();

/** The pieces, with each of these characters that stands alone where the line finder took none of it, or a part. */
export function* withPassedOver(pieces: Piece[], characters: readonly string[], layout: Layout): Work<Piece[]> {
  const sought = characters.filter((each) => !LIKE_ICONS.test(each)).map((each) => each.toLowerCase());
  if (sought.length === 0) return pieces;
  found.set(layout.spots, found.get(layout.spots) ?? (yield* findPassedOver(layout)));
  const added = found.get(layout.spots)!.filter(({ words }) => sought.includes(words[0]!.text.toLowerCase()));
  return [...pieces.filter(({ spot }) => added.every((each) => sharedArea(each.spot.box, spot.box) === 0)), ...added];
}

function* findPassedOver({ edges, spots }: Layout): Work<Piece[]> {
  const { frame } = edges;
  const screen = { ...frame, pixels: pixelsOf(frame) };
  const piecesAt = (box: Box): Piece[] => {
    const isPart = (other: Box): boolean => sharedArea(grown(box, SOFT_EDGE), other) === areaOf(other);
    if (!standsClear(frame, box) || spots.some((each) => sharedArea(each.box, box) > 0 && !isPart(each.box))) return [];
    const spot = spotAt(screen, box);
    const guess = Guess.of(inkOf(spot.crop));
    if (!guess || guess.chance < CERTAIN) return [];
    const inCrop = { x: 1, y: 1, width: spot.crop.width - 2, height: spot.crop.height - 2 };
    return [pieceOf(frame, spot, [{ text: guess.character, box: inCrop, confidence: BY_SHAPE }])];
  };
  return (yield* mapped((yield* findLoners(edges)).slice(0, MAX_SPOTS), piecesAt)).flat();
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
