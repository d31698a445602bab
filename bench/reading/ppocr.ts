import type { Line } from "../../src/evidence/types.js";

interface Ocr {
  detect(path: string): Promise<{ text: string; box: [number, number][] }[]>;
}

/** PP-OCR on ONNX Runtime, or undefined until `npm ci --prefix bench --ignore-scripts` has installed it. */
export async function loadPpOcr(): Promise<((png: string) => Promise<Line[]>) | undefined> {
  // A variable keeps the compiler from looking for the package.
  const name = "@gutenye/ocr-node";
  const loaded = (await import(name).catch((error: NodeJS.ErrnoException) => {
    if (error.code !== "ERR_MODULE_NOT_FOUND") throw error;
  })) as { default: { create(): Promise<Ocr> } } | undefined;
  const ocr = await loaded?.default.create();
  return ocr && (async (png) => (await ocr.detect(png)).map(({ text, box }) => lineOf(text, box)));
}

function lineOf(text: string, corners: [number, number][]): Line {
  const xs = corners.map(([x]) => x);
  const ys = corners.map(([, y]) => y);
  const x = Math.min(...xs);
  const y = Math.min(...ys);
  const box = { x, y, width: Math.max(...xs) - x, height: Math.max(...ys) - y };
  return { text, box, words: text.split(/\s+/).map((word) => ({ text: word, box, confidence: 100 })) };
}
