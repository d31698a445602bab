import type { Box } from "../../src/base/boxes.js";
import { atOnce } from "../../src/base/slices.js";
import { loadFrame } from "../../src/evidence/image.js";
import { layOut, spotAt } from "../../src/evidence/ocr/layout/layout.js";
import { linesOf, pieceOf } from "../../src/evidence/ocr/lines.js";
import { Engine } from "../../src/evidence/ocr/recognition/engine.js";
import { ENGLISH } from "../../src/evidence/ocr/recognition/languages.js";
import { pixelsOf } from "../../src/evidence/pixels.js";
import type { Frame, Line } from "../../src/evidence/types.js";
import { realCorpus } from "../apps/index.js";
import { HELD_OUT_APPS } from "../apps/list.js";
import { percent, ratio, type Row } from "../row.js";
import { loadPpOcr } from "./ppocr.js";
import { Score, findIn } from "./score.js";

interface Finder {
  findLines: (png: string) => Promise<Box[]>;
  score: Score;
  ms: number;
}

/** cuestep's line finder and PP-OCR's, each in front of cuestep's recogniser, with no vote. */
export async function finderRows(): Promise<Row[]> {
  const ppOcr = await loadPpOcr();
  if (!ppOcr) throw new Error("This part needs PP-OCR: npm ci --prefix bench --ignore-scripts");
  const ours: Finder = { findLines, score: new Score(), ms: 0 };
  const theirs: Finder = { findLines: ppOcr.findLines, score: new Score(), ms: 0 };
  const screens = await realCorpus(HELD_OUT_APPS);
  const engine = new Engine([ENGLISH]);
  try {
    for (const screen of screens) {
      for (const finder of [ours, theirs]) {
        const start = performance.now();
        const boxes = await finder.findLines(screen.png);
        finder.ms += (performance.now() - start) / screens.length;
        await finder.score.add(screen, findIn(await read(engine, await loadFrame(screen.png), boxes)));
      }
    }
  } finally {
    await engine.close();
  }
  return [
    {
      measure: "Each line finder with cuestep's recogniser: phrases that are found",
      cuestep: percent(ours.score.foundShare()),
      ppocr: percent(theirs.score.foundShare()),
    },
    {
      measure: "Each line finder: time for a screen",
      cuestep: ratio(ours.ms, theirs.ms),
      ppocr: ratio(theirs.ms, theirs.ms),
    },
  ];
}

async function findLines(png: string): Promise<Box[]> {
  return atOnce(layOut(await loadFrame(png))).spots.map(({ box }) => box);
}

async function read(engine: Engine, frame: Frame, boxes: readonly Box[]): Promise<Line[]> {
  const spots = boxes.map((box) => spotAt({ ...frame, pixels: pixelsOf(frame) }, box));
  const pieces = await Promise.all(spots.map(async (spot) => pieceOf(frame, spot, await engine.read(spot.crop))));
  return atOnce(linesOf(frame, pieces));
}
