import { bottom, right, type Box } from "../../../base/boxes.js";
import type { Work } from "../../../base/slices.js";
import type { Shape } from "./shapes.js";

/** The borders on a screen. Text on two sides of one is not one line, however close. */
export class Walls {
  /** For each row, starts and ends in turn. */
  private readonly rows: number[][] = [];

  *add({ runs }: Shape): Work<void> {
    for (let at = 0; at < runs.length; at += 3) {
      (this.rows[runs[at]!] ??= []).push(runs[at + 1]!, runs[at + 2]!);
      if (at % 30_000 === 0) yield;
    }
  }

  /** Whether a border runs down the gap between two boxes, for their whole height. */
  between(a: Box, b: Box): boolean {
    const start = Math.min(right(a), right(b));
    const end = Math.max(a.x, b.x);
    const top = Math.min(a.y, b.y);
    const base = Math.max(bottom(a), bottom(b));
    if (end - start < (base - top) / 4) return false;
    // A selection can end inside a word. Its edge is one pixel wide, where a drawn line has two.
    const least = end - start <= 0.7 * (base - top) ? 2 : 1;
    for (let y = top; y < base; y++) if (!this.crosses(y, start, end, least)) return false;
    return true;
  }

  private crosses(y: number, start: number, end: number, least: number): boolean {
    const row = this.rows[y] ?? [];
    for (let at = 0; at < row.length; at += 2) {
      if (row[at]! < end && row[at + 1]! > start && row[at + 1]! - row[at]! >= least) return true;
    }
    return false;
  }
}
