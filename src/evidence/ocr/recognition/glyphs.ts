import { right, union, type Box } from "../../../base/boxes.js";
import type { Print } from "./print.js";
import { wordsIn, type Sign } from "./signs.js";
import { wordsOf } from "./words.js";

/** A word as it was read, and as it is printed. */
export interface Spelt {
  word: Sign[];
  /** From left to right. Letters that touch or overhang each other make one. */
  glyphs: Box[];
}

/** Counting glyphs places a character more exactly than Tesseract's own positions do. */
export function glyphsOf(signs: readonly Sign[], print: Print): Spelt[] {
  const boxes = wordsOf(signs, print).map(({ box }) => box);
  return wordsIn(signs).map((word, at) => {
    const glyphs: Box[] = [];
    for (const mark of print.marks) {
      const middle = mark.x + mark.width / 2;
      const last = glyphs.at(-1);
      if (middle < boxes[at]!.x || middle > right(boxes[at]!)) continue;
      if (last && mark.x < right(last)) glyphs[glyphs.length - 1] = union(last, mark);
      else glyphs.push(mark);
    }
    return { word, glyphs };
  });
}
