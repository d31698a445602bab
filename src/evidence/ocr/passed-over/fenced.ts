import { sharedArea, type Box } from "../../../base/boxes.js";
import type { Work } from "../../../base/slices.js";
import { pixelsOf } from "../../pixels.js";
import { findGlyphs } from "../layout/glyphs.js";
import { spotAt, type Layout, type Spot } from "../layout/layout.js";
import { isCharacterSized, isFenced, wholeShape } from "../layout/whole-shape.js";

/** In pixels: the least of a character that must be scored as text. */
const LEAST_SEED = 4;

/** The characters that the line finder half saw, beside a caret or in a tight field. */
export function* fencedIn({ edges, spots }: Layout): Work<Spot[]> {
  const screen = { ...edges.frame, pixels: pixelsOf(edges.frame) };
  const found: Spot[] = [];
  const isOpen = (box: Box): boolean =>
    [spots, found].every((all) => all.every((each) => sharedArea(each.box, box) === 0));
  for (const seed of yield* findGlyphs(edges)) {
    if (seed.height < LEAST_SEED || !isCharacterSized(seed) || !isOpen(seed)) continue;
    const box = wholeShape(edges, { x: seed.x, y: seed.y, width: seed.width - 1, height: seed.height - 1 });
    if (isOpen(box) && isFenced(edges, box)) found.push(spotAt(screen, box));
    yield;
  }
  return found;
}
