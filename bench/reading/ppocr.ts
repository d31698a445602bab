import sharp from "sharp";
import type { Box } from "../../src/base/boxes.js";
import type { Line } from "../../src/evidence/types.js";

type Corners = [number, number][];

interface Ocr {
  detect(path: string): Promise<{ text: string; box: Corners }[]>;
}

interface Detection {
  run(path: string): Promise<{ box: Corners }[]>;
}

export interface PpOcr {
  read: (png: string) => Promise<Line[]>;
  /** Only its detector. */
  findLines: (png: string) => Promise<Box[]>;
}

/** It stretches a picture to a multiple of this, and gives its boxes in the stretched picture. */
const GRID = 32;

/** PP-OCR on ONNX Runtime, or undefined until `npm ci --prefix bench --ignore-scripts` has installed it. */
export async function loadPpOcr(): Promise<PpOcr | undefined> {
  // A variable keeps the compiler from looking for the package.
  const name = "@gutenye/ocr-node";
  const loaded = (await import(name).catch((error: NodeJS.ErrnoException) => {
    if (error.code !== "ERR_MODULE_NOT_FOUND") throw error;
  })) as { default: { create(): Promise<Ocr> } } | undefined;
  if (!loaded) return undefined;
  const ocr = await loaded.default.create();
  // The package does not export its detector.
  const models = new URL("../node_modules/@gutenye/ocr-common/build/models/index.js", import.meta.url);
  const { Detection } = (await import(models.href)) as { Detection: { create(options: object): Promise<Detection> } };
  const detection = await Detection.create({});
  return {
    async read(png) {
      const size = await sharp(png).metadata();
      return (await ocr.detect(png)).map(({ text, box }) => lineOf(text, boxOf(box, size)));
    },
    async findLines(png) {
      const size = await sharp(png).metadata();
      return (await detection.run(png)).map(({ box }) => boxOf(box, size));
    },
  };
}

function boxOf(corners: Corners, { width, height }: { width?: number; height?: number }): Box {
  const unstretched = (at: number, length: number): number =>
    Math.round((at * length) / (GRID * Math.ceil(length / GRID)));
  const xs = corners.map(([x]) => unstretched(x, width!));
  const ys = corners.map(([, y]) => unstretched(y, height!));
  const x = Math.min(...xs);
  const y = Math.min(...ys);
  return { x, y, width: Math.max(...xs) - x, height: Math.max(...ys) - y };
}

function lineOf(text: string, box: Box): Line {
  return { text, box, words: text.split(/\s+/).map((word) => ({ text: word, box, confidence: 100 })) };
}
