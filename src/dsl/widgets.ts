import type { TextCue } from "./text.js";

/**
 * ARIA's roles, which are the same on every toolkit, and three more: `field` is any control that holds a value which is
 * typed or chosen, `text` is a label, and `window` is a top-level window.
 */
// prettier-ignore
export const ROLES = [
  "alert", "alertdialog", "button", "cell", "checkbox", "columnheader", "combobox", "dialog", "document", "field",
  "grid", "gridcell", "group", "heading", "img", "link", "list", "listbox", "listitem", "menu", "menubar", "menuitem",
  "menuitemcheckbox", "menuitemradio", "option", "progressbar", "radio", "row", "rowheader", "scrollbar", "searchbox",
  "slider", "spinbutton", "status", "switch", "tab", "table", "tablist", "text", "textbox", "toolbar", "tooltip",
  "tree", "treeitem", "window",
] as const;

export type Role = (typeof ROLES)[number];

/** A widget of the app's accessibility tree. */
export interface WidgetName {
  role: Role;
  /** Its whole name in any case, or a RegExp. A row also goes by the name of any of its cells. */
  name?: TextCue;
}

export const STATES = ["checked", "enabled", "selected", "focused", "expanded"] as const;

export interface WidgetStates extends Partial<Record<(typeof STATES)[number], boolean>> {
  /** All that a field holds, the choice of a combobox, or the number of a slider. */
  value?: string | number | RegExp;
}

/** What something must be inside: a widget, or the window that has this text in its title. */
export type Container = WidgetName | { window: TextCue };
