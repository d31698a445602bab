import { contains, intersection, isEmpty, middle, type Box } from "../../base/boxes.js";
import type { Observation } from "../../evidence/observation.js";
import type { TreeRequest } from "../../evidence/tree/tree.js";
import type { Ref } from "../dbus/bus.js";
import { cellsNamed, childrenInView, headersOf, isTooLong } from "./children.js";
import { keyOf, type Client } from "./client.js";
import { detailsOf } from "./details.js";
import type { Node } from "./node.js";
import { placed } from "./placement.js";
import { amongItems, corrected, isPutAway, mayShow, onOwnSurface, popoverOn, type Context } from "./quirks.js";
import { SPI, clipsChildren, roleOf } from "./roles.js";

/** A full window of LibreOffice has about 400 that show, and a screen of its cells 1,200. */
const MOST_NODES = 5000;
const MOST_IN_SMALL_PANE = 30;

/** One walk of the nodes that show. They are filled in as it goes, so that a walk which is cut short leaves its part. */
export class Walk {
  /** Why some nodes were passed over. */
  gap?: string;
  readonly #visited = new Set<string>();

  constructor(
    private readonly client: Client,
    private readonly observation: Observation,
    private readonly request: TreeRequest,
    /** The indexes of the surfaces that are menus and the like. */
    private readonly popups: readonly number[],
    /** The nodes of the walk before, by their keys. */
    private readonly earlier: ReadonlyMap<string, Node>,
    /** The nodes that need not be asked again. */
    private readonly unchanged: ReadonlyMap<string, Node>,
  ) {}

  /** Reads a node and all that shows in it, into `siblings[index]`. */
  async visit(ref: Ref, outer: Context, siblings: Node["children"], index: number): Promise<void> {
    const { client } = this;
    const key = keyOf(ref);
    if (this.#visited.has(key)) return;
    if (this.#visited.size >= MOST_NODES) {
      this.gap = `the app's tree has over ${MOST_NODES} nodes on the screen`;
      return;
    }
    this.#visited.add(key);
    const kept = this.unchanged.get(key);
    if (kept) {
      siblings[index] = kept;
      return;
    }
    const describe = (known?: number): Promise<[number, string, Box, number]> =>
      Promise.all([
        known ?? client.role(ref),
        client.name(ref),
        client.extents(ref, outer.origin),
        client.childCount(ref),
      ]);
    // What showed in the last walk most likely still does, so it is asked everything at once.
    const known = this.earlier.get(key);
    const [states, described, listed] = await Promise.all([
      client.states(ref),
      known && describe(known.spiRole),
      known && isSmallPane(known) ? client.children(ref) : undefined,
    ]);
    if (!states || !(await mayShow(client, ref, states, outer))) return;
    const [spiRole, name, extents, count] = described ?? (await describe());

    const context = this.#placed(outer, extents, spiRole);
    const { clip, surface, placement, isInLabel } = context;
    const box = spiRole === SPI.viewport && !states.has("showing") ? clip : placed(extents, placement);
    const inView = intersection(box, clip);
    const role = roleOf(spiRole);
    const node: Node = { key, spiRole, role, states, name, box, inView, surface, isInLabel, children: [] };
    if (await isPutAway(client, ref, node, context)) return;
    siblings[index] = node;
    if (isEmpty(inView) && !isEmpty(box) && role !== "menu") return;
    const isInDocument = context.document !== undefined;
    const descends = count > 0 && !this.#isPassedOver(node, context);
    await Promise.all([
      detailsOf(client, ref, node, this.observation.frame, isInDocument).then((all) => Object.assign(node, all)),
      descends && this.#descend(ref, node, count, inside(node, context), listed),
    ]);
  }

  async #descend(ref: Ref, node: Node, count: number, context: Context, listed?: Ref[]): Promise<void> {
    const children =
      listed?.length === count && !isTooLong(node, count) ? listed : await this.#childrenOf(ref, node, count, context);
    const inner = node.role === "menu" ? await this.#inMenu(node, children, context) : context;
    await Promise.all(children.map((child, index) => this.visit(child, inner, node.children, index)));
  }

  async #inMenu(menu: Node, items: readonly Ref[], context: Context): Promise<Context> {
    const { client, observation } = this;
    if (context.isJava && menu.spiRole === SPI.popupMenu && items[0])
      return amongItems(client, items[0], menu, context);
    if (!context.isOnWayland || context.isGtk4) return context;
    // In GTK 3, the item that opens a menu is its node, and is on the surface before.
    const first = context.surface + Number(menu.spiRole === SPI.menu && menu.name !== "");
    const candidates = this.popups
      .filter((surface) => surface >= first)
      .map((surface) => ({ surface, clip: observation.surfaces![surface]! }));
    return candidates.length > 0 ? onOwnSurface(client, items, candidates, context) : context;
  }

  async #childrenOf(ref: Ref, node: Node, count: number, context: Context): Promise<Ref[]> {
    const { client, request } = this;
    const isInSheet = context.document === SPI.sheet;
    // A socket, which holds another process's tree, gives its child only by its index.
    if (node.states.size === 0 && count === 1)
      return [await client.child(ref, 0)].filter((child) => child !== undefined);
    if (!isTooLong(node, count)) return client.children(ref);
    if (isInSheet && request.cells !== "all") return cellsNamed(client, ref, request.cells);
    const hasHeaders = !isInSheet && (node.role === "table" || node.role === "tree");
    const [headers, inView] = await Promise.all([
      hasHeaders ? headersOf(client, ref) : [],
      childrenInView(client, ref, node, context),
    ]);
    if (inView.length === 0) this.gap = `the app does not tell which of a widget's ${count} children are in view`;
    return [...headers, ...inView];
  }

  /** Most of an app's nodes are in its closed menus. Java has an open menu's items in its pop-up too. */
  #isPassedOver({ spiRole, states, name }: Node, { isJava }: Context): boolean {
    if (isJava && spiRole === SPI.menu) return true;
    const isOpen = states.has("selected") || states.has("expanded") || this.popups.length > 0;
    return spiRole === SPI.menu && name !== "" && states.has("selectable") && !isOpen;
  }

  /** A menu is in the tree of the window that opened it, but is drawn over that window and may reach outside it. */
  #placed(context: Context, extents: Box, spiRole: number): Context {
    const { surfaces = [] } = this.observation;
    for (const at of this.popups.filter((each) => each > context.surface)) {
      const placement = popoverOn(surfaces[at]!, extents, context);
      if (placement) return { ...context, placement, clip: surfaces[at]!, surface: at, layoutBox: undefined };
    }
    const placement = corrected(context, extents, spiRole);
    const box = placed(extents, placement);
    const holds = (at: number): boolean => {
      const { x, width } = surfaces[at]!;
      return at >= context.surface && contains(surfaces[at]!, middle(box)) && box.x >= x - 2 && box.width <= width + 4;
    };
    const popup = context.mayFloat && !context.isGtk4 ? this.popups.find(holds) : undefined;
    const isOwn = popup !== undefined && popup !== context.surface;
    return { ...context, placement, ...(isOwn && { clip: surfaces[popup]!, surface: popup }) };
  }
}

/** It held a few widgets, and is no list, so it is safe to ask for its children before their number is known. */
function isSmallPane({ role, states, children }: Node): boolean {
  const isPane = role === undefined || role === "window" || role === "dialog";
  return isPane && !states.has("managesDescendants") && children.length > 0 && children.length <= MOST_IN_SMALL_PANE;
}

/** The context of a node's children. */
function inside({ spiRole, role, states, box, inView }: Node, context: Context): Context {
  // Qt gives a scroll pane the role of any plain widget, and each of those clips its children.
  const clips = clipsChildren(spiRole) || (context.isQt && spiRole === SPI.filler);
  return {
    ...context,
    clip: clips && !isEmpty(box) ? inView : context.clip,
    layoutBox: role || clipsChildren(spiRole) ? undefined : box,
    document: role === "document" ? spiRole : context.document,
    mayFloat: context.mayFloat || role === "menu" || role === "combobox" || role === "menubar",
    isInLabel: role === "text",
    mayHidePane: states.size === 0 || spiRole === SPI.scrollPane,
  };
}
