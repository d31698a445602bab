// Cleans and scales the lines from render.py as the reader does, from stdin to stdout: prepare.ts SEED.
// A record is a width, a height and a label's length, then the label, then the pixels.
import { once } from "node:events";
import { withoutClutter } from "../../src/evidence/ocr/recognition/clutter.js";
import { cropOf, type Crop } from "../../src/evidence/ocr/recognition/crop.js";
import { inkOf } from "../../src/evidence/ocr/recognition/ink.js";
import { HEIGHT, SCALINGS, draw, type Scaling } from "../../src/evidence/ocr/recognition/scaling.js";
import { contrast } from "../../src/evidence/pixels.js";
import { HELD_OUT, SECOND_TUNING, THIRD_TUNING, TUNING, type Part } from "../corpus/parts.js";
import { Random } from "../corpus/random.js";

const HEAD = 12;
/** About the least contrast that the layout takes for an edge. */
const VISIBLE = 24;
const random = new Random(Number(process.argv[2]));

const wordsIn = (text: string): string[] => text.toLowerCase().match(/\p{L}{2,}/gu) ?? [];
const wordsOf = ({ words }: Part): string[] => Object.values(words).flat().flatMap(wordsIn);
const tuningWords = new Set([TUNING, SECOND_TUNING, THIRD_TUNING].flatMap(wordsOf));
/** The model must not learn a word that only the held-out part has. */
const reserved = new Set(wordsOf(HELD_OUT).filter((word) => !tuningWords.has(word)));

async function* records(): AsyncGenerator<{ label: Buffer; sheet: Crop }> {
  let data = Buffer.alloc(0);
  for await (const chunk of process.stdin) {
    data = Buffer.concat([data, chunk as Buffer]);
    while (data.length >= HEAD) {
      const width = data.readUInt32LE(0);
      const height = data.readUInt32LE(4);
      const start = HEAD + data.readUInt32LE(8);
      const end = start + 4 * width * height;
      if (data.length < end) break;
      const pixels = new Uint32Array(new Uint8Array(data.subarray(start, end)).buffer);
      yield { label: data.subarray(HEAD, start), sheet: { width, height, pixels } };
      data = data.subarray(end);
    }
  }
}

function trimmed(sheet: Crop): Crop | undefined {
  const { width, height, pixels } = sheet;
  let left = width;
  let top = height;
  let right = -1;
  let bottom = -1;
  for (let at = 0; at < pixels.length; at++) {
    if (pixels[at] === pixels[0] || contrast(pixels[at]! & 0xffffff, pixels[0]! & 0xffffff) < VISIBLE) continue;
    left = Math.min(left, at % width);
    right = Math.max(right, at % width);
    bottom = Math.floor(at / width);
    top = Math.min(top, bottom);
  }
  return right < 0
    ? undefined
    : cropOf(sheet, { x: left, y: top, width: right - left + 1, height: bottom - top + 1 }, 1);
}

/** Around the reader's own scalings. The gamma also stands in for the toolkits' different ways of blending. */
function anyScaling(): Scaling {
  const gamma = random.between(70, 130) / 100;
  if (random.between(0, 1) === 0) return { ...SCALINGS[0]!, gamma };
  return {
    ascent: random.between(20, 24),
    baseline: random.between(25, 28),
    stretch: random.between(90, 125) / 100,
    gamma,
  };
}

// Training closes its input when it has had enough.
process.stdout.on("error", () => process.exit());
for await (const { label, sheet } of records()) {
  if (wordsIn(label.toString()).some((word) => reserved.has(word))) continue;
  const crop = trimmed(sheet);
  const print = crop && withoutClutter(inkOf(crop));
  if (!print) continue;
  const { file } = await draw(print, anyScaling());
  const pixels = file.subarray(file.indexOf(10) + 1);
  const head = new Uint8Array(Uint32Array.of(pixels.length / HEIGHT, HEIGHT, label.length).buffer);
  if (!process.stdout.write(Buffer.concat([head, label, pixels]))) await once(process.stdout, "drain");
}
