import { onOneRow, sharedWidth, union } from "./boxes.js";
import { joinWords } from "./cues/tokens.js";
import type { Spot } from "./layout/layout.js";
import { areApart } from "./layout/panes.js";
import { clip } from "./pixels.js";
import { mapped, type Work } from "./slices.js";
import type { Box, Frame, Line, Word } from "./types.js";

/** What was read at a spot, with boxes in the screen's pixels. */
export interface Piece {
  spot: Spot;
  words: Word[];
  /** The lowest of any word, as first read. */
  confidence: number;
  /** True once it has been put to a vote. */
  settled: boolean;
}

/** In line heights: two spaces of a fixed-width font. */
const LINE_GAP = 1.6;

export function pieceOf(frame: Frame, spot: Spot, read: readonly Word[]): Piece {
  const { box: origin, step } = spot;
  // One pixel more on each side takes in the soft edge of the ink.
  const place = ({ x, y, width, height }: Box): Box => ({
    x: origin.x + (x - 2) * step,
    y: origin.y + (y - 2) * step,
    width: (width + 2) * step,
    height: (height + 2) * step,
  });
  const words = read.map((word) => ({ ...word, box: clip(place(word.box), frame) }));
  const confidence = words.length > 0 ? Math.min(...words.map((word) => word.confidence)) : 0;
  return { spot, words, confidence, settled: false };
}

/** Row by row, from left to right. */
export function* linesOf(frame: Frame, pieces: readonly Piece[]): Work<Line[]> {
  const parts = (yield* mapped(pieces, (piece) => (isText(piece) ? [lineOf(piece.words)] : []))).flat();
  const rows: Line[][] = [];
  for (const part of parts.sort((a, b) => 2 * (a.box.y - b.box.y) + a.box.height - b.box.height)) {
    const row = rows.at(-1);
    if (row && onOneRow(row[0]!.box, part.box) && onOneRow(row.at(-1)!.box, part.box)) row.push(part);
    else rows.push([part]);
  }
  const lines: Line[] = [];
  for (const row of rows) {
    for (const [at, part] of row.sort((a, b) => a.box.x - b.box.x).entries()) {
      const last = lines.at(-1);
      if (!last || (at === 0 && !onOneRow(last.box, part.box))) lines.push(part);
      else if (areApart(frame, last.box, part.box)) lines.push({ ...part, apart: true });
      else if (at > 0 && areClose(last.box, part.box)) Object.assign(last, lineOf([...last.words, ...part.words]));
      else lines.push(part);
    }
    yield;
  }
  return lines;
}

function areClose(a: Box, b: Box): boolean {
  const [low, high] = [Math.min(a.height, b.height), Math.max(a.height, b.height)];
  return high <= 1.6 * low && -sharedWidth(a, b) <= LINE_GAP * (low - 2) - 2;
}

/** Icons and scraps of borders are read as a character or two, with little confidence. */
function isText({ words }: Piece): boolean {
  const text = words.map((word) => word.text).join("");
  const letters = text.replace(/[^\p{L}\p{N}]/gu, "").length;
  const confidence = Math.max(...words.map((word) => word.confidence));
  if (/^[|()[\]{}©®]{0,2}$|^\[.?\]$/.test(text) && !/\p{L}|\d/u.test(text)) return false;
  return letters >= 4 || text.length >= 6 || confidence >= (letters >= 2 ? 30 : 60);
}

function lineOf(words: Word[]): Line {
  return { text: joinWords(words.map(({ text }) => text)), box: words.map(({ box }) => box).reduce(union), words };
}
