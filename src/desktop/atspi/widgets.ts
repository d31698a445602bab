import { isEmpty } from "../../base/boxes.js";
import type { Role } from "../../dsl/widgets.js";
import type { Widget } from "../../evidence/tree/tree.js";
import { labelBeside } from "../naming.js";
import { namingOf, textOf } from "./names.js";
import { childrenOf, nodesIn, type Node } from "./node.js";
import { CHECKABLE, HOLDS_VALUE, WHOLE, isPart, otherRoleOf, roleIn } from "./parts.js";
import { SPI } from "./roles.js";
import { inRows } from "./rows.js";
import { statesOf } from "./states.js";

/** A top-level node, and its toolkit. */
export interface Root {
  node: Node;
  isGtk4: boolean;
  /** How far to the right of its place the first cell of a tree's row is said to start. */
  falseIndent: number;
}

/** The widgets of some windows, made alike whatever their toolkit. */
export function widgetsOf(roots: readonly Root[]): Widget[] {
  return roots.flatMap((root) => new WindowWidgets(root).widgets);
}

class WindowWidgets {
  readonly widgets: Widget[] = [];
  readonly #neighbours: Node[];
  /** The texts that label some widget, and so no other. */
  readonly #taken: Set<string>;

  constructor(private readonly root: Root) {
    const { node } = root;
    this.#neighbours = labelsAndControlsIn(node);
    this.#taken = new Set(
      nodesIn(node).map(({ label, role, name }) => label || (CHECKABLE.includes(role) ? name : "")),
    );
    // In Qt, any widget can be a window by itself.
    const isWindow = [undefined, "window", "dialog", "alert", "menu", "tooltip"].includes(node.role);
    this.#add(isWindow ? node : { ...node, role: "window", children: [node] }, undefined, undefined, true);
  }

  /** `above` is the node's own parent, and `parent` the nearest that is a widget. */
  #add(found: Node, above: Node | undefined, parent: Widget | undefined, isAboveEnabled: boolean): void {
    const node = this.#atItsLabel(found);
    const { states } = node;
    // GTK 4 leaves what is in a disabled widget marked as enabled.
    const enabled = (states.has("enabled") || states.has("sensitive")) && (isAboveEnabled || !this.root.isGtk4);
    const role = roleIn(node, parent, above);
    const widget = role && !isPart(node, parent) ? this.#widgetOf(node, role, parent, enabled) : undefined;
    if (widget) this.widgets.push(widget);
    const hasRows = widget && (role === "table" || role === "tree");
    const children = hasRows ? inRows(node, role === "tree" ? this.root.falseIndent : 0) : childrenOf(node);
    for (const child of children) this.#add(child, node, widget ?? parent, enabled || states.size === 0);
  }

  #widgetOf(node: Node, role: Role, parent: Widget | undefined, enabled: boolean): Widget {
    const { box, inView, surface } = node;
    const states = statesOf(node, role);
    const { name, content } = namingOf(node, role, states.value);
    const takesLabel = states.checked !== undefined || [...HOLDS_VALUE, "list", "table", "tree"].includes(role);
    const isFileChooser = !parent && [node, ...nodesIn(node)].some(({ spiRole }) => spiRole === SPI.fileChooser);
    return {
      ...(isFileChooser && { isFileChooser }),
      ...{ role, content, box, inView, surface, parent, enabled, ...states },
      otherRole: otherRoleOf(node, parent, this.root.isGtk4),
      name: name === "" && takesLabel ? this.#labelBeside(node) : name,
    };
  }

  #labelBeside({ box, surface }: Node): string {
    const neighbours = this.#neighbours.flatMap((other) => {
      const text = other.role === "text" ? textOf(other) : undefined;
      if (other.surface !== surface || text === "") return [];
      return [{ box: other.box, label: text && !this.#taken.has(text) ? text : undefined }];
    });
    return labelBeside(box, neighbours);
  }

  /** A web page that draws its own checkbox keeps the real one as a speck, and its label takes the click. */
  #atItsLabel(node: Node): Node {
    if (!CHECKABLE.includes(node.role) || node.box.width > 2 || node.name === "") return node;
    const isLabel = ({ role, name, box }: Node): boolean =>
      role === "text" && name.trim() === node.name.trim() && Math.abs(box.y - node.box.y) < 2 * box.height;
    const label = this.#neighbours.find(isLabel);
    return label ? { ...node, box: label.box, inView: label.inView } : node;
  }
}

function labelsAndControlsIn(node: Node): Node[] {
  return childrenOf(node).flatMap((child) => {
    const isLabel = child.role === "text" && !nodesIn(child).some(({ role }) => role);
    if (!isLabel && !WHOLE.includes(child.role)) return labelsAndControlsIn(child);
    return isEmpty(child.inView) ? [] : [child];
  });
}
