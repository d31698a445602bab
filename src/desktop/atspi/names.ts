import { bottom, contains, middle, onOneRow, right, sharedWidth } from "../../base/boxes.js";
import type { Role } from "../../dsl/widgets.js";
import type { Widget } from "../../evidence/tree/tree.js";
import { childrenOf, nodesIn, type Node } from "./node.js";

/** As in ARIA, these are named by what is in them. */
// prettier-ignore
const NAMED_BY_CONTENT: readonly Role[] = [
  "alert", "button", "cell", "checkbox", "columnheader", "heading", "link", "listitem", "menuitem", "menuitemcheckbox",
  "menuitemradio", "option", "radio", "row", "rowheader", "status", "text", "tooltip", "treeitem",
];
/** GTK 4 names a widget that has no name by its class. */
const CLASS_NAME = /^(?:Gtk|Adw)(?:[A-Z][a-z\d]*)+$/;
/** A label that is taller has been stretched to the height of its row. */
const TALLEST_LABEL = 30;

/** A widget's name: its own, its label's, the text in it, or its hint. */
export function namingOf(node: Node, role: Role, value: string | undefined): Pick<Widget, "name" | "content"> {
  // GTK, Qt and Swing name a combobox by its choice.
  const own = role === "combobox" && node.name === value ? "" : withoutValue(node, value);
  // GTK 4 names each tab "Tab", or by its label with the mark of its shortcut. In GTK 3, a tab holds its page.
  const [label] =
    role === "tab" ? nodesIn(node).filter((each) => each.role === "text" && contains(node.box, middle(each.box))) : [];
  if (label && textOf(label) !== "") return { name: textOf(label), content: textOf(label) };
  const content = NAMED_BY_CONTENT.includes(role) ? (node.text ?? "").trim() || contentOf(node) : "";
  const name =
    [role === "combobox" && !node.isInLabel && node.label, own, node.label, content, node.hint].find(
      (each) => each && each.trim(),
    ) || "";
  if (content && name.replace("_", "") === content) return { name: content, content };
  return { name: name.replaceAll(/\s+/g, " ").trim(), content };
}

/** For a control that is linked to no label: the text next to it on its left, or else right above it. `taken` are the
 * labels of others. */
export function labelBeside({ box, surface }: Node, neighbours: readonly Node[], taken: ReadonlySet<string>): string {
  const others = neighbours.filter(
    (other) => other.surface === surface && (other.role !== "text" || textOf(other) !== ""),
  );
  const left = others.filter(
    ({ box: other }) => onOneRow(other, box) && right(other) <= box.x + 2 && box.height < 4 * other.height,
  );
  const above = others.filter(({ box: other }) => {
    const height = Math.min(other.height, box.height, TALLEST_LABEL);
    const gap = box.y - bottom(other);
    return sharedWidth(other, box) > 0 && Math.abs(other.x - box.x) < height && gap >= -2 && gap <= height;
  });
  const nearest = [left.sort((a, b) => right(b.box) - right(a.box))[0], above.sort((a, b) => b.box.y - a.box.y)[0]];
  const label = nearest.find((node) => node?.role === "text" && !taken.has(textOf(node)));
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
  const [, half] = (role === "button" && /^(.+) \1$/s.exec(name.replace("_", ""))) || [];
  return CLASS_NAME.test(name) ? "" : (half ?? name);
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
