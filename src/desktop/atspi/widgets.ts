import { isEmpty, onOneRow, union } from "../../base/boxes.js";
import type { Role } from "../../dsl/widgets.js";
import type { Widget } from "../../evidence/tree/tree.js";
import { labelBeside, namingOf, ownName } from "./names.js";
import { childrenOf, nodesIn, type Node } from "./node.js";
import { SPI } from "./roles.js";

type Roles = readonly (Role | undefined)[];

const CHECKABLE: Roles = ["checkbox", "radio", "switch", "menuitemcheckbox", "menuitemradio"];
const SELECTABLE: Roles = ["row", "cell", "listitem", "option", "treeitem", "tab"];
/** Their parts, such as a button's label or a spin button's text, are not widgets of their own. */
const WHOLE: Roles = [...CHECKABLE.slice(0, 3), "button", "textbox", "spinbutton", "slider", "scrollbar", "combobox"];
const PARTS: Roles = ["text", "img", "textbox", "button"];
const HOLDS_VALUE: Roles = ["textbox", "spinbutton", "combobox", "slider", "progressbar"];

/** A top-level node, and whether its toolkit leaves the children of a disabled widget enabled. */
export interface Root {
  node: Node;
  isGtk4: boolean;
}

/** The widgets of some windows, made alike whatever their toolkit. */
export function widgetsOf(roots: readonly Root[]): Widget[] {
  const widgets: Widget[] = [];
  for (const { node: top, isGtk4 } of roots) {
    const taken = new Set(
      nodesIn(top).flatMap(({ label, role, name }) => label || (CHECKABLE.includes(role) && name) || []),
    );
    const neighbours = labelsAndControlsIn(top);
    const nameBeside = (node: Node): string => labelBeside(node, neighbours, taken);
    const add = (found: Node, parent: Widget | undefined, isEnabled: boolean, above?: Node): void => {
      const node = atItsLabel(found, neighbours);
      const { states } = node;
      const enabled = (states.has("enabled") || states.has("sensitive")) && (isEnabled || !isGtk4);
      const role = roleIn(node, parent, above);
      const widget =
        role &&
        !isPart(node, parent) &&
        widgetOf(node, role, { parent, enabled, otherRole: otherRoleOf(node, parent, isGtk4) }, nameBeside);
      if (widget) widgets.push(widget);
      const children = widget && (role === "table" || role === "tree") ? inRows(node) : childrenOf(node);
      for (const child of children) add(child, widget || parent, enabled || states.size === 0, node);
    };
    // In Qt, any widget can be a window by itself.
    const isWindow = [undefined, "window", "dialog", "alert", "menu", "tooltip"].includes(top.role);
    add(isWindow ? top : { ...top, role: "window", children: [top] }, undefined, true);
  }
  return widgets;
}

function labelsAndControlsIn(node: Node): Node[] {
  return childrenOf(node).flatMap((child) => {
    const isLabel = child.role === "text" && !nodesIn(child).some(({ role }) => role);
    return isLabel || WHOLE.includes(child.role) ? (isEmpty(child.inView) ? [] : [child]) : labelsAndControlsIn(child);
  });
}

/** A web page that draws its own checkbox keeps the real one as a speck, and its label takes the click. */
function atItsLabel(node: Node, neighbours: readonly Node[]): Node {
  if (!CHECKABLE.includes(node.role) || node.box.width > 2 || node.name === "") return node;
  const label = neighbours.find(
    ({ role, name, box }) =>
      role === "text" && name.trim() === node.name.trim() && Math.abs(box.y - node.box.y) < 2 * box.height,
  );
  return label ? { ...node, box: label.box, inView: label.inView } : node;
}

/** Where a toolkit has one role for two. */
function otherRoleOf({ role, spiRole }: Node, parent: Widget | undefined, isGtk4: boolean): Role | undefined {
  if (spiRole === SPI.toggleButton) return "switch";
  if (role !== "checkbox") return undefined;
  return parent?.role === "toolbar" ? "button" : isGtk4 ? "radio" : undefined;
}

function roleIn(node: Node, parent: Widget | undefined, above: Node | undefined): Role | undefined {
  const { role, spiRole, name } = node;
  if (!above)
    return role === "alert" || role === "dialog" ? "dialog" : role === "menu" || role === "tooltip" ? role : "window";
  if (isEmpty(node.box)) return undefined;
  // Inside a window, these are only the frame around some widgets, or a picker of colours or files.
  if ((role === "window" && name === "") || (role === "dialog" && spiRole !== SPI.dialog)) return undefined;
  const isInCombobox = parent?.role === "combobox" || parent?.parent?.role === "combobox";
  if (isInCombobox && ["menuitem", "listitem", "cell"].includes(role!)) return "option";
  // What opens a menu has that menu's role in GTK and Swing.
  if (spiRole === SPI.menu && name !== "" && (parent?.role === "menubar" || node.states.has("selectable")))
    return "menuitem";
  // A web page's label holds its text, and often its control.
  if (role === "text" && nodesIn(node).some((each) => each.role)) return undefined;
  if (role === "text" && parent?.role === "row") return "cell";
  if (role === "text" && above.role === "list") return "listitem";
  if (role === "text" && (above.role === "tree" || parent?.role === "tree")) return "treeitem";
  // A pane that has a name is a group, unless that is only the name of its class or the text in it.
  const isNamed =
    !/^(?:\p{Lu}\p{Ll}+){2,}$|^$/u.test(ownName(node)) &&
    childrenOf(node)
      .map((child) => child.name)
      .join() !== name;
  return role ?? (isNamed && node.children.length > 0 ? "group" : undefined);
}

function isPart({ role, name }: Node, parent: Widget | undefined): boolean {
  if (WHOLE.includes(parent?.role)) return PARTS.includes(role) && !(role === "button" && parent!.role === "textbox");
  if (
    role === "text" &&
    name === parent?.name &&
    !["window", "dialog", "document", "group", "row", "listitem"].includes(parent.role)
  )
    return true;
  // GTK draws a cell with a cell for each of its parts.
  return parent?.role === "cell" && (role === "cell" || role === "text");
}

function widgetOf(
  node: Node,
  role: Role,
  given: Pick<Widget, "parent" | "enabled" | "otherRole">,
  nameBeside: (node: Node) => string,
): Widget {
  const { states, box, inView, surface, number } = node;
  const parts = WHOLE.includes(role) || role === "cell" ? nodesIn(node) : [];
  const isPassword = role === "textbox" && [node, ...parts].some((each) => each.isPassword);
  const value = isPassword ? undefined : valueOf(node, role, parts);
  const naming = namingOf(node, role, value);
  const isToggle =
    node.spiRole === SPI.toggleButton ||
    states.has("checkable") ||
    states.has("checked") ||
    (role === "button" && states.has("pressed"));
  const isOn = [node, ...(role === "cell" ? parts : [])].some((each) => each.states.has("checked"));
  const isChecked = isOn || (role === "button" && states.has("pressed"));
  const takesLabel =
    HOLDS_VALUE.includes(role) || CHECKABLE.includes(role) || isToggle || ["list", "table", "tree"].includes(role);
  return {
    ...{ role, box, inView, surface, number, value, isPassword, ...given },
    ...(naming.name === "" && takesLabel ? { name: nameBeside(node) } : naming),
    focused: [node, ...parts].some((each) => each.states.has("focused")),
    checked:
      CHECKABLE.includes(role) || isToggle || isOn ? (states.has("indeterminate") ? "mixed" : isChecked) : undefined,
    selected: SELECTABLE.includes(role) || states.has("selectable") ? isSelected(node, role) : undefined,
    expanded: states.has("expandable") || states.has("expanded") ? states.has("expanded") : undefined,
  };
}

function isSelected(node: Node, role: Role): boolean {
  const cells = role === "row" ? childrenOf(node) : [];
  // Qt marks the current tab as focused, and in no other way.
  const isCurrentTab = role === "tab" && node.states.has("focused") && !node.states.has("selectable");
  return (
    node.states.has("selected") ||
    isCurrentTab ||
    (cells.length > 0 && cells.every(({ states }) => states.has("selected")))
  );
}

function valueOf(node: Node, role: Role, parts: readonly Node[]): string | undefined {
  if (role === "cell")
    return (
      node.text?.trim() ??
      (node.name ||
        parts
          .map(({ name }) => name)
          .join(" ")
          .trim())
    );
  if (!HOLDS_VALUE.includes(role)) return undefined;
  const inner = parts.find((part) => part.role === "textbox")?.text;
  if (role === "textbox") return node.text || (inner ?? node.text);
  if (role !== "combobox") return node.text || inner || node.number?.toString();
  const drawn = parts.find((part) => part.role === "text" && part.surface === node.surface && part.name !== "")?.name;
  const own = node.name === node.label ? "" : ownName(node);
  return inner ?? (node.choice || node.text || drawn || own || undefined);
}

/** A table's children, with a row made for each run of cells, since most toolkits tell of no rows. */
function inRows(table: Node): Node[] {
  const children: Node[] = [];
  let row: Node | undefined;
  for (const child of childrenOf(table)) {
    const isCell = child.role === "cell" || (child.role === "text" && table.role === "table");
    if (!isCell || isEmpty(child.box)) children.push(child);
    else if (row && onOneRow(row.box, child.box)) {
      row.children.push(child);
      row.box = union(row.box, child.box);
      if (!isEmpty(child.inView)) row.inView = isEmpty(row.inView) ? child.inView : union(row.inView, child.inView);
    } else {
      const { box, inView, surface } = child;
      const states = new Set([...child.states].filter((state) => state !== "selected" && !state.startsWith("check")));
      row = { spiRole: 0, role: "row", name: "", states, box, inView, surface, children: [child] };
      children.push(row);
    }
  }
  return children;
}
