import { contains, middle, type Box } from "../base/boxes.js";
import type { Point } from "../dsl/targets.js";
import type { Tree } from "./tree/tree.js";
import type { Frame, Line } from "./types.js";

/** The inside of a window. */
export interface AppWindow extends Box {
  /** Left out where the desktop draws none. */
  titleBar?: Box;
  title?: string;
  /** Only on Wayland, where an app does not know its place: the corner of its shadow, and the screen's scale. */
  measuredFrom?: { x: number; y: number; scale: number };
}

/** A desktop notification that the app has sent. */
export interface Notification {
  /** Counts from 1. */
  number: number;
  /** Its summary, then its body on the next line. */
  text: string;
}

/** The clipboard's text, or a clause that says why it is not known. A `isSecret` text is never quoted. */
export type Copied = { text: string; isSecret?: boolean } | { unknown: string };

/** What a desktop showed of the app at one moment. It is never changed once made. */
export interface Observation {
  /** On a shared desktop, all but the app is black. */
  readonly frame: Frame;
  /** From the bottom up. */
  readonly windows: readonly AppWindow[];
  /** The one of those that `relativeTo: "window"` measures from: the app's own, not a dialog. */
  readonly main?: Box;
  /** That window's title. */
  readonly title?: string;
  /** The app's windows with their frames, and its menus and tooltips, from the bottom up. */
  readonly surfaces?: readonly Box[];
  /** The titles of the app's open windows that are covered, minimised or off the screen, if only in part. */
  readonly hiddenTitles?: readonly string[];
  /** The most that other programs cover of any one window of the app, from 0 to 1. */
  readonly coveredShare?: number;
  /** A clause that says why a window which may be in plain sight is left out of the frame. */
  readonly leftOut?: string;
  /** The icons in the system tray. Left out where the desktop has no tray of its own. */
  readonly trayIcons?: readonly Box[];
  /** Those that are still news. Left out where the desktop does not get them. */
  readonly notifications?: readonly Notification[];
  /** These two are read only when they are needed. */
  readonly tree?: Tree;
  readonly clipboard?: Copied;
}

/** An observation and its text. */
export interface Scene extends Observation {
  readonly lines: readonly Line[];
}

export function isSameFrame(a: Frame, b: Frame): boolean {
  return a === b || (a.width === b.width && a.pixels.equals(b.pixels));
}

/** A window that opens out of sight changes no pixel. */
export function hasSameWindows(a: Observation, b: Observation): boolean {
  const titlesOf = ({ windows, hiddenTitles }: Observation): string =>
    String([windows.map(({ title }) => title), hiddenTitles]);
  return a.windows.length === b.windows.length && titlesOf(a) === titlesOf(b);
}

export function isSameObservation(a: Observation, b: Observation): boolean {
  return hasSameWindows(a, b) && isSameFrame(a.frame, b.frame);
}

export function isInTitleBar({ windows }: Pick<Observation, "windows">, box: Box): boolean {
  const point = middle(box);
  const top = windows.findLast((each) => contains(each, point) || (each.titleBar && contains(each.titleBar, point)));
  return top !== undefined && !contains(top, point);
}

/** A point or region, measured from the screen's corner. */
export function onScreen<Place extends Point>(
  { relativeTo, ...place }: Place,
  { main }: Observation,
): Omit<Place, "relativeTo"> {
  const origin = (relativeTo === "window" && main) || { x: 0, y: 0 };
  return { ...place, x: place.x + origin.x, y: place.y + origin.y };
}
