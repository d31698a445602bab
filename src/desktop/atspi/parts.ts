import { isEmpty } from "../../base/boxes.js";
import type { Role } from "../../dsl/widgets.js";
import type { Widget } from "../../evidence/tree/tree.js";
import { ownName } from "./names.js";
import { childrenOf, nodesIn, type Node } from "./node.js";
import { SPI } from "./roles.js";

export type Roles = readonly (Role | undefined)[];

export const CHECKABLE: Roles = ["checkbox", "radio", "switch", "menuitemcheckbox", "menuitemradio"];
export const HOLDS_VALUE: Roles = ["textbox", "spinbutton", "combobox", "slider", "progressbar"];
/** Their parts, such as a button's label or a spin button's text, are not widgets of their own. */
export const WHOLE: Roles = ["checkbox", "radio", "switch", "button", "scrollbar", ...HOLDS_VALUE];
const PARTS: Roles = ["text", "img", "textbox", "button"];
/** A text in one of these is a widget of its own, though it be their name too. */
const HOLDS_TEXTS: Roles = ["window", "dialog", "document", "group", "row", "listitem"];
const CLASS_NAME = /^(?:\p{Lu}\p{Ll}+){2,}$/u;

/** The role that a node has where it is. Nothing for one that only lays others out. */
export function roleIn(node: Node, parent: Widget | undefined, above: Node | undefined): Role | undefined {
  const { role, spiRole, name, states } = node;
  if (!above) return topRole(role);
  if (isEmpty(node.box)) return undefined;
  // Inside a window, these are only the frame around some widgets, or a picker of colours or files.
  if ((role === "window" && name === "") || (role === "dialog" && spiRole !== SPI.dialog)) return undefined;
  const isInCombobox = parent?.role === "combobox" || parent?.parent?.role === "combobox";
  if (isInCombobox && (role === "menuitem" || role === "listitem" || role === "cell")) return "option";
  // What opens a menu has that menu's role in GTK and Swing.
  const isChoice = parent?.role === "menubar" || above.spiRole === SPI.popupMenu || states.has("selectable");
  if (spiRole === SPI.menu && name !== "" && isChoice) return "menuitem";
  if (role === "text") return textRole(node, parent, above);
  return role ?? (isGroup(node) ? "group" : undefined);
}

function topRole(role: Role | undefined): Role {
  if (role === "alert" || role === "dialog") return "dialog";
  return role === "menu" || role === "tooltip" ? role : "window";
}

/** Swing gives the role of a label to each cell and item. */
function textRole(node: Node, parent: Widget | undefined, above: Node): Role | undefined {
  // A web page's label holds its text, and often its control.
  if (nodesIn(node).some(({ role }) => role)) return undefined;
  if (parent?.role === "row") return "cell";
  if (above.role === "list") return "listitem";
  return parent?.role === "tree" ? "treeitem" : "text";
}

/** A pane that has a name, other than that of its class or the text in it. */
function isGroup(node: Node): boolean {
  const name = ownName(node);
  const inner = childrenOf(node).map((child) => child.name);
  return name !== "" && !CLASS_NAME.test(name) && inner.length > 0 && inner.join() !== name;
}

/** Where a toolkit has one role for two. */
export function otherRoleOf({ role, spiRole }: Node, parent: Widget | undefined, isGtk4: boolean): Role | undefined {
  if (spiRole === SPI.toggleButton) return "switch";
  if (role !== "checkbox") return undefined;
  if (parent?.role === "toolbar") return "button";
  return isGtk4 ? "radio" : undefined;
}

export function isPart({ role, name }: Node, parent: Widget | undefined): boolean {
  if (!parent) return false;
  // A field can have a button in it, such as the one that clears it.
  if (WHOLE.includes(parent.role)) return PARTS.includes(role) && !(role === "button" && parent.role === "textbox");
  // GTK draws a cell with a cell for each of its parts.
  if (parent.role === "cell") return role === "cell" || role === "text";
  return role === "text" && name === parent.name && !HOLDS_TEXTS.includes(parent.role);
}
