// Cuts the tuning screens into sheets for train.py: real-sheets.ts WORK.
// A tree tells which texts show and in which widget, but not where their ink is. The reader places them.
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import path from "node:path";
import { grown, sharedArea, type Box } from "../../../src/base/boxes.js";
import { loadFrame } from "../../../src/evidence/image.js";
import { createReader } from "../../../src/evidence/ocr/reader.js";
import { clip, isBlank, pixelsOf } from "../../../src/evidence/pixels.js";
import type { Frame } from "../../../src/evidence/types.js";
import { realCorpus } from "../../apps/index.js";
import { TUNING_APPS } from "../../apps/list.js";
import { corpus } from "../../corpus/index.js";
import { TUNING } from "../../corpus/parts.js";

const SIDE = 512;
const TEXT = 0x00ffffff;
const UNKNOWN = 0x07000000;
/** Of a word's box. An underline may be in the rest. */
const SURELY_LETTERS = 0.7;

const folder = path.join(process.argv[2]!, "real");
const reader = createReader();
let sheets = 0;

/** `labels` are the texts that show, with their widgets' boxes if those are known. */
async function maskOf(frame: Frame, labels: readonly { text: string; box?: Box }[]): Promise<Uint32Array> {
  const mask = new Uint32Array(frame.width * frame.height);
  const paint = (box: Box, value: number): void => {
    const { x, y, width, height } = clip(box, frame);
    for (let row = y; row < y + height; row++) mask.fill(value, row * frame.width + x, row * frame.width + x + width);
  };
  const queries = labels.map(({ text }) => ({ text, want: true }));
  const { lines, answers } = await reader.read(frame, queries);
  for (const [at, { box }] of labels.entries())
    if (box && !answers[at]!.places?.some((place) => sharedArea(place, box) > 0)) paint(box, UNKNOWN);
  const words = lines.flatMap((line) => line.words);
  for (const { box } of words) paint(grown(box, 2), UNKNOWN);
  const known = new Set(labels.flatMap(({ text }) => text.split(" ")));
  for (const { text, box, confidence } of words) {
    const isSure = confidence >= 90 && known.has(text) && /[\p{L}\d]{2}/u.test(text);
    if (isSure) paint({ ...grown(box, -1), height: SURELY_LETTERS * box.height - 1 }, TEXT);
  }
  // The reader is least sure of a sign on a key, which is in the middle of it.
  for (const { text, box } of labels) {
    if (box && /^[^\p{L}\d]$/u.test(text)) paint(grown(box, -Math.round(Math.min(box.width, box.height) / 4)), TEXT);
  }
  return mask;
}

function writeSheets(frame: Frame, mask: Uint32Array): void {
  const startsOf = (length: number): number[] =>
    Array.from({ length: Math.ceil(length / SIDE) }, (_, at) => Math.min(at * SIDE, length - SIDE));
  for (const y of startsOf(frame.height)) {
    for (const x of startsOf(frame.width)) {
      if (isBlank(frame, grown({ x, y, width: SIDE, height: SIDE }, -SIDE / 8))) continue;
      const rows = [pixelsOf(frame), mask].flatMap((pixels) =>
        Array.from({ length: SIDE }, (_, row) => new Uint8Array(pixels.slice(...span(frame, x, y + row)).buffer)),
      );
      writeFileSync(path.join(folder, `${sheets++}.bgrx`), Buffer.concat(rows));
    }
  }
}

function span({ width }: Frame, x: number, y: number): [number, number] {
  return [y * width + x, y * width + x + SIDE];
}

rmSync(folder, { recursive: true, force: true });
mkdirSync(folder, { recursive: true });
const drawn = (await corpus(TUNING)).map(({ png, phrases }) => ({ png, labels: phrases.map((text) => ({ text })) }));
for (const { png, labels } of [...(await realCorpus(TUNING_APPS)), ...drawn]) {
  const frame = await loadFrame(png);
  writeSheets(frame, await maskOf(frame, labels));
}
await reader.close();
