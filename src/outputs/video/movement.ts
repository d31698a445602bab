import type { Size } from "../../base/boxes.js";
import { onCanvas } from "./canvas.js";
import { decode } from "./ffmpeg.js";

/** In grey levels. The recording's own noise stays under the first, at half size, and text stands out by more. */
const STRONG = 28;
/** A fainter change counts if it covers this share of the screen, as a fade or a new background does. */
const FAINT = 6;
const FAINT_SHARE = 0.05;
/** At half size, a caret touches no more columns than this. */
const CARET_COLUMNS = 2;

/**
 * For each frame of a recording, whether it differs from the one before by more than a caret.
 * `shown` gives some frames a screenshot that the video has shown by then. To catch up with that is no movement.
 */
export async function movementIn(
  file: string,
  canvas: Size,
  shown: ReadonlyMap<number, string>,
  signal: AbortSignal,
): Promise<boolean[]> {
  const size = { width: 2 * Math.ceil(canvas.width / 4), height: 2 * Math.ceil(canvas.height / 4) };
  const moved: boolean[] = [];
  let before: Buffer | undefined;
  for await (const frame of decode(file, size, "gray", signal)) {
    const shot = shown.get(moved.length);
    if (before && shot && !frame.equals(before))
      before = caughtUp(before, frame, await onCanvas(shot, size), size.width);
    moved.push(before !== undefined && !frame.equals(before) && differs(frame, before, size.width));
    before = frame;
  }
  return moved;
}

/**
 * The frame before, with those changes made that the screenshot has too. The screenshot lacks the pointer and is scaled
 * another way, so it is asked only which of two levels it is nearer to, and an edge in it may be a pixel off.
 */
function caughtUp(before: Buffer, frame: Buffer, rgb: Buffer, width: number): Buffer {
  const greyAt = (at: number): number => 0.299 * rgb[3 * at]! + 0.587 * rgb[3 * at + 1]! + 0.114 * rgb[3 * at + 2]!;
  const around = [0, -width, width].flatMap((row) => [row, row - 1, row + 1]);
  const levels = before.map((old, at) => {
    const now = frame[at]!;
    const isNearer = (grey: number): boolean => Math.abs(now - grey) < Math.abs(old - grey);
    return now !== old && around.some((by) => isNearer(greyAt(at + by))) ? now : old;
  });
  return Buffer.from(levels);
}

function differs(a: Buffer, b: Buffer, width: number): boolean {
  const columns = new Set<number>();
  let faint = 0;
  for (let at = 0; at < a.length; at++) {
    const by = Math.abs(a[at]! - b[at]!);
    if (by > FAINT) faint++;
    if (by > STRONG && columns.add(at % width).size > CARET_COLUMNS) return true;
  }
  return faint > FAINT_SHARE * a.length;
}
