import { contains, intersection, isEmpty, middle, type Box } from "../../base/boxes.js";
import type { Observation } from "../../evidence/observation.js";
import type { TreeRequest } from "../../evidence/tree/tree.js";
import type { Ref } from "../dbus/bus.js";
import { cellsNamed, childrenInView, headersOf, isTooLong, type Measure } from "./children.js";
import { keyOf, type Client } from "./client.js";
import { detailsOf } from "./details.js";
import type { Node } from "./node.js";
import { placed, type Placement } from "./placement.js";
import { SPI, clipsChildren, roleOf, type State } from "./roles.js";

/** A full window of LibreOffice has about 400 that show, and a screen of its cells 1,200. */
const MOST_NODES = 5000;
const TALLEST_BAR = 50;

/** What a node takes from those that it is in. */
export interface Context extends Measure {
  /** GTK 4 marks only a window as showing. */
  isGtk4: boolean;
  clip: Box;
  surface: number;
  /** It is in a menu or a combobox's list, which may be on a surface of its own. */
  mayFloat: boolean;
  /** The role of the document that it is in. */
  document?: number;
  /** Its parent's box, if that only lays it out. */
  layoutBox?: Box;
  isInLabel?: boolean;
  /** Its parent is a scroll pane, or joins another process's tree to this one. */
  mayHidePane?: boolean;
}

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
  ) {}

  /** Reads a node and all that shows in it, into `siblings[index]`. */
  async visit(ref: Ref, context: Context, siblings: Node["children"], index: number): Promise<void> {
    const { client } = this;
    if (this.#visited.has(keyOf(ref))) return;
    if (this.#visited.size >= MOST_NODES) {
      this.gap = `the app's tree has over ${MOST_NODES} nodes on the screen`;
      return;
    }
    this.#visited.add(keyOf(ref));
    const states = await client.states(ref);
    if (!states || !(mayShow(states, context) || (await this.#isPane(ref, context)))) return;
    const [spiRole, name, extents, count] = await Promise.all([
      client.role(ref),
      client.name(ref),
      client.extents(ref, context.origin),
      client.childCount(ref),
    ]);
    const placement = corrected(context, extents, spiRole);
    const box = spiRole === SPI.viewport && !states.has("showing") ? context.clip : placed(extents, placement);
    const { clip, surface } = this.#surfaceOf(box, context);
    const inView = intersection(box, clip);
    const node: Node = { spiRole, role: roleOf(spiRole), states, name, box, inView, surface, isInLabel: context.isInLabel, children: [] };
    // LibreOffice keeps a second menu bar, of no height, whose items claim a place.
    const isAway = isEmpty(box) ? node.role === "menubar" : isEmpty(inView) && node.role !== "menu";
    const inner: Context = {
      ...context,
      surface,
      placement,
      layoutBox: node.role || clipsChildren(spiRole) ? undefined : box,
      clip: clipsChildren(spiRole) && !isEmpty(box) ? inView : clip,
      mayFloat: context.mayFloat || node.role === "menu" || node.role === "combobox" || node.role === "menubar",
      isInLabel: node.role === "text",
      mayHidePane: states.size === 0 || spiRole === SPI.scrollPane,
      document: node.role === "document" ? spiRole : context.document,
    };
    siblings[index] = node;
    if (isAway) return;
    await Promise.all([
      detailsOf(client, ref, node, this.observation.frame, context.document !== undefined).then((all) => Object.assign(node, all)),
      count > 0 && !this.#isClosedMenu(node) && this.#descend(ref, node, count, inner),
    ]);
  }

  /** WebKit does not mark the pane around its page as showing, nor GTK 3 a viewport that has been scrolled. */
  async #isPane(ref: Ref, { mayHidePane }: Context): Promise<boolean> {
    return Boolean(mayHidePane) && [SPI.scrollPane, SPI.viewport].includes(await this.client.role(ref));
  }

  async #descend(ref: Ref, node: Node, count: number, context: Context): Promise<void> {
    const children = await this.#childrenOf(ref, node, count, context);
    await Promise.all(children.map((child, index) => this.visit(child, context, node.children, index)));
  }

  async #childrenOf(ref: Ref, node: Node, count: number, context: Context): Promise<Ref[]> {
    const { client, request } = this;
    const isInSheet = context.document === SPI.sheet;
    // A socket, which holds another process's tree, gives its child only by its index.
    if (node.states.size === 0 && count === 1) return [await client.child(ref, 0)].filter((child) => child !== undefined);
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

  /** Most of an app's nodes are in its closed menus. */
  #isClosedMenu({ spiRole, states, name }: Node): boolean {
    const isOpen = states.has("selected") || states.has("expanded") || this.popups.length > 0;
    return spiRole === SPI.menu && name !== "" && states.has("selectable") && !isOpen;
  }

  /** A menu is in the tree of the window that opened it, but is drawn over that window and may reach outside it. */
  #surfaceOf(box: Box, { mayFloat, clip, surface }: Context): Pick<Context, "clip" | "surface"> {
    const { surfaces = [] } = this.observation;
    const holds = (at: number): boolean => {
      const { x, width } = surfaces[at]!;
      return at >= surface && contains(surfaces[at]!, middle(box)) && box.x >= x - 2 && box.width <= width + 4;
    };
    const popup = mayFloat ? this.popups.find(holds) : undefined;
    return popup === undefined || popup === surface ? { clip, surface } : { clip: surfaces[popup]!, surface: popup };
  }
}

/**
 * A pane that fills its parent is where its parent is. LibreOffice measures its own widgets without GTK's menu bar,
 * and GTK's widgets among them with it.
 */
function corrected({ placement, layoutBox }: Context, extents: Box, spiRole: number): Placement {
  const box = placed(extents, placement);
  if (!layoutBox || roleOf(spiRole) || box.width !== layoutBox.width || box.height !== layoutBox.height) return placement;
  const isNear = box.x === layoutBox.x && Math.abs(box.y - layoutBox.y) <= TALLEST_BAR * placement.scale;
  return isNear && !isEmpty(box) ? { ...placement, y: placement.y + layoutBox.y - box.y } : placement;
}

function mayShow(states: ReadonlySet<State>, { isGtk4 }: Context): boolean {
  // The socket that holds a WebKit page has no states at all.
  return states.has("showing") || states.size === 0 || (isGtk4 && states.has("visible"));
}
