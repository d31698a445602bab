import sharp from "sharp";
import { bottom, right } from "../../../base/boxes.js";
import { evenStretch } from "./pitch.js";
import type { Print } from "./print.js";
import { isHeavy } from "./weight.js";

/** One way to draw a line for Tesseract. */
export interface Scaling {
  /** The height of a capital, in pixels. */
  ascent: number;
  /** The row that the letters stand on, where their descenders leave room. */
  baseline: number;
  /** Over 1, the letters are widened. "even" gives the strokes of every font the same pitch. */
  stretch: number | "even";
  /** Over 1, soft edges are lightened, so that strokes are thinner. */
  gamma: number;
}

/** The English model's own input height. */
export const HEIGHT = 36;
/** Tesseract's coordinates are 16 bits. */
const MAX_WIDTH = 32_000;
/** Times the gamma, for a heavy line. It saves about half of the mistakes there, and would add some to a light one. */
const THINNING = 2;

/**
 * The first is for every line, and the others are for a vote. Of 17 scalings tried on the tuning corpus's doubtful
 * lines, the second made the fewest mistakes alone. The first is a tenth narrower than it on average, and so quicker.
 */
export const SCALINGS: readonly Scaling[] = [
  { ascent: 21, baseline: 26, stretch: "even", gamma: 0.9 },
  { ascent: 21, baseline: 26, stretch: 1.1, gamma: 0.9 },
  { ascent: 24, baseline: 27, stretch: 1, gamma: 1.25 },
  { ascent: 21, baseline: 23, stretch: 1.25, gamma: 1 },
  { ascent: 23, baseline: 27, stretch: 1.55, gamma: 1 },
];

export interface ScaledLine {
  /** A PGM file, which costs nothing to encode or decode. */
  file: Uint8Array;
  /** The ink's column for one of the picture's. */
  columnOf: (x: number) => number;
}

/**
 * Draws the line in black on white, at the size that the model was trained on. It has no side margins:
 * with 8 pixels, about one line in twenty gained an opening quote.
 */
export async function draw(print: Print, scaling: Scaling): Promise<ScaledLine> {
  const { ink, box, ascent } = print;
  const stretch = scaling.stretch === "even" ? evenStretch(print) : scaling.stretch;
  const left = Math.max(0, box.x - 1);
  const top = Math.max(0, box.y - 1);
  const area = {
    left,
    top,
    width: Math.min(ink.width, right(box) + 1) - left,
    height: Math.min(ink.height, bottom(box) + 1) - top,
  };
  const scale = Math.min(scaling.ascent / ascent, HEIGHT / area.height);
  const width = Math.min(MAX_WIDTH, Math.ceil(area.width * scale * stretch));
  const height = Math.max(1, Math.round(area.height * scale));
  const above = Math.max(0, Math.min(HEIGHT - height, Math.round(scaling.baseline - (ascent + 1) * scale)));
  const scaled = await sharp(ink.values, { raw: { width: ink.width, height: ink.height, channels: 1 } })
    .extract(area)
    .resize(width, height, { fit: "fill" })
    .toColourspace("b-w")
    .raw()
    .toBuffer();

  const gamma = isHeavy(print) ? THINNING * scaling.gamma : scaling.gamma;
  const shades = Uint8Array.from({ length: 256 }, (_, value) => 255 - 255 * (value / 255) ** gamma);
  const header = `P5 ${width} ${HEIGHT} 255\n`;
  const file = Buffer.alloc(header.length + width * HEIGHT, 255);
  file.write(header);
  for (let y = 0; y < height; y++) {
    const row = header.length + (above + y) * width;
    for (let x = 0; x < width; x++) file[row + x] = shades[scaled[y * width + x]!]!;
  }
  return { file, columnOf: (x) => left + (x * area.width) / width };
}
