import { createHash } from "node:crypto";
import sharp from "sharp";
import { onOneRow, union } from "./boxes.js";
import { likeness } from "./cues/likeness.js";
import { findCue } from "./cues/match.js";
import { glyphsIn } from "./layout/borders.js";
import { findEdges } from "./layout/edges.js";
import { findShapes } from "./layout/shapes.js";
import { findStrips } from "./layout/strips.js";
import { type Crop, cropOf, inkOf } from "./ocr/ink.js";
import { findLanguages } from "./ocr/languages.js";
import { OcrWorker } from "./ocr/worker.js";
import { pixelsOf } from "./pixels.js";
import { inSlices, type Work } from "./slices.js";
import type { Box, Frame, Line, Reader, Word } from "./types.js";

function* layOut(frame: Frame): Work<Box[]> {
  const { rows } = yield* findEdges(frame);
  const glyphs: Box[] = [];
  for (const shape of yield* findShapes(rows.map((row) => row.runs))) glyphs.push(...(yield* glyphsIn(shape, rows)));
  return yield* findStrips(glyphs);
}

export function createReader(options: { lang?: string; from?: string[] } = {}): Reader {
  const languages = findLanguages(options.lang ?? "eng", options.from ?? []);
  const workers = [new OcrWorker(languages), new OcrWorker(languages)];
  const cache = new Map<string, Promise<Word[]>>();
  async function read(crop: Crop): Promise<Word[]> {
    const { width, height, values } = inkOf(crop);
    const scale = 32 / height;
    const { data, info } = await sharp(
      values.map((value) => 255 - value),
      { raw: { width, height, channels: 1 } },
    )
      .resize(Math.ceil(width * scale), 32, { fit: "fill" })
      .extend({ top: 4, bottom: 4, left: 8, right: 8, background: "white" })
      .extractChannel(0)
      .raw()
      .toBuffer({ resolveWithObject: true });
    const worker = workers.reduce((a, b) => (b.load < a.load ? b : a));
    const page = await worker.recognize(Buffer.concat([Buffer.from(`P5 ${info.width} ${info.height} 255\n`), data]));
    return (page.blocks ?? [])
      .flatMap((b) => b.paragraphs)
      .flatMap((p) => p.lines)
      .flatMap((l) => l.words)
      .map(({ text, confidence, bbox }) => ({
        text,
        confidence,
        box: { x: Math.round((bbox.x0 - 8) / scale), y: 0, width: Math.ceil((bbox.x1 - bbox.x0) / scale), height },
      }));
  }
  return {
    async look(frame, queries, signal) {
      const strips = await inSlices(layOut(frame), signal);
      strips.sort((a, b) => (onOneRow(a, b) ? a.x - b.x : a.y - b.y));
      if (cache.size > 3000) cache.clear();
      const found = await Promise.all(
        strips.map(async (box) => {
          const crop = cropOf(pixelsOf(frame), frame.width, box);
          const key = createHash("sha1").update(crop.pixels).digest("base64");
          if (!cache.has(key)) cache.set(key, read(crop));
          return (await cache.get(key)!).map((w) => ({
            ...w,
            box: { ...w.box, x: w.box.x + box.x - 1, y: box.y - 1 },
          }));
        }),
      );
      const lines: Line[] = found
        .filter((words) => words.some((w) => w.confidence > 40))
        .map((words) => ({
          words,
          text: words.map((w) => w.text).join(" "),
          box: words.map((w) => w.box).reduce(union),
        }));
      const sightings = queries.map(({ text }) => {
        const match = findCue(lines, text).next().value;
        if (match) return { seen: true, box: match.box };
        const closestLine = lines.findIndex((line) => typeof text === "string" && likeness(text, line.text) > 0.6);
        return { seen: false, box: null, ...(closestLine >= 0 && { closestLine }) };
      });
      return { lines, text: lines.map((line) => line.text).join("\n"), sightings };
    },
    async close() {
      await Promise.all(workers.map((worker) => worker.close()));
    },
  };
}
