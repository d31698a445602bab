import { hasMatch } from "../../base/patterns.js";
import { quoted } from "../../dsl/parts.js";
import type { TextCue } from "../../dsl/text.js";
import { STATES, type Role, type WidgetName, type WidgetStates } from "../../dsl/widgets.js";
import type { Needs } from "../needs.js";
import { fold } from "../text/tokens.js";
import { descendantsOf, type Tree, type Widget } from "./tree.js";

export const ITEMS: readonly Role[] = ["row", "listitem", "option", "treeitem"];
export const LISTS: readonly Role[] = ["list", "listbox", "table", "grid", "tree"];

/** What is a table in one toolkit is a list in another, so each of a family's roles stands for them all. */
const FAMILIES: (readonly Role[])[] = [
  ITEMS,
  LISTS,
  ["cell", "gridcell"],
  ["dialog", "alertdialog"],
  ["textbox", "searchbox"],
];
/** Roles that also stand for narrower ones. */
const WIDER: Partial<Record<Role, Role[]>> = {
  field: ["textbox", "spinbutton", "combobox"],
  menuitem: ["menuitemcheckbox", "menuitemradio"],
  checkbox: ["switch"],
  switch: ["checkbox"],
  window: ["dialog"],
};

export function hasRole(widget: Widget, role: Role): boolean {
  const roles = [role, ...(FAMILIES.find((family) => family.includes(role)) ?? []), ...(WIDER[role] ?? [])];
  return roles.includes(widget.role) || role === widget.otherRole;
}

/** Whether a text is a whole name, in any case. A label's colon and a menu item's dots are no part of it. */
export function isName(name: string, wanted: TextCue): boolean {
  if (typeof wanted !== "string") return hasMatch(name, wanted) || hasMatch(withoutEnding(name), wanted);
  const formOf = (text: string): string => withoutEnding(fold(text).replaceAll(/\s+/g, " ").trim());
  return formOf(name) === formOf(wanted);
}

function withoutEnding(name: string): string {
  return name.replace(/(?<=[\p{L}\p{N})])\s*(?::|\.{3}|…)$/u, "");
}

export function hasName(tree: Tree, widget: Widget, wanted: TextCue): boolean {
  if (isName(widget.name, wanted)) return true;
  return ITEMS.includes(widget.role) && cellsOf(tree, widget).some((cell) => isName(cell.value ?? cell.name, wanted));
}

/** The texts of a row, or of an item of a list. */
export function cellsOf(tree: Tree, item: Widget): Widget[] {
  const ownerOf = ({ parent }: Widget): Widget | undefined =>
    !parent || ITEMS.includes(parent.role) ? parent : ownerOf(parent);
  const isText = ({ role }: Widget): boolean => ["cell", "rowheader", "text", "link"].includes(role);
  return descendantsOf(tree, item).filter((each) => isText(each) && ownerOf(each) === item);
}

/** The widgets with this role and name, whether or not they show. */
export function widgetsNamed(tree: Tree, { role, name }: WidgetName): Widget[] {
  return tree.widgets.filter((widget) => hasRole(widget, role) && (name === undefined || hasName(tree, widget, name)));
}

export function hasStates(widget: Widget, states: WidgetStates): boolean {
  // Some toolkits say that a widget can be expanded, or a button pressed in, only while it is.
  const isOffUnlessTold = (name: string): boolean =>
    name === "expanded" || (name === "checked" && widget.role === "button");
  const stateOf = (name: (typeof STATES)[number]): unknown =>
    widget[name] ?? (isOffUnlessTold(name) ? false : undefined);
  const differs = STATES.some((name) => states[name] !== undefined && states[name] !== stateOf(name));
  return !differs && (states.value === undefined || hasValue(widget, states.value));
}

function hasValue({ value, number }: Widget, wanted: string | number | RegExp): boolean {
  if (value === undefined) return false;
  if (wanted instanceof RegExp) return hasMatch(value, wanted);
  // A toolkit may put marks of direction around a number, and a space that does not break before its unit.
  const formOf = (text: string): string =>
    text
      .normalize()
      .replaceAll(/\p{Cf}/gu, "")
      .replaceAll(/\p{Zs}/gu, " ")
      .trim();
  if (typeof wanted === "string") return formOf(value) === formOf(wanted);
  // A spin button's text is ahead of its number while it is being typed in.
  const written = formOf(value).replace("−", "-");
  const shown = /^[-+]?\d+(\.\d+)?$/.test(written) ? Number(written) : number;
  return shown !== undefined && Math.abs(shown - wanted) <= 1e-6 * Math.abs(wanted);
}

export function needsOfWidget({ role, name }: WidgetName): Needs {
  if (role !== "cell" && role !== "gridcell" && role !== "row") return { tree: { cells: [] } };
  const isAddress = role !== "row" && typeof name === "string" && /^[a-z]{1,3}\d+$/i.test(name);
  return { tree: { cells: isAddress ? [name] : "all" } };
}

/** Such as `checkbox "Send reminders"`. */
export function nameOfWidget({ role, name }: WidgetName): string {
  if (name === undefined || name === "") return role;
  return name instanceof RegExp && name.source === "^$" ? `${role} with no name` : `${role} ${quoted(name)}`;
}
