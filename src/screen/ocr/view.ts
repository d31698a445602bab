import sharp from "sharp";
import { bottom, right } from "../boxes.js";
import type { Print } from "./print.js";

/** One way to draw a line for Tesseract. */
export interface View {
  /** The height of a capital, in pixels. */
  ascent: number;
  /** Over 1, the letters are widened. */
  stretch: number;
  /** Over 1, soft edges are lightened, so that strokes are thinner. */
  gamma: number;
}

const HEIGHT = Number(process.env.H ?? 36);
const MARGIN = Number(process.env.M ?? 0);

export const VIEWS: View[] = (process.env.VIEWS ?? "21,1.1,0.85 25,1.2,1.3 19,1.3,1 23,1.4,0.8 26,1,1.5")
  .split(" ")
  .map((v) => {
    const [ascent, stretch, gamma] = v.split(",").map(Number) as [number, number, number];
    return { ascent, stretch, gamma };
  });

export interface Picture {
  /** A PGM file, which costs nothing to encode or decode. */
  file: Uint8Array;
  /** The ink's column for one of the picture's. */
  columnOf: (x: number) => number;
}

/** Draws the line in black on white, at the size that the model was trained on. */
export async function draw({ ink, box, ascent }: Print, view: View): Promise<Picture> {
  const [left, top] = [Math.max(0, box.x - 1), Math.max(0, box.y - 1)];
  const area = {
    left,
    top,
    width: Math.min(ink.width, right(box) + 1) - left,
    height: Math.min(ink.height, bottom(box) + 1) - top,
  };
  const scale = Math.min(view.ascent / ascent, HEIGHT / area.height);
  const [width, height] = [Math.ceil(area.width * scale * view.stretch), Math.max(1, Math.round(area.height * scale))];
  const above = Math.max(
    0,
    Math.min(HEIGHT - height, Math.round((HEIGHT - (ascent * Number(process.env.D ?? 1.25) + 2) * scale) / 2)),
  );
  const scaled = await sharp(ink.values, { raw: { width: ink.width, height: ink.height, channels: 1 } })
    .extract(area)
    .resize(width, height, { fit: "fill", kernel: (process.env.K as "cubic") ?? "cubic" })
    .toColourspace("b-w")
    .raw()
    .toBuffer();

  const shades = Uint8Array.from({ length: 256 }, (_, value) => 255 - 255 * (value / 255) ** view.gamma);
  const fullWidth = width + 2 * MARGIN;
  const header = `P5 ${fullWidth} ${HEIGHT} 255\n`;
  const file = Buffer.alloc(header.length + fullWidth * HEIGHT, 255);
  file.write(header);
  for (let y = 0; y < height; y++) {
    const row = header.length + (above + y) * fullWidth + MARGIN;
    for (let x = 0; x < width; x++) file[row + x] = shades[scaled[y * width + x]!]!;
  }
  return { file, columnOf: (x) => left + ((x - MARGIN) * area.width) / width };
}
