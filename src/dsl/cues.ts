import type { Region } from "./targets.js";

/**
 * Text on the screen. A string matches whole words, in order, on one line or wrapped. It ignores case, spacing
 * and typographic quotes, and never matches a different word or number.
 */
export type TextCue = string | RegExp;

/** Text that counts only inside a rectangle. */
export interface RegionCue {
  text: TextCue;
  region: Region;
}

/** Holds while part of the screen looks like a stored picture. `--update-snapshots` stores it. */
export interface SnapshotCue {
  /** A PNG file, relative to the step file. */
  snapshot: string;
  /** Default: the inside of the app's window. */
  region?: Region;
  /** Rectangles to ignore, such as a clock. They are measured from the region's top left corner. */
  masks?: readonly Omit<Region, "relativeTo">[];
  /** The share of pixels that may differ, from 0 to 1. Default: 0. */
  tolerance?: number;
}

/** Text that must not be on the screen. Made by {@link absent}. */
export interface AbsentCue {
  absent: TextCue | RegionCue;
}

/** Evidence from the screen: a string, a RegExp, `{ text, region }`, `{ snapshot }` or `absent(...)`. */
export type Cue = TextCue | RegionCue | SnapshotCue | AbsentCue;

/**
 * Holds while the text is not on the screen. A blank screen, or a window that is not drawn yet, does not count.
 * @example cues: ["Item saved", absent("Error")]
 */
export function absent(cue: TextCue | RegionCue): AbsentCue {
  return { absent: cue };
}

/**
 * Stands for text that an earlier step's `capture` read. Use it in typed text, cues and targets.
 * @example typeText(`${captured("order")}\n`)
 */
export function captured(name: string): string {
  return `{{captured:${name}}}`;
}
