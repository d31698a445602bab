import { createHash } from "node:crypto";
import type { Box } from "../../../base/boxes.js";

/** A rectangle of pixels, as 0xRRGGBB. */
export interface Crop {
  width: number;
  height: number;
  pixels: Uint32Array;
}

/** Every `step`th pixel of the box, with a margin of one. Past the frame's edge, the edge is repeated. */
export function cropOf(frame: Crop, box: Box, step: number): Crop {
  const width = Math.ceil(box.width / step) + 2;
  const height = Math.ceil(box.height / step) + 2;
  const pixels = new Uint32Array(width * height);
  for (let y = 0; y < height; y++) {
    const row = Math.min(frame.height - 1, Math.max(0, box.y + (y - 1) * step)) * frame.width;
    for (let x = 0; x < width; x++) {
      const column = Math.min(frame.width - 1, Math.max(0, box.x + (x - 1) * step));
      pixels[y * width + x] = frame.pixels[row + column]! & 0xffffff;
    }
  }
  return { width, height, pixels };
}

export function keyOf({ width, pixels }: Crop): string {
  return `${width} ${createHash("sha1").update(pixels).digest("base64")}`;
}
