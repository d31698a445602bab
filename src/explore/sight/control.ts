import type { Box } from "../../base/boxes.js";
import type { Role } from "../../dsl/widgets.js";

/** Something on a screen that can be pressed or filled in. It holds no pixels and no tree. */
export interface Control {
  /** The same for the same control in any run, whatever numbers it shows. */
  key: string;
  /** With no tree, a `button` is text in a box, a `checkbox` has a mark beside it, and `text` may yet be a control. */
  role: Role;
  name: string;
  box: Box;
  enabled: boolean;
  /** It was found by its text, and not in the tree. */
  isRead?: boolean;
  /** With no tree, that is all that tells of one that is disabled. */
  isFaint?: boolean;
  checked?: boolean | "mixed";
  /** It is on many screens and does the same on each: in a menu bar or a toolbar, a tab, or a link. */
  isChrome?: boolean;
  /** It is a row or an option, or is in one, so it may be the app's data. */
  isItem?: boolean;
  opensMenu?: boolean;
  /** The same for controls that most likely do the same, such as the rows of a list. */
  group?: string;
  /** The way to scroll, if it is out of view. */
  scroll?: "up" | "down";
  url?: string;
  isPassword?: boolean;
  /** It is a field, and its text is a file's or a folder's path. */
  holdsPath?: boolean;
}

export const FIELDS: readonly Role[] = ["textbox", "searchbox", "spinbutton"];
/** In pixels. A taller field is an editor, and takes Enter as a new line. */
export const TALLEST_ENTRY = 60;

/** A name without what changes from time to time. */
export function formOf(name: string): string {
  return name
    .toLowerCase()
    .replaceAll(/\d+/g, "0")
    .replaceAll(/[^\p{L}\p{N}]+/gu, " ")
    .trim();
}

export function keyOf(role: Role, name: string): string {
  // The keys of a calculator differ in nothing but a digit or a sign.
  return `${role} ${/\p{L}/u.test(name) ? formOf(name) : name}`;
}
