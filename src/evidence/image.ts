import { readFile, stat } from "node:fs/promises";
import sharp, { type OutputInfo } from "sharp";
import type { Box } from "../base/boxes.js";
import { UsageError, messageOf } from "../base/errors.js";
import { MOST_MEGAPIXELS } from "../base/size-limits.js";
import { atOnce, inSlices, type Work } from "../base/slices.js";
import { clip, pixelsOf } from "./pixels.js";
import type { Frame } from "./types.js";

/** An 8K screen has 33 million. */
const MAX_MEGABYTES = 128;

/** Reads an image file as a frame. What is transparent becomes white. */
export async function loadFrame(path: string): Promise<Frame> {
  const refuse = (why: string): never => {
    throw new UsageError(`Cannot read ${path}: ${why}.`);
  };
  const file = await stat(path).catch((error: NodeJS.ErrnoException) =>
    refuse(error.code === "ENOENT" ? "there is no such file" : error.message),
  );
  if (!file.isFile()) refuse(file.isDirectory() ? "it is a folder, not an image" : "it is not a regular file");
  if (file.size > MAX_MEGABYTES * 2 ** 20) refuse(`it is over the limit of ${MAX_MEGABYTES} MB`);

  // Given a path, sharp may answer from its cache after the file has changed.
  const bytes = await readFile(path).catch((error) => refuse(messageOf(error)));
  if (bytes.length === 0) refuse("it is empty, not an image");
  const image = sharp(bytes, { limitInputPixels: false, failOn: "error", autoOrient: true });
  const { width, height } = await image.metadata().catch(() => refuse("it is not an image"));
  if (width * height > MOST_MEGAPIXELS * 1e6) {
    refuse(`${width}x${height} is over the limit of ${MOST_MEGAPIXELS} megapixels`);
  }
  const { data, info } = await image
    .flatten({ background: "white" })
    .toColourspace("srgb")
    .raw({ depth: "uchar" })
    .toBuffer({ resolveWithObject: true })
    .catch((error) => refuse(`the image is damaged or cut short (${messageOf(error).split("\n")[0]})`));
  return inSlices(frameOf(data, info));
}

/** The file that each decoded frame came from, which saves encoding it again. */
const sources = new WeakMap<Frame, Buffer>();

/** A screenshot that a program has just made. */
export async function decodeFrame(png: Buffer): Promise<Frame> {
  const { data, info } = await sharp(png).raw().toBuffer({ resolveWithObject: true });
  const frame = atOnce(frameOf(data, info));
  sources.set(frame, png);
  return frame;
}

export async function encodePng(frame: Frame, blackOut: readonly Box[]): Promise<Buffer> {
  const source = sources.get(frame);
  if (source && blackOut.length === 0) return source;
  const { width, height } = frame;
  const rgb = await inSlices(rgbOf(frame));
  for (const box of blackOut.map((each) => clip(each, frame))) {
    for (let y = box.y; y < box.y + box.height; y++) {
      rgb.fill(0, (y * width + box.x) * 3, (y * width + box.x + box.width) * 3);
    }
  }
  return sharp(rgb, { raw: { width, height, channels: 3 } })
    .png({ compressionLevel: 2 })
    .toBuffer();
}

/** Each pixel's top byte stays 0. With it set, V8 would keep every pixel that it reads as a float. */
function* frameOf(rgb: Buffer, { width, height, channels }: OutputInfo): Work<Frame> {
  const pixels = new Uint32Array(width * height);
  for (let y = 0; y < height; y++) {
    packRow(rgb, channels, pixels, y * width, (y + 1) * width);
    yield;
  }
  return { width, height, pixels: Buffer.from(pixels.buffer) };
}

function packRow(rgb: Buffer, channels: number, pixels: Uint32Array, start: number, end: number): void {
  for (let at = start; at < end; at++) {
    const from = at * channels;
    pixels[at] = (rgb[from]! << 16) | (rgb[from + 1]! << 8) | rgb[from + 2]!;
  }
}

function* rgbOf(frame: Frame): Work<Buffer> {
  const pixels = pixelsOf(frame);
  const rgb = Buffer.allocUnsafe(3 * pixels.length);
  for (let y = 0; y < frame.height; y++) {
    unpackRow(pixels, rgb, y * frame.width, (y + 1) * frame.width);
    yield;
  }
  return rgb;
}

function unpackRow(pixels: Uint32Array, rgb: Buffer, start: number, end: number): void {
  for (let at = start; at < end; at++) {
    const to = 3 * at;
    const pixel = pixels[at]!;
    rgb[to] = pixel >> 16;
    rgb[to + 1] = pixel >> 8;
    rgb[to + 2] = pixel;
  }
}

/** A PNG of a view, with any secret blacked out. */
export function encodeView({ frame, concealed }: { frame: Frame; concealed: { boxes: Box[] } }): Promise<Buffer> {
  return encodePng(frame, concealed.boxes);
}
