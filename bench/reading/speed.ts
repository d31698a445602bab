import type { Box } from "../../src/base/boxes.js";
import { loadFrame } from "../../src/evidence/image.js";
import { createReader } from "../../src/evidence/ocr/reader.js";
import type { Frame, Reading } from "../../src/evidence/types.js";
import { timed } from "../row.js";

/**
 * The time to read the screen when all but one line of it was there a moment ago. That line is the one of
 * middle length. The reader is a new one, so that it has never seen the line.
 */
export async function timeOneLineChanged(png: string, { lines }: Reading): Promise<number> {
  const frame = await loadFrame(png);
  const { box } = lines.toSorted((a, b) => a.text.length - b.text.length)[lines.length >> 1]!;
  const reader = createReader();
  try {
    await reader.read(paintedOut(frame, box), []);
    return await timed(() => reader.read(frame, []));
  } finally {
    await reader.close();
  }
}

function paintedOut(frame: Frame, box: Box): Frame {
  const pixels = Buffer.from(frame.pixels);
  for (let y = box.y; y < box.y + box.height; y++) {
    const start = 4 * (y * frame.width + box.x);
    pixels.fill(frame.pixels.subarray(start - 4, start), start, start + 4 * box.width);
  }
  return { ...frame, pixels };
}
