/** A rectangle in screen pixels. */
export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

export type Size = Pick<Box, "width" | "height">;

export function right(box: Box): number {
  return box.x + box.width;
}

export function bottom(box: Box): number {
  return box.y + box.height;
}

export function union(a: Box, b: Box): Box {
  const x = Math.min(a.x, b.x);
  const y = Math.min(a.y, b.y);
  return { x, y, width: Math.max(right(a), right(b)) - x, height: Math.max(bottom(a), bottom(b)) - y };
}

/** The columns that both boxes cover. When negative, the gap between them. */
export function sharedWidth(a: Box, b: Box): number {
  return Math.min(right(a), right(b)) - Math.max(a.x, b.x);
}

/** The rows that both boxes cover. When negative, the gap between them. */
export function sharedHeight(a: Box, b: Box): number {
  return Math.min(bottom(a), bottom(b)) - Math.max(a.y, b.y);
}

export function onOneRow(a: Box, b: Box): boolean {
  return sharedHeight(a, b) >= 0.6 * Math.min(a.height, b.height);
}

/** The pixels that both boxes cover. */
export function sharedArea(a: Box, b: Box): number {
  return Math.max(0, sharedWidth(a, b)) * Math.max(0, sharedHeight(a, b));
}

/** Whether much of the smaller lies in the other, as with two readings of one word. */
export function overlaps(a: Box, b: Box): boolean {
  return sharedArea(a, b) >= 0.4 * Math.min(areaOf(a), areaOf(b));
}

export function middle({ x, y, width, height }: Box): { x: number; y: number } {
  return { x: Math.floor(x + width / 2), y: Math.floor(y + height / 2) };
}

export function contains(box: Box, { x, y }: { x: number; y: number }): boolean {
  return x >= box.x && y >= box.y && x < right(box) && y < bottom(box);
}

export function encloses(outer: Box, inner: Box): boolean {
  return sharedArea(outer, inner) === areaOf(inner);
}

/** The box that both cover. It has no width or height if there is none. */
export function intersection(a: Box, b: Box): Box {
  const width = Math.max(0, sharedWidth(a, b));
  const height = Math.max(0, sharedHeight(a, b));
  return { x: Math.max(a.x, b.x), y: Math.max(a.y, b.y), width, height };
}

export function isEmpty({ width, height }: Size): boolean {
  return width <= 0 || height <= 0;
}

export function areaOf({ width, height }: Size): number {
  return width * height;
}

/** Larger by this much on each side, or smaller if it is negative. */
export function grown({ x, y, width, height }: Box, pixels: number): Box {
  return { x: x - pixels, y: y - pixels, width: width + 2 * pixels, height: height + 2 * pixels };
}
