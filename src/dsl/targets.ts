import type { TextCue } from "./text.js";
import type { Container, Role, WidgetName } from "./widgets.js";

/** A place, in pixels from the top left corner of the screen. */
export interface Point {
  x: number;
  y: number;
  /** `"window"` measures from the inside of the app's window instead, so that the window may move. */
  relativeTo?: "screen" | "window";
}

/** A rectangle, from its top left corner. */
export interface Region extends Point {
  width: number;
  height: number;
}

/** Says which one is meant, where a text or picture is on the screen more than once. */
export interface Choosing {
  /** The one nearest to this text, which must itself be on the screen once. */
  near?: TextCue;
  /** Counts from 1: in reading order, or outwards from `near`. */
  nth?: number;
  /** Moves the point this far from the middle of what was found: to the field beside a label, say. */
  offset?: { x: number; y: number };
  /** Only those inside this widget or window. */
  in?: Container;
}

export interface TextTarget extends Choosing {
  text: TextCue;
}

export interface ImageTarget extends Choosing {
  /** A picture of the thing, relative to the step file. Transparent pixels match anything. */
  image: string;
}

/** A button, tab or link. Text that stands alone comes first, so "Save" is not taken for part of "Save As". */
export interface LabelTarget extends Choosing {
  label: TextCue;
  /** Where the app has a tree, a widget with this role comes first, and is waited for while it is disabled. */
  role?: Role;
}

/** The same, in a menu that the action before has opened: text that was there already does not count. */
export interface MenuItemTarget extends Choosing {
  menuItem: TextCue;
  role?: Role;
}

/** The input field that has this label left of it or above it, or this hint inside it. */
export interface FieldTarget extends Choosing {
  field: TextCue;
}

/** A widget of the app's accessibility tree. It is acted on with real input, at its place on the screen. */
export interface WidgetTarget extends WidgetName, Choosing {}

/** The app's icon in the system tray. */
export interface TrayTarget extends Pick<Choosing, "nth"> {
  tray: true;
}

/** A target that is found by reading the screen. */
export type WordedTarget = TextTarget | LabelTarget | MenuItemTarget | FieldTarget;

/** Where the pointer goes. Text or a picture is waited for, and must have stopped moving. */
export type Target = Point | TextCue | WordedTarget | ImageTarget | WidgetTarget | TrayTarget;
