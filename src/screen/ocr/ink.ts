import { contrast } from "../pixels.js";
import type { Box } from "../types.js";

/** A line's pixels, with one more on each side. */
export interface Crop {
  width: number;
  height: number;
  pixels: Uint32Array;
}

/** A line as ink on paper, whatever its colours were: 0 is the background and 255 is the text. */
export interface Ink {
  width: number;
  height: number;
  values: Uint8Array;
}

export function inkOf({ width, height, pixels }: Crop): Ink {
  const counts = new Map<number, number>();
  for (const pixel of [...pixels.subarray(0, width), ...pixels.subarray(-width)])
    counts.set(pixel, (counts.get(pixel) ?? 0) + 1);
  const ground = [...counts].sort((a, b) => b[1] - a[1])[0]![0];
  const values = Uint8Array.from(pixels, (pixel) => contrast(pixel, ground));
  const most = values.reduce((a, b) => Math.max(a, b), 1);
  return { width, height, values: values.map((value) => (255 * value) / most) };
}

export function cropOf(pixels: Uint32Array, frameWidth: number, box: Box): Crop {
  const [width, height] = [box.width + 2, box.height + 2];
  const crop = new Uint32Array(width * height);
  const lastRow = pixels.length / frameWidth - 1;
  for (let y = 0; y < height; y++) {
    const row = Math.min(lastRow, Math.max(0, box.y + y - 1)) * frameWidth;
    for (let x = 0; x < width; x++) {
      crop[y * width + x] = pixels[row + Math.min(frameWidth - 1, Math.max(0, box.x + x - 1))]! & 0xffffff;
    }
  }
  return { width, height, pixels: crop };
}
