import sharp from "sharp";
import type { Frame, Line } from "../../src/evidence/types.js";

export function flat(width: number, height: number, shade = 255): Frame {
  return { width, height, pixels: Buffer.alloc(width * height * 4, shade) };
}

export async function drawn(svg: string, { width = 640, height = 200, ground = "white" } = {}): Promise<Frame> {
  const page = `<svg width="${width}" height="${height}" font-family="DejaVu Sans" font-size="14">
    <rect width="100%" height="100%" fill="${ground}"/>${svg}</svg>`;
  const pixels = await sharp(Buffer.from(page)).ensureAlpha().raw().toBuffer();
  for (let at = 0; at < pixels.length; at += 4) pixels.subarray(at, at + 3).reverse();
  return { width, height, pixels };
}

export function text(x: number, y: number, words: string, attributes = ""): string {
  return `<text x="${x}" y="${y}" ${attributes}>${words.replace(/&/g, "&amp;").replace(/</g, "&lt;")}</text>`;
}

/** A line as if read at this place, in a font 10 pixels wide and 12 tall. */
export function lineAt(x: number, y: number, words: string): Line {
  const boxOf = (start: number, length: number): Line["box"] => ({
    x: x + 10 * start,
    y,
    width: 10 * length,
    height: 12,
  });
  return {
    text: words,
    box: boxOf(0, words.length),
    words: Array.from(words.matchAll(/\S+/g), ({ 0: word, index }) => ({
      text: word,
      box: boxOf(index, word.length),
      confidence: 95,
    })),
  };
}
