import type { Element } from "@crowecawcaw/xa11y";
import { intersection, isEmpty, type Box } from "../../base/boxes.js";
import { abortable, seconds, within } from "../../base/clock.js";
import { messageOf } from "../../base/errors.js";
import type { Role } from "../../dsl/widgets.js";
import type { Observation } from "../../evidence/observation.js";
import { noTree, type Tree, type Widget } from "../../evidence/tree/tree.js";
import type { TreeSource } from "../desktop.js";
import { CHECKABLE, FIELDS, NAMED_BY_CONTENT, nameByNeighbours } from "../naming.js";
import { inFront, type NativeScreen } from "./screen.js";
import type { View } from "./view.js";
import type { Window, Windows } from "./windows.js";

const LIMIT_MS = 5000;

/** By xa11y's name. A `group` is also any pane that only lays others out. */
const ROLES: Partial<Record<string, Role>> = {
  ...{ window: "window", dialog: "dialog", alert: "alert", group: "group", web_area: "document", status: "status" },
  ...{ button: "button", check_box: "checkbox", radio_button: "radio", switch: "switch", link: "link" },
  ...{ text_field: "textbox", text_area: "textbox", combo_box: "combobox", spin_button: "spinbutton" },
  ...{ slider: "slider", progress_bar: "progressbar", scroll_bar: "scrollbar", toolbar: "toolbar" },
  ...{ static_text: "text", heading: "heading", image: "img", tooltip: "tooltip" },
  ...{ menu: "menu", menu_bar: "menubar", menu_item: "menuitem", tab: "tab", tab_group: "tablist" },
  ...{
    list: "list",
    list_item: "listitem",
    tree_item: "treeitem",
    table: "table",
    table_row: "row",
    table_cell: "cell",
  },
};
const SELECTABLE: readonly Role[] = ["tab", "listitem", "treeitem", "row", "cell"];
/** Their children may be drawn outside them. */
const OPENERS = ["menu", "menu_bar", "menu_item", "combo_box"];

interface Place {
  view: View;
  surface: number;
  window: Box;
  clip: Box;
  parent?: Widget;
}

/** Reads the tree through xa11y. */
export class NativeTree implements TreeSource {
  /** A walk that has run out of time still holds a thread. */
  #walking?: Promise<Tree>;

  constructor(
    private readonly windows: Windows,
    private readonly screen: NativeScreen,
  ) {}

  read(observation: Observation, _: unknown, signal: AbortSignal): Promise<Tree> {
    if (observation.windows.length === 0) return Promise.resolve(noTree("the app has no window in front"));
    const before = this.#walking;
    const walk = async (): Promise<Tree> => {
      await before;
      return this.#walk().catch((error: unknown) => noTree(messageOf(error)));
    };
    this.#walking = walk();
    const late = (): Tree => noTree(`the app's tree was not read in ${seconds(LIMIT_MS)}`);
    return within(LIMIT_MS, abortable(this.#walking, signal), late);
  }

  async #walk(): Promise<Tree> {
    const { view } = this.screen;
    const shown = inFront(await this.windows.surfaces());
    if ((await Promise.all(shown.map(isMisplaced))).includes(true))
      return noTree("the app does not tell --native where its widgets are");
    const walks = shown.map(({ element, box }, surface) => {
      const window = view.inFrame(box);
      return widgetsIn(element, { view, surface, window, clip: window });
    });
    const widgets = (await Promise.all(walks)).flat();
    nameByNeighbours(widgets);
    const lacksRows = widgets.some(({ role, parent }) => role === "cell" && parent?.role !== "row");
    return { widgets, gap: lacksRows ? "the app tells --native of a table's cells, but not of its rows" : undefined };
  }
}

/** GTK 4 measures its widgets from their window's corner. They would all seem to be out of view, and so to be absent. */
async function isMisplaced({ element, box }: Window): Promise<boolean> {
  const boxes = (await element.children()).flatMap(({ visible, bounds }) => (visible && bounds) || []);
  return boxes.length > 0 && boxes.every(({ x, y }) => x < box.x || y < box.y);
}

async function widgetsIn(element: Element, place: Place): Promise<Widget[]> {
  if (!element.visible) return [];
  const box = place.view.inFrame(element.bounds ?? { x: 0, y: 0, width: 0, height: 0 });
  const inView = intersection(box, place.clip);
  if (isEmpty(inView) && !isEmpty(box)) return [];
  const elements = await element.children();
  const told = widgetOf(element, box, inView, place);
  const widget = told?.role === "combobox" ? await withChoice(told, elements) : told;
  const clip = OPENERS.includes(element.role) ? place.window : isEmpty(box) ? place.clip : inView;
  const inner = { ...place, clip, parent: widget ?? place.parent };
  const children = await Promise.all(elements.map((child) => widgetsIn(child, inner)));
  return [...(widget ? [widget] : []), ...children.flat()];
}

/** GTK and Qt name a combobox by its choice. With no name, it takes that of the label beside it. */
async function withChoice(combobox: Widget, [list]: readonly Element[]): Promise<Widget> {
  const isChoice = (await list?.children())?.some(({ name }) => name === combobox.name);
  return isChoice ? { ...combobox, name: "", value: combobox.name } : combobox;
}

function widgetOf(element: Element, box: Box, inView: Box, { surface, parent }: Place): Widget | undefined {
  const { value, enabled, focused, checked, selected, expanded, numericValue } = element;
  const role = ROLES[element.role];
  const name = element.name ?? (role && NAMED_BY_CONTENT.includes(role) ? (value ?? "") : "");
  if (!role || (name === "" && (role === "group" || role === "text"))) return undefined;
  const { atspi_role: onLinux, ax_subrole: onMac } = element.raw;
  const isPassword = onLinux === "password text" || onMac === "AXSecureTextField";
  return {
    ...{ role, name, box, inView, surface, parent, enabled, focused, isPassword },
    checked: !CHECKABLE.includes(role) ? undefined : checked === "mixed" ? checked : checked === "on",
    selected: SELECTABLE.includes(role) ? selected : undefined,
    expanded: expanded ?? undefined,
    // An app that tells no value is not known to have an empty one.
    value: FIELDS.includes(role) && !isPassword ? (value ?? (role === "textbox" ? "" : undefined)) : undefined,
    number: numericValue ?? undefined,
  };
}
