import type { Role } from "../../dsl/widgets.js";
import type { Widget } from "../../evidence/tree/tree.js";
import { ownName } from "./names.js";
import { childrenOf, nodesIn, type Node } from "./node.js";
import { CHECKABLE, HOLDS_VALUE, WHOLE, type Roles } from "./parts.js";
import { SPI } from "./roles.js";

const SELECTABLE: Roles = ["row", "cell", "listitem", "option", "treeitem", "tab"];

type States = Pick<Widget, "focused" | "checked" | "selected" | "expanded" | "value" | "number" | "isPassword">;

/** A widget's states and value. Those of its parts count as its own. */
export function statesOf(node: Node, role: Role): States {
  const { states, number } = node;
  const parts = WHOLE.includes(role) || role === "cell" ? nodesIn(node) : [];
  const isPassword = role === "textbox" && [node, ...parts].some((each) => each.isPassword);
  return {
    focused: [node, ...parts].some((each) => each.states.has("focused")),
    checked: checkedOf(node, role, parts),
    selected: SELECTABLE.includes(role) || states.has("selectable") ? isSelected(node, role) : undefined,
    expanded: states.has("expandable") || states.has("expanded") ? states.has("expanded") : undefined,
    value: isPassword ? undefined : valueOf(node, role, parts),
    number,
    isPassword,
  };
}

function checkedOf({ states, spiRole }: Node, role: Role, parts: readonly Node[]): Widget["checked"] {
  const isTicked = states.has("checked") || (role === "cell" && parts.some((part) => part.states.has("checked")));
  const isOn = isTicked || (role === "button" && states.has("pressed"));
  if (!isOn && !CHECKABLE.includes(role) && !states.has("checkable") && spiRole !== SPI.toggleButton) return undefined;
  return states.has("indeterminate") ? "mixed" : isOn;
}

function isSelected(node: Node, role: Role): boolean {
  if (node.states.has("selected")) return true;
  // Qt 5 marks the current tab as focused, and in no other way.
  if (role === "tab") return node.states.has("focused") && !node.states.has("selectable");
  const cells = role === "row" ? childrenOf(node) : [];
  return cells.length > 0 && cells.every(({ states }) => states.has("selected"));
}

function valueOf(node: Node, role: Role, parts: readonly Node[]): string | undefined {
  if (role === "cell") {
    const ofParts = parts.map(({ name }) => name).join(" ");
    return (node.text ?? (node.name || ofParts)).trim();
  }
  if (!HOLDS_VALUE.includes(role)) return undefined;
  const inner = parts.find((part) => part.role === "textbox")?.text;
  if (role === "textbox") return node.text || (inner ?? node.text);
  if (role !== "combobox") return node.text || inner || node.number?.toString();
  const drawn = parts.find((part) => part.role === "text" && part.surface === node.surface && part.name !== "")?.name;
  const own = node.name === node.label ? "" : ownName(node);
  return inner ?? (node.choice || node.text || drawn || own || undefined);
}
