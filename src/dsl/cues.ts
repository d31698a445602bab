import { madeBy, refuseExtra } from "./extra-arguments.js";
import type { Region } from "./targets.js";
import type { TextCue } from "./text.js";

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

/** Text that must not show at any moment of a step. Made by {@link never}. */
export interface NeverCue {
  never: TextCue | RegionCue;
}

/** Evidence from the screen: a string, a RegExp, `{ text, region }`, `{ snapshot }`, `absent(...)` or `never(...)`. */
export type Cue = TextCue | RegionCue | SnapshotCue | AbsentCue | NeverCue;

/**
 * Holds while the text is not on the screen. A blank screen, or a window that is not drawn yet, does not count.
 * @example cues: ["Item saved", absent("Error")]
 */
export function absent(cue: TextCue | RegionCue): AbsentCue {
  return madeBy(absent, arguments, { absent: cue });
}

/**
 * Halts the step, with no further try, if the text shows at any moment from its action to its end.
 * `export const NEVER = ["Error"]` does so for the whole journey.
 * @example cues: ["Item saved", never("Error")]
 */
export function never(cue: TextCue | RegionCue): NeverCue {
  return madeBy(never, arguments, { never: cue });
}

/**
 * Stands for text that an earlier step's `capture` read. Use it in typed text, cues and targets, RegExps included.
 * @example typeText(`${captured("order")}\n`)
 */
export function captured(name: string): string {
  refuseExtra(captured, arguments);
  return `{{captured:${name}}}`;
}
