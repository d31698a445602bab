import sharp from "sharp";
import type { Size } from "../../base/boxes.js";

export const FPS = 10;

/** Narrower than this, a caption would have a few words to a line. */
const NARROWEST = 640;
export const LARGEST = { mp4: { width: 1920, height: 1440 }, gif: { width: 960, height: 900 } };

/** The size of the screen's part of the video. H.264 as browsers play it has even sides. */
export function canvasFor(screen: Size, largest: Size): Size {
  const fits = Math.min(largest.width / screen.width, largest.height / screen.height);
  const scale = Math.min(fits, Math.max(1, NARROWEST / screen.width));
  const even = (length: number): number => Math.max(2, 2 * Math.floor(length / 2));
  return { width: even(Math.max(NARROWEST, screen.width * scale)), height: even(screen.height * scale) };
}

/** A picture as RGB rows that fill the canvas. */
export function onCanvas(picture: string | Buffer, canvas: Size): Promise<Buffer> {
  return sharp(picture)
    .resize({ ...canvas, fit: "contain", background: "black" })
    .flatten()
    .toColourspace("srgb")
    .raw()
    .toBuffer();
}

/** The ffmpeg filters that do the same. */
export function fitFilters({ width, height }: Size): string[] {
  return [`scale=${width}:${height}:force_original_aspect_ratio=decrease`, `pad=${width}:${height}:-1:-1`];
}
