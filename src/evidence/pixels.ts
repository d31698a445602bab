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

export function sameRow(a: Frame, b: Frame, y: number): boolean {
  const start = y * a.width * 4;
  const end = start + a.width * 4;
  return a.pixels.compare(b.pixels, start, end, start, end) === 0;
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

/** The share of the screen's tiles that differ, from 0 to 1. */
export function changedShare(a: Frame, b: Frame): number {
  if (a.width !== b.width || a.height !== b.height) return 1;
  if (a.pixels.equals(b.pixels)) return 0;
  const before = pixelsOf(a);
  const after = pixelsOf(b);
  const columns = Math.ceil(a.width / TILE);
  const changed = new Uint8Array(columns * Math.ceil(a.height / TILE));
  let count = 0;
  for (let y = 0; y < a.height; y++) {
    if (sameRow(a, b, y)) continue;
    for (let column = 0; column < columns; column++) {
      const tile = Math.floor(y / TILE) * columns + column;
      const end = y * a.width + Math.min(a.width, (column + 1) * TILE);
      for (let at = y * a.width + column * TILE; at < end && !changed[tile]; at++) {
        if (((before[at]! ^ after[at]!) & COLOUR_BITS) === 0) continue;
        changed[tile] = 1;
        count++;
      }
    }
  }
  return count / changed.length;
}

/** Whether two frames have the same pixels in a box. */
export function isSameIn(a: Frame, b: Frame, box: Box): boolean {
  if (a.width !== b.width || a.height !== b.height) return false;
  const { x, y, width, height } = clip(box, a);
  const before = pixelsOf(a);
  const after = pixelsOf(b);
  for (let row = y; row < y + height; row++) {
    if (sameRow(a, b, row)) continue;
    for (let at = row * a.width + x, end = at + width; at < end; at++) {
      if ((before[at]! ^ after[at]!) & COLOUR_BITS) return false;
    }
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
    for (let at = row * frame.width + x, end = at + width; at < end; at++) {
      if (pixels[at] !== first && contrast(pixels[at]!, first) > mostContrast) return false;
    }
  }
  return true;
}
