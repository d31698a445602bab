// Turns the sheets of draw.py into portraits as the reader does, from stdin to stdout.
// A record is a byte each for the kind, the width and the height, and then the portrait.
import { once } from "node:events";
import { atOnce } from "../../../src/base/slices.js";
import { ICON, KINDS, OTHER_TEXT } from "../../../src/evidence/ocr/characters/network.js";
import { portraitOf } from "../../../src/evidence/ocr/characters/portrait.js";
import { findEdges } from "../../../src/evidence/ocr/layout/edges.js";
import { spotAt } from "../../../src/evidence/ocr/layout/layout.js";
import { cropOf, type Crop } from "../../../src/evidence/ocr/recognition/crop.js";
import { inkOf } from "../../../src/evidence/ocr/recognition/ink.js";

const SIDE = 512;
const CELL = 64;
const PIXEL_BYTES = 4 * SIDE * SIDE;

async function* sheets(): AsyncGenerator<{ sheet: Crop; labels: string[] }> {
  let data = Buffer.alloc(0);
  for await (const chunk of process.stdin) {
    data = Buffer.concat([data, chunk as Buffer]);
    const end = data.length < PIXEL_BYTES + 4 ? Infinity : PIXEL_BYTES + 4 + data.readUInt32LE(PIXEL_BYTES);
    if (data.length < end) continue;
    const pixels = new Uint32Array(new Uint8Array(data.subarray(0, PIXEL_BYTES)).buffer);
    yield {
      sheet: { width: SIDE, height: SIDE, pixels },
      labels: data.toString("utf8", PIXEL_BYTES + 4, end).split("\t"),
    };
    data = data.subarray(end);
  }
}

function recordOf(cell: Crop, label: string): Buffer | undefined {
  const { rows } = atOnce(findEdges({ ...cell, pixels: Buffer.from(cell.pixels.buffer) }));
  const edged = rows.flatMap(({ runs }, y) => (runs.length > 0 ? [{ y, start: runs[0]!, end: runs.at(-1)! }] : []));
  if (edged.length < 2) return undefined;
  const x = Math.min(...edged.map(({ start }) => start));
  const { y } = edged[0]!;
  // An edge is one pixel larger than its shape.
  const box = { x, y, width: Math.max(1, ...edged.map(({ end }) => end - 1 - x)), height: edged.at(-1)!.y - y };
  const portrait = portraitOf(inkOf(spotAt(cell, box).crop));
  const kind = KINDS.indexOf(label === "" ? ICON : KINDS.includes(label) ? label : OTHER_TEXT);
  return (
    portrait && Buffer.concat([Uint8Array.of(kind, portrait.width, portrait.height), Buffer.from(portrait.values)])
  );
}

for await (const { sheet, labels } of sheets()) {
  const records = labels.flatMap((label, at) => {
    const corner = { x: (at * CELL) % SIDE, y: Math.floor((at * CELL) / SIDE) * CELL };
    return (
      recordOf(cropOf(sheet, { x: corner.x + 1, y: corner.y + 1, width: CELL - 2, height: CELL - 2 }, 1), label) ?? []
    );
  });
  if (!process.stdout.write(Buffer.concat(records))) await once(process.stdout, "drain");
}
