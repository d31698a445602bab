import { bottom, onOneRow, right, sharedWidth } from "../../base/boxes.js";
import type { Role } from "../../dsl/widgets.js";
import type { Widget } from "../../evidence/tree/tree.js";
import { childrenOf, type Node } from "./node.js";

/** As in ARIA, these are named by what is in them. */
// prettier-ignore
const NAMED_BY_CONTENT: readonly Role[] = [
  "alert", "button", "cell", "checkbox", "columnheader", "heading", "link", "listitem", "menuitem", "menuitemcheckbox",
  "menuitemradio", "option", "radio", "row", "rowheader", "status", "text", "tooltip", "treeitem",
];
/** GTK 4 names a widget that has no name by its class. */
const CLASS_NAME = /^(?:Gtk|Adw)(?:[A-Z][a-z\d]*)+$/;
/** In heights of the label. */
const FURTHEST_ABOVE = 1;
/** A label that is taller has been stretched to the height of its row. */
const TALLEST_LABEL = 30;

/** A widget's name: its own, its label's, the text in it, or its hint. */
export function namingOf(node: Node, role: Role, value: string | undefined): Pick<Widget, "name" | "content"> {
  // GTK, Qt and Swing name a combobox by its choice.
  const own = role === "combobox" && node.name === value ? "" : withoutValue(node, value);
  const content = NAMED_BY_CONTENT.includes(role) ? (node.text ?? "").trim() || contentOf(node) : "";
  const name = [role === "combobox" && !node.isInLabel && node.label, own, node.label, content, node.hint].find((each) => each && each.trim()) || "";
  return { name: name.replaceAll(/\s+/g, " ").trim(), content };
}

/** For a control that is linked to no label: the text next to it on its left, or else right above it. */
export function labelBeside({ box, surface }: Node, texts: readonly Node[]): string {
  const named = texts.filter((text) => text.surface === surface && textOf(text) !== "");
  const left = named.filter((text) => onOneRow(text.box, box) && right(text.box) <= box.x + 2 && box.height < 4 * text.box.height);
  const above = named.filter(({ box: label }) => {
    const gap = box.y - bottom(label);
    return sharedWidth(label, box) > 0 && Math.abs(label.x - box.x) < label.height && gap >= -2 && gap <= FURTHEST_ABOVE * Math.min(label.height, box.height, TALLEST_LABEL);
  });
  const label = left.sort((a, b) => right(b.box) - right(a.box))[0] ?? above.sort((a, b) => b.box.y - a.box.y)[0];
  return label ? textOf(label) : "";
}

/** WebKit puts a control's value in its name, if the control is inside its label. */
function withoutValue(node: Node, value: string | undefined): string {
  const name = ownName(node);
  if (!node.isInLabel) return name;
  return value && name.endsWith(` ${value}`) ? name.slice(0, -value.length) : name.replace(/ •+$/, "");
}

export function ownName({ name, role }: Node): string {
  // GTK 4 gives a button its label twice, if it also has that as its accessible label.
  return CLASS_NAME.test(name) ? "" : name.replace(/^(.+) \1$/s, (whole, half: string) => (role === "button" ? half : whole));
}

function textOf(node: Node): string {
  return (ownName(node) || (node.text ?? "")).replaceAll(/\s+/g, " ").trim();
}

/** The labels and cells in a node. Those of a list or a menu that it holds are not its own. */
function contentOf(node: Node): string {
  const texts = childrenOf(node).map((child) => {
    if (["list", "menu", "table", "tree", "treeitem", "listitem"].includes(child.role!)) return "";
    return (["text", "cell", "link", "heading"].includes(child.role!) && textOf(child)) || contentOf(child);
  });
  return texts.filter((text) => text !== "").join(" ");
}
