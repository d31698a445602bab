import { contains, middle } from "../../base/boxes.js";
import type { Role } from "../../dsl/widgets.js";
import type { Widget } from "../../evidence/tree/tree.js";
import { NAMED_BY_CONTENT } from "../naming.js";
import { childrenOf, nodesIn, type Node } from "./node.js";

/** GTK 4 names a widget that has no name by its class. */
const CLASS_NAME = /^(?:Gtk|Adw)(?:[A-Z][a-z\d]*)+$/;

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

export function textOf(node: Node): string {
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
