import { areaOf, isEmpty, middle, sharedArea, union, type Box } from "../../base/boxes.js";
import type { Ref } from "../dbus/bus.js";
import type { Measure } from "./children.js";
import type { Client } from "./client.js";
import type { Node } from "./node.js";
import { centred, fitTo, isOfSize, placed, unplaced, type Placement } from "./placement.js";
import { SPI, roleOf, type State } from "./roles.js";

const TALLEST_BAR = 50;
/** The most that a menu is wider than its items, or a shadow than its menu. */
const WIDEST_MARGINS = 24;

/** What a node takes from those that it is in. */
export interface Context extends Measure {
  isGtk4: boolean;
  /** Before 4.10. */
  isOldGtk4: boolean;
  isJava: boolean;
  isQt: boolean;
  /** No app there knows where its menus are. */
  isOnWayland: boolean;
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

export async function mayShow(
  client: Client,
  ref: Ref,
  states: ReadonlySet<State>,
  context: Context,
): Promise<boolean> {
  // The socket that holds a WebKit page has no states at all, and GTK 4.8 marks only a window as showing.
  if (states.has("showing") || states.size === 0 || (context.isGtk4 && states.has("visible"))) return true;
  // WebKit does not mark the pane around its page as showing, nor GTK 3 a viewport that has been scrolled.
  return Boolean(context.mayHidePane) && [SPI.scrollPane, SPI.viewport].includes(await client.role(ref));
}

/**
 * A pane that fills its parent is where its parent is. LibreOffice measures its own widgets without GTK's menu bar,
 * and GTK's widgets among them with it. Java measures a dialog's from the wrong corner.
 */
export function corrected({ placement, layoutBox, clip }: Context, extents: Box, spiRole: number): Placement {
  const filling = spiRole === SPI.rootPane && !layoutBox ? fitTo(clip, extents) : undefined;
  if (filling) return filling;
  // Chromium measures a page in the screen's pixels, and its own widgets in scaled ones.
  const isUnscaled = spiRole === SPI.webPage && placement.scale > 1 && layoutBox && isOfSize(layoutBox, extents, 1);
  if (isUnscaled) return centred(extents, layoutBox, 1);
  const box = placed(extents, placement);
  if (!layoutBox || roleOf(spiRole) || box.width !== layoutBox.width || box.height !== layoutBox.height)
    return placement;
  const isNear = box.x === layoutBox.x && Math.abs(box.y - layoutBox.y) <= TALLEST_BAR * placement.scale;
  return isNear && !isEmpty(box) ? { ...placement, y: placement.y + layoutBox.y - box.y } : placement;
}

/** GTK 4 places a popover at the corner of what opened it. It is known by its size. */
export function popoverOn(
  surface: Box,
  extents: Box,
  { isGtk4, placement: { scale } }: Context,
): Placement | undefined {
  return isGtk4 && isOfSize(surface, extents, scale) ? centred(extents, surface, scale) : undefined;
}

/** Java measures a menu's items from the corner of what opened the menu, and not from the menu's own. */
export async function amongItems(client: Client, item: Ref, menu: Node, context: Context): Promise<Context> {
  const opener = await client.parent(item);
  if (!opener) return context;
  const { placement, origin } = context;
  const { x, y } = placed(await client.extents(opener, origin), placement);
  return { ...context, placement: { ...placement, x: placement.x + menu.box.x - x, y: placement.y + menu.box.y - y } };
}

/** Whether one of two boxes is the other with margins. `outer` may be far higher. */
export function isAsWide(outer: Box, inner: Box, scale: number): boolean {
  return outer.width >= inner.width && outer.width - inner.width <= WIDEST_MARGINS * scale;
}

/** On Wayland, a menu's items are in the right places only among themselves. Their surface is known by its width. */
export async function onOwnSurface(
  client: Client,
  items: readonly Ref[],
  candidates: readonly { surface: number; clip: Box }[],
  context: Context,
): Promise<Context> {
  const { scale } = context.placement;
  const boxes = await Promise.all(
    items.map(async (item) =>
      (await client.states(item))?.has("showing") ? client.extents(item, context.origin) : [],
    ),
  );
  const shown = boxes.flat().filter((box) => !isEmpty(box));
  if (shown.length === 0) return context;
  const extents = shown.reduce(union);
  const size = placed(extents, context.placement);
  const found = candidates.find(({ clip }) => isAsWide(clip, size, scale));
  if (!found) return context;
  // A menu that is higher than the screen starts at its top.
  const whole = { ...found.clip, height: Math.max(found.clip.height, size.height) };
  return { ...context, ...found, placement: centred(extents, whole, scale), layoutBox: undefined };
}

/** Whether a node and all that is in it do not show, although its states say otherwise. */
export async function isPutAway(client: Client, ref: Ref, node: Node, context: Context): Promise<boolean> {
  const { box, role } = node;
  const { layoutBox, placement, origin, isOldGtk4 } = context;
  // LibreOffice keeps a second menu bar, of no height, whose items claim a place. A stack's page has no place at all.
  if (isEmpty(box)) return role === "menubar" || (isOldGtk4 && (box.x !== placement.x || box.y !== placement.y));
  // Such a page's widgets keep their places when another page comes to the front, but then contain no point.
  const mayBePage = layoutBox && (isEmpty(layoutBox) || sharedArea(box, layoutBox) > areaOf(layoutBox) / 2);
  return isOldGtk4 && Boolean(mayBePage) && !(await client.contains(ref, unplaced(middle(box), placement), origin));
}
