import sharp, { type Region } from "sharp";

const MARGIN = 24;

/** The part of a screenshot that is not bare desktop, since a window may be a small part of its screen. */
export async function contentOf(png: Buffer): Promise<Region> {
  const { width, height } = await sharp(png).metadata();
  const { info } = await sharp(png).trim({ threshold: 2, lineArt: true }).raw().toBuffer({ resolveWithObject: true });
  const x = -(info.trimOffsetLeft ?? 0);
  const y = -(info.trimOffsetTop ?? 0);
  const left = Math.max(0, x - MARGIN);
  const top = Math.max(0, y - MARGIN);
  return {
    left,
    top,
    width: Math.min(width, x + info.width + MARGIN) - left,
    height: Math.min(height, y + info.height + MARGIN) - top,
  };
}
