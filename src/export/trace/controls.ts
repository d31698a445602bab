import { areaOf, contains, middle } from "../../base/boxes.js";
import { withAncestors, type PageNode } from "../../desktop/page.js";
import type { Point } from "../../dsl/targets.js";
import { NotCarried, type Query } from "../query.js";
import { locatorOf, type Wording } from "./locators.js";
import type { PageState } from "./page-state.js";

// prettier-ignore
const CONTROLS = [
  "button", "link", "tab", "checkbox", "radio", "switch", "textbox", "searchbox", "combobox", "spinbutton", "slider",
  "option", "menuitem", "menuitemcheckbox", "menuitemradio", "treeitem", "columnheader",
];
/** A wrapper that is this many times an icon's area is no longer that icon. */
const WRAPPER_SIZE = 8;

/** A locator for what the pointer is to act on at a point. */
export async function locatorAt(state: PageState, point: Point, wording: Wording): Promise<Query> {
  const hit = await state.hitAt(point);
  if (!hit?.box || ["html", "body", "canvas"].includes(hit.tag) || hit.role === "slider")
    throw new NotCarried("it is at a coordinate, and on no element of its own");
  const control = controlAround(hit);
  const wrappers = withAncestors(hit).filter(({ box }) => box && areaOf(box) <= WRAPPER_SIZE * areaOf(hit.box!));
  let failure: unknown;
  for (const node of new Set([...(control?.box ? [control] : []), ...wrappers])) {
    // Playwright acts on the middle of an element, which in a tree's item may be another item.
    if (node !== hit && controlAround(await state.hitAt(middle(node.inView!))) !== control) continue;
    try {
      return await locatorOf(state, node, wording);
    } catch (error) {
      failure ??= error;
    }
  }
  throw failure;
}

function controlAround(node: PageNode | undefined): PageNode | undefined {
  return withAncestors(node).find(({ role }) => CONTROLS.includes(role!));
}

export interface Checkable {
  query: Query;
  /** Its own label is drawn over it, which Playwright takes to be in the way. */
  isCovered?: boolean;
}

/** A locator for the checkbox at a point. Its label stands for one that the page has drawn over, unless a link is in the way. */
export async function checkableAt(state: PageState, point: Point, wording: Wording): Promise<Checkable> {
  const labelOf = ({ labelId }: PageNode): PageNode | undefined => state.nodes.find(({ id }) => id === labelId);
  const isThere = (node?: PageNode): boolean => Boolean(node?.inView && contains(node.inView, point));
  const box = state.nodes.findLast(
    (node) => node.states.checked !== undefined && node.box && (isThere(node) || isThere(labelOf(node))),
  );
  if (!box) throw new NotCarried("Playwright cannot check that kind of widget");
  const label = labelOf(box);
  const over = withAncestors(await state.hitAt(middle(box.inView!)));
  if (over.includes(box) || !label?.inView) return { query: await locatorOf(state, box, wording) };
  const inLabel = controlAround(await state.hitAt(middle(label.inView)));
  const isCovered = over.includes(label) && ![undefined, box, controlAround(label)].includes(inLabel);
  return { query: await locatorOf(state, isCovered ? box : label, wording), isCovered };
}

/** The field that has the keyboard, if one has. */
export function focusedField({ nodes }: PageState): PageNode | undefined {
  return nodes.findLast(({ states, box, role }) => states.focused && box && role !== "document" && states.editable);
}
