import type { Size } from "../../base/boxes.js";
import { decode } from "./ffmpeg.js";

/** In grey levels. The recording's own noise stays under the first, at half size, and text stands out by more. */
const STRONG = 28;
/** A fainter change counts if it covers this share of the screen, as a fade or a new background does. */
const FAINT = 6;
const FAINT_SHARE = 0.05;
/** At half size, a caret touches no more columns than this. */
const CARET_COLUMNS = 2;

/** For each frame of a recording, whether it differs from the one before by more than a caret. */
export async function movementIn(file: string, canvas: Size, signal: AbortSignal): Promise<boolean[]> {
  const size = { width: 2 * Math.ceil(canvas.width / 4), height: 2 * Math.ceil(canvas.height / 4) };
  const moved: boolean[] = [];
  let before: Buffer | undefined;
  for await (const frame of decode(file, size, "gray", signal)) {
    moved.push(before !== undefined && !frame.equals(before) && differs(frame, before, size.width));
    before = frame;
  }
  return moved;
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
