import type { Box } from "../base/boxes.js";
import type { Frame } from "./types.js";

/** About one character: a caret changes two or three tiles. */
const TILE = 16;
const COLOUR_BITS = 0xffffff;

/** The frame's pixels as 0x??RRGGBB. The top byte is whatever X left there. */
export function pixelsOf({ pixels, width, height }: Frame): Uint32Array {
  const aligned = pixels.byteOffset % 4 === 0 ? pixels : new Uint8Array(pixels);
  return new Uint32Array(aligned.buffer, aligned.byteOffset, width * height);
}

/** Past the frame's edge, the edge is repeated. */
export function colourAt({ pixels, width, height }: Frame, x: number, y: number): number {
  const column = Math.min(width - 1, Math.max(0, x));
  const row = Math.min(height - 1, Math.max(0, y));
  return pixels.readUInt32LE(4 * (row * width + column)) & COLOUR_BITS;
}

/** Whether row `y` of one frame is the same as a row of another. */
export function sameRow(a: Frame, b: Frame, y: number, yInB = y): boolean {
  const bytes = 4 * a.width;
  return a.pixels.compare(b.pixels, yInB * bytes, (yInB + 1) * bytes, y * bytes, (y + 1) * bytes) === 0;
}

/** The first place from `start` on where two frames' pixels differ, or else `end`. */
export function firstChange(a: Uint32Array, b: Uint32Array, start: number, end: number): number {
  let at = start;
  while (at < end && ((a[at]! ^ b[at]!) & COLOUR_BITS) === 0) at++;
  return at;
}

/** The place after the last one before `end` where they differ, or else `start`. */
export function endOfChanges(a: Uint32Array, b: Uint32Array, start: number, end: number): number {
  let at = end;
  while (at > start && ((a[at - 1]! ^ b[at - 1]!) & COLOUR_BITS) === 0) at--;
  return at;
}

/** A colour's red, green or blue, for a `shift` of 16, 8 or 0. */
export function channel(colour: number, shift: number): number {
  return (colour >> shift) & 255;
}

/** The largest difference in any one channel, so that red on an equally bright green still counts. */
export function contrast(a: number, b: number): number {
  return Math.max(
    Math.abs((a & 255) - (b & 255)),
    Math.abs(((a >> 8) & 255) - ((b >> 8) & 255)),
    Math.abs(((a >> 16) & 255) - ((b >> 16) & 255)),
  );
}

/** The whole pixels of the frame that the box touches. */
export function clip(box: Box, frame: Frame): Box {
  const x = Math.max(0, Math.floor(box.x));
  const y = Math.max(0, Math.floor(box.y));
  const width = Math.min(frame.width, Math.ceil(box.x + box.width)) - x;
  const height = Math.min(frame.height, Math.ceil(box.y + box.height)) - y;
  return width > 0 && height > 0 ? { x, y, width, height } : { x: 0, y: 0, width: 0, height: 0 };
}

/** A copy of the frame with each box black, or the frame itself if there is no box. */
export function blackedOut(frame: Frame, boxes: readonly Box[]): Frame {
  if (boxes.length === 0) return frame;
  const pixels = Buffer.from(frame.pixels);
  for (const box of boxes.map((each) => clip(each, frame))) {
    for (let y = box.y; y < box.y + box.height; y++) {
      const start = 4 * (y * frame.width + box.x);
      pixels.fill(0, start, start + 4 * box.width);
    }
  }
  return { ...frame, pixels };
}

/** The share of the screen's tiles that differ, from 0 to 1. */
export function changedShare(a: Frame, b: Frame): number {
  if (a.width !== b.width || a.height !== b.height) return 1;
  if (a.pixels === b.pixels || a.pixels.equals(b.pixels)) return 0;
  const before = pixelsOf(a);
  const after = pixelsOf(b);
  const columns = Math.ceil(a.width / TILE);
  const changed = new Uint8Array(columns * Math.ceil(a.height / TILE));
  let count = 0;
  for (let y = 0; y < a.height; y++) {
    // Most rows of a screen repeat the one above, which has marked their tiles already.
    const isRepeat = y % TILE > 0 && sameRow(a, a, y, y - 1) && sameRow(b, b, y, y - 1);
    if (isRepeat || sameRow(a, b, y)) continue;
    const tiles = changed.subarray(Math.floor(y / TILE) * columns);
    count += markChanged(before, after, y * a.width, (y + 1) * a.width, tiles);
  }
  return count / changed.length;
}

/** Marks the tiles that differ in one row of pixels, and counts those that were not marked before. */
function markChanged(a: Uint32Array, b: Uint32Array, start: number, end: number, tiles: Uint8Array): number {
  let count = 0;
  for (let tile = 0; start + tile * TILE < end; tile++) {
    const at = start + tile * TILE;
    const stop = Math.min(end, at + TILE);
    if (tiles[tile] === 1 || firstChange(a, b, at, stop) === stop) continue;
    tiles[tile] = 1;
    count++;
  }
  return count;
}

/** Whether two frames have the same pixels in a box. */
export function isSameIn(a: Frame, b: Frame, box: Box): boolean {
  if (a.width !== b.width || a.height !== b.height) return false;
  const { x, y, width, height } = clip(box, a);
  const before = pixelsOf(a);
  const after = pixelsOf(b);
  for (let row = y; row < y + height; row++) {
    const end = row * a.width + x + width;
    if (!sameRow(a, b, row) && firstChange(before, after, end - width, end) < end) return false;
  }
  return true;
}

/** Whether the part of the box that is in the frame has one colour. */
export function isBlank(frame: Frame, box: Box): boolean {
  return isFlat(frame, box, 0);
}

/** Of 255. A gradient or a shadow changes a ground by less, and the palest border or disabled text by more. */
const FLAT_CONTRAST = 14;

/** Whether nothing is drawn in the part of the box that is in the frame. */
export function isFlat(frame: Frame, box: Box, mostContrast = FLAT_CONTRAST): boolean {
  const { x, y, width, height } = clip(box, frame);
  const pixels = pixelsOf(frame);
  const first = pixels[y * frame.width + x]!;
  for (let row = y; row < y + height; row++) {
    const start = row * frame.width + x;
    const isRepeat = row > y && sameRow(frame, frame, row, row - 1);
    if (!isRepeat && !areNear(pixels.subarray(start, start + width), first, mostContrast)) return false;
  }
  return true;
}

function areNear(pixels: Uint32Array, colour: number, mostContrast: number): boolean {
  for (let at = 0; at < pixels.length; at++) {
    if (pixels[at] !== colour && contrast(pixels[at]!, colour) > mostContrast) return false;
  }
  return true;
}
