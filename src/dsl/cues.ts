import { madeBy, refuseExtra } from "./extra-arguments.js";
import type { Region } from "./targets.js";
import type { TextCue } from "./text.js";
import type { Container, WidgetName, WidgetStates } from "./widgets.js";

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

/** A widget that shows, and is in these states. It needs the app's accessibility tree. */
export interface WidgetCue extends WidgetName, WidgetStates {
  /** How many such widgets show. Default: one or more. */
  count?: number;
  in?: Container;
}

/** Text that is whole, in a certain place, or there a certain number of times. */
export interface PlacedCue {
  text: TextCue;
  /** A whole label, cell or line is that text. */
  exact?: boolean;
  /** It is on the row of this text, or right under or over it. */
  near?: TextCue;
  in?: Container;
  count?: number;
  region?: Region;
}

/** These texts are on one row, from left to right. */
export interface RowCue {
  row: readonly TextCue[];
  count?: number;
  in?: Container;
}

/** These texts run from the top down. */
export interface OrderCue {
  inOrder: readonly TextCue[];
  in?: Container;
}

/** A window of the app has this text in its title, or with `exact` as its title. */
export interface TitleCue {
  title: TextCue;
  exact?: boolean;
}

/** What the app has copied has this text in it, or with `exact` is that text. */
export interface ClipboardCue {
  clipboard: TextCue;
  exact?: boolean;
}

/** The app has sent a desktop notification with this text in its summary or body. */
export interface NotificationCue {
  notification: TextCue;
}

/** This picture is somewhere on the screen, at any scale. */
export interface ImageCue {
  /** An image file, relative to the step file. */
  image: string;
}

/** The app has an icon in the system tray. */
export interface TrayCue {
  tray: true;
}

/** What `absent()` and `never()` take. */
export type Deniable =
  TextCue | RegionCue | PlacedCue | RowCue | WidgetCue | TitleCue | ClipboardCue | NotificationCue | ImageCue | TrayCue;

/** What must not be on the screen. Made by {@link absent}. */
export interface AbsentCue {
  absent: Deniable;
}

/** What must not show at any moment of a step. Made by {@link never}. */
export interface NeverCue {
  never: Deniable;
}

/** Evidence from the screen: a string, a RegExp, one of the objects above, `absent(...)` or `never(...)`. */
export type Cue = Deniable | OrderCue | SnapshotCue | AbsentCue | NeverCue;

/**
 * Holds while the text or widget is not on the screen. A blank screen, or a window that is not drawn yet, does not count.
 * @example cues: ["Item saved", absent("Error")]
 */
export function absent(cue: Deniable): AbsentCue {
  return madeBy(absent, arguments, { absent: cue });
}

/**
 * Halts the step, with no further try, if the text shows at any moment from its action to its end.
 * `export const NEVER = ["Error"]` does so for the whole journey.
 * @example cues: ["Item saved", never("Error")]
 */
export function never(cue: Deniable): NeverCue {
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
