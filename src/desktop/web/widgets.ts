import { isEmpty } from "../../base/boxes.js";
import { ROLES, type Role } from "../../dsl/widgets.js";
import { isInside, type Tree, type Widget } from "../../evidence/tree/tree.js";
import { CHECKABLE, FIELDS, NAMED_BY_CONTENT, nameByNeighbours } from "../naming.js";
import { nodesIn, spaced, textsIn, withAncestors, type PageNode } from "../page.js";

const KINDRED: Record<string, Role> = { radiogroup: "group", treegrid: "grid", meter: "progressbar", log: "status" };
/** With a name, each is a group that a cue or target can be `in`. */
const REGIONS = ["form", "region", "navigation", "search", "complementary", "tabpanel", "article"];
/** The text in these is their name or value, and no label of its own. */
const WHOLE: readonly Role[] = [
  ...FIELDS,
  ...CHECKABLE,
  ...(["button", "link", "heading", "tab", "menuitem", "cell", "gridcell", "columnheader", "rowheader"] as const),
];

/** The widgets of a page, as those of any toolkit. `surface` is the one that they are all drawn on. */
export function treeOf(root: PageNode, surface: number): Tree {
  const nodes = nodesIn(root);
  const widgets: Widget[] = [];
  const add = (node: PageNode, parent?: Widget): void => {
    const widget = widgetOf(node, parent, surface, nodes);
    if (widget) widgets.push(widget);
    for (const child of node.children) add(child, widget ?? parent);
  };
  add(root);
  nameByNeighbours(widgets);
  const dialogs = widgets.filter(({ role }) => role === "dialog" || role === "alertdialog");
  const isBehind = (widget: Widget): boolean =>
    widget.role !== "document" && !dialogs.some((dialog) => widget === dialog || isInside(widget, dialog));
  const behind = dialogs.length > 0 ? widgets.filter(isBehind) : [];
  return { widgets, isOnlyDialog: behind.length > 0 && behind.every(({ role }) => role === "text") };
}

function roleOf({ tag, role = "", name, text }: PageNode): Role | undefined {
  if (tag === "#text") return text.trim() === "" ? undefined : "text";
  if (REGIONS.includes(role)) return name === "" ? undefined : "group";
  return KINDRED[role] ?? ROLES.find((each) => each === role);
}

function widgetOf(node: PageNode, parent: Widget | undefined, surface: number, all: PageNode[]): Widget | undefined {
  const role = roleOf(node);
  if (!role || !node.box) return undefined;
  const content = NAMED_BY_CONTENT.includes(role) || role === "gridcell" ? textsIn(node).join(" ") : undefined;
  const isPart = role === "text" && parent && WHOLE.includes(parent.role);
  if (isPart && [parent.name, parent.value].some((text) => text?.includes(content!))) return undefined;
  // A page that draws its own checkbox keeps the real one as a speck, or out of sight. Its label takes the click.
  const isSpeck = CHECKABLE.includes(role) && (node.box.width <= 2 || isEmpty(node.inView!));
  const label = isSpeck ? all.find(({ id }) => id === node.labelId) : undefined;
  const { box, inView } = label?.box ? label : node;
  // An icon font's glyph is no part of a name.
  const own = role === "text" ? "" : spaced(node.name.replaceAll(/\p{Co}/gu, ""));
  const name = own || content || hiddenLabelOf(node, all);
  return { role, name, content, box: box!, inView: inView!, surface, parent, ...statesOf(node, role) };
}

/** The browser takes no name from a label that is not displayed. Playwright does, and so does a tester. */
function hiddenLabelOf({ attributes: { id }, tag }: PageNode, all: PageNode[]): string {
  const label = id && tag === "input" && all.find((each) => each.tag === "label" && each.attributes.for === id);
  return label
    ? spaced(
        nodesIn(label)
          .map(({ text }) => text)
          .join(""),
      )
    : "";
}

function statesOf(node: PageNode, role: Role): Pick<Widget, "enabled" | "focused"> & Partial<Widget> {
  const { disabled, focused, checked, pressed, selected, expanded, valuetext, url } = node.states;
  const tick = checked ?? pressed;
  const isPassword = node.tag === "input" && node.attributes.type?.toLowerCase() === "password";
  const isNumber = ["spinbutton", "slider", "progressbar"].includes(role) && node.value !== undefined;
  const text = typeof valuetext === "string" && valuetext !== "" ? valuetext : node.value;
  return {
    enabled: disabled !== true && (role !== "text" || !withAncestors(node).some(({ states }) => states.disabled)),
    focused: focused === true && role !== "document",
    checked: tick === undefined ? undefined : tick === "mixed" ? tick : tick === "true",
    selected: selected as boolean | undefined,
    expanded: expanded as boolean | undefined,
    value: FIELDS.includes(role) && !isPassword ? (text ?? "") : undefined,
    number: isNumber ? Number(node.value) : undefined,
    url: role === "link" || role === "document" ? (url as string | undefined) : undefined,
    isPassword,
  };
}
