import { contains, middle, onOneRow, sharedHeight, sharedWidth, union, type Box } from "../../base/boxes.js";
import { mapped, type Work } from "../../base/slices.js";
import { clip } from "../pixels.js";
import { joinWords } from "../text/tokens.js";
import type { Frame, Line, Word } from "../types.js";
import { BY_SHAPE } from "./characters/check.js";
import type { Spot } from "./layout/layout.js";
import { areApart } from "./layout/panes.js";
import { cellsOf, markEnds } from "./layout/paragraphs.js";
import { confidenceOf } from "./recognition/words.js";

/** What was read at a spot, with boxes in the screen's pixels. */
export interface Piece {
  spot: Spot;
  words: Word[];
  /** The lowest of any word, as first read. */
  confidence: number;
  /** True once it has been put to a vote. */
  settled: boolean;
  isTurned?: boolean;
}

/** In line heights: two spaces of a fixed-width font. */
const LINE_GAP = 1.6;

export function pieceOf(frame: Frame, spot: Spot, read: readonly Word[]): Piece {
  const words = placed(frame, spot, read);
  return { spot, words, confidence: confidenceOf(words), settled: false };
}

/** Words that were read in a crop, with their boxes on the screen. */
export function placed(frame: Frame, { box: origin, step }: Pick<Spot, "box" | "step">, read: readonly Word[]): Word[] {
  // One pixel more on each side takes in the soft edge of the ink.
  const place = ({ x, y, width, height }: Box): Box => ({
    x: origin.x + (x - 2) * step,
    y: origin.y + (y - 2) * step,
    width: (width + 2) * step,
    height: (height + 2) * step,
  });
  return read.map((word) => ({ ...word, box: clip(place(word.box), frame) }));
}

/** Row by row, from left to right. Text that is turned on its side is in no row, and comes last. */
export function* linesOf(
  frame: Frame,
  pieces: readonly Pick<Piece, "words" | "isTurned">[],
  windows: readonly Box[] = [],
): Work<Line[]> {
  const partsOf = ({ words }: Pick<Piece, "words">): Line[] => (isText(words) ? byWindow(words, windows) : []);
  const parts = (yield* mapped(pieces, (piece) => (piece.isTurned ? [] : partsOf(piece)))).flat();
  const lines: Line[] = [];
  for (const row of rowsOf(parts)) {
    for (const [at, part] of row.sort((a, b) => a.box.x - b.box.x).entries()) {
      const last = lines.at(-1);
      if (!last || (at === 0 && !onOneRow(last.box, part.box))) lines.push(part);
      else if (last.window !== part.window || areApart(frame, last.box, part.box)) lines.push({ ...part, apart: true });
      else if (at > 0 && areClose(last.box, part.box)) Object.assign(last, lineOf([...last.words, ...part.words]));
      else lines.push(part);
    }
    yield;
  }
  for (const line of lines) {
    const cells = cellsOf(frame, line);
    if (cells.length > 0) line.cells = cells;
  }
  yield* markEnds(frame, lines);
  const turned = pieces.filter(({ isTurned }) => isTurned).flatMap(partsOf);
  return [...lines, ...turned.map((line): Line => ({ ...line, isTurned: true, apart: true, ends: "surely" }))];
}

function rowsOf(parts: readonly Line[]): Line[][] {
  const rows: Line[][] = [];
  for (const part of parts.toSorted((a, b) => 2 * (a.box.y - b.box.y) + a.box.height - b.box.height)) {
    const row = rows.at(-1) ?? [];
    if (row[0] && onOneRow(row[0].box, part.box) && onOneRow(row.at(-1)!.box, part.box)) row.push(part);
    else rows.push([...row.splice(bestCut([...row, part])), part]);
  }
  return rows;
}

/**
 * Where a row ends that has come to span too much: between the two that are least level. So a menu's item stays with its
 * shortcut, though the page behind has a line that is nearly level with one of them.
 */
function bestCut(parts: readonly Line[]): number {
  const last = parts.length - 1;
  const levelnessAt = (at: number): number => levelness(parts[at - 1]!.box, parts[at]!.box);
  let cut = last;
  for (let at = last - 1; at > 0 && onOneRow(parts[at]!.box, parts[last]!.box); at--) {
    if (levelnessAt(at) < levelnessAt(cut)) cut = at;
  }
  return cut;
}

/** The share of their height that two boxes have in common. */
function levelness(a: Box, b: Box): number {
  return sharedHeight(a, b) / union(a, b).height;
}

/** A dialog's text can be level with the text that it cuts off, and so be read with it as one piece. */
function byWindow(words: Word[], windows: readonly Box[]): Line[] {
  if (windows.length === 0) return [lineOf(words)];
  const windowOf = ({ box }: Word): number => windows.findLastIndex((window) => contains(window, middle(box)));
  return [...new Set(words.map(windowOf))].map((window) => ({
    ...lineOf(words.filter((word) => windowOf(word) === window)),
    window,
  }));
}

function areClose(a: Box, b: Box): boolean {
  const low = Math.min(a.height, b.height);
  const high = Math.max(a.height, b.height);
  return high <= 1.6 * low && -sharedWidth(a, b) <= LINE_GAP * (low - 2) - 2;
}

/** Icons and scraps of borders are read as a character or two, with little confidence. */
export function isText(words: readonly Word[]): boolean {
  const text = words.map((word) => word.text).join("");
  const letters = text.replace(/[^\p{L}\p{N}]/gu, "").length;
  const confidence = Math.max(...words.map((word) => word.confidence));
  if (confidence === BY_SHAPE) return text !== "|";
  if (/^(?:[|[\]{}©®]|[|()[\]{}©®]{2}|\[.\])?$/.test(text) && !/\p{L}|\d/u.test(text)) return false;
  if (/^[()]$/.test(text)) return confidence >= 80;
  return letters >= 4 || text.length >= 6 || confidence >= (letters >= 2 ? 30 : 60);
}

function lineOf(words: Word[]): Line {
  return { text: joinWords(words.map(({ text }) => text)), box: words.map(({ box }) => box).reduce(union), words };
}
