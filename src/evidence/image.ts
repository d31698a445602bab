import { readFile, stat } from "node:fs/promises";
import sharp, { type Sharp } from "sharp";
import type { Box } from "../base/boxes.js";
import { UsageError, messageOf } from "../base/errors.js";
import { MOST_MEGAPIXELS } from "../base/size-limits.js";
import { blackedOut } from "./pixels.js";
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
  return frameOf(image.flatten({ background: "white" }).toColourspace("srgb")).catch((error) =>
    refuse(`the image is damaged or cut short (${messageOf(error).split("\n")[0]})`),
  );
}

/** The file that each decoded frame came from, which saves encoding it again. */
const sources = new WeakMap<Frame, Buffer>();

/** A screenshot that a program has just made. */
export async function decodeFrame(png: Buffer): Promise<Frame> {
  const frame = await frameOf(sharp(png));
  sources.set(frame, png);
  return frame;
}

export async function encodePng(frame: Frame, blackOut: readonly Box[]): Promise<Buffer> {
  const source = sources.get(frame);
  if (source && blackOut.length === 0) return source;
  const { width, height, pixels } = blackedOut(frame, blackOut);
  // Reversed, a pixel's bytes are a spare one, red, green and blue. So sharp is given them from the second on.
  const bytes = Buffer.allocUnsafe(pixels.length + 4);
  pixels.copy(bytes);
  const rgba = bytes.swap32().subarray(1, 1 + pixels.length);
  return sharp(rgba, { raw: { width, height, channels: 4 } })
    .removeAlpha()
    .png({ compressionLevel: 2 })
    .toBuffer();
}

/** The other way from `encodePng`. Each pixel's top byte is 0: with it set, V8 would keep each one as a float. */
async function frameOf(image: Sharp): Promise<Frame> {
  const { data, info } = await image
    .removeAlpha()
    .ensureAlpha(0)
    .raw({ depth: "uchar" })
    .toBuffer({ resolveWithObject: true });
  data.copyWithin(1, 0);
  data[0] = 0;
  return { width: info.width, height: info.height, pixels: data.swap32() };
}

/** A PNG of a view, with any secret blacked out. */
export function encodeView({ frame, concealed }: { frame: Frame; concealed: { boxes: Box[] } }): Promise<Buffer> {
  return encodePng(frame, concealed.boxes);
}
