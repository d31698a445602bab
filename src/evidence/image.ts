import { readFile, stat } from "node:fs/promises";
import sharp from "sharp";
import type { Box } from "../base/boxes.js";
import { UsageError, messageOf } from "../base/errors.js";
import { inSlices, type Work } from "../base/slices.js";
import { clip, pixelsOf } from "./pixels.js";
import type { Frame } from "./types.js";

/** An 8K screen has 33 million. */
const MAX_MEGAPIXELS = 36;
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
  if (width * height > MAX_MEGAPIXELS * 1e6) {
    refuse(`${width}x${height} is over the limit of ${MAX_MEGAPIXELS} megapixels`);
  }
  const { data, info } = await image
    .flatten({ background: "white" })
    .toColourspace("srgb")
    .ensureAlpha()
    .raw({ depth: "uchar" })
    .toBuffer({ resolveWithObject: true })
    .catch((error) => refuse(`the image is damaged or cut short (${messageOf(error).split("\n")[0]})`));
  const frame = { width: info.width, height: info.height, pixels: data };
  return { ...frame, pixels: await inSlices(swapRedAndBlue(frame)) };
}

/** A screenshot that a program has just made. */
export async function decodeFrame(png: Buffer): Promise<Frame> {
  const { data, info } = await sharp(png).ensureAlpha().raw().toBuffer({ resolveWithObject: true });
  const { width, height } = info;
  const pixels = pixelsOf({ width, height, pixels: data });
  swapRange(pixels, pixels, 0, pixels.length);
  return { width, height, pixels: Buffer.from(pixels.buffer, pixels.byteOffset, pixels.byteLength) };
}

export async function encodePng(frame: Frame, blackOut: readonly Box[]): Promise<Buffer> {
  const { width, height } = frame;
  const rgba = await inSlices(swapRedAndBlue(frame));
  for (const box of blackOut.map((each) => clip(each, frame))) {
    for (let y = box.y; y < box.y + box.height; y++) {
      rgba.fill(0, (y * width + box.x) * 4, (y * width + box.x + box.width) * 4);
    }
  }
  return sharp(rgba, { raw: { width, height, channels: 4 } })
    .removeAlpha()
    .png({ compressionLevel: 2 })
    .toBuffer();
}

function* swapRedAndBlue(frame: Frame): Work<Buffer> {
  const from = pixelsOf(frame);
  const to = new Uint32Array(from.length);
  for (let y = 0; y < frame.height; y++) {
    swapRange(from, to, y * frame.width, (y + 1) * frame.width);
    yield;
  }
  return Buffer.from(to.buffer);
}

function swapRange(from: Uint32Array, to: Uint32Array, start: number, end: number): void {
  for (let at = start; at < end; at++) {
    const pixel = from[at]!;
    to[at] = 0xff000000 | ((pixel & 0xff) << 16) | (pixel & 0xff00) | ((pixel >> 16) & 0xff);
  }
}

/** A PNG of a view, with any secret blacked out. */
export function encodeView({ frame, concealed }: { frame: Frame; concealed: { boxes: Box[] } }): Promise<Buffer> {
  return encodePng(frame, concealed.boxes);
}
