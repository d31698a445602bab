import type { Attributes } from "x11";
import type { Box } from "../../base/boxes.js";
import { unlessGone, type Connection } from "./connection.js";

export interface Window {
  id: number;
  title: string;
  /** The same for all windows that one X connection made. */
  client: number;
  pid?: number;
  /** The window that this one is a dialog of. */
  owner?: number;
  isDialog: boolean;
  isSplash: boolean;
  /** False for one that is minimised, or on another workspace. */
  isShown: boolean;
  box: Box;
}

export const VIEWABLE = 2;
const REVERT_TO_PARENT = 2;
/** Tells the window manager that the user asked, so that its focus-stealing prevention stays out of it. */
const FROM_A_PAGER = 2;

export async function hasWindowManager(x: Connection): Promise<boolean> {
  return (await x.numbers(x.root, "_NET_SUPPORTING_WM_CHECK")).length > 0;
}

/** The top-level windows on the screen, from the bottom up. Menus and tooltips are not among them. */
export async function listWindows(x: Connection): Promise<Window[]> {
  return (await listOpenWindows(x)).filter(({ isShown }) => isShown);
}

/** The same, with those that the window manager keeps out of sight. */
export async function listOpenWindows(x: Connection): Promise<Window[]> {
  const isManaged = await hasWindowManager(x);
  const ids = isManaged ? await managed(x) : (await tree(x, x.root)).children;
  const windows = await Promise.all(ids.map((id) => unlessGone(describe(x, id))));
  return windows.filter((window): window is Window => window !== undefined && (isManaged || window.isShown));
}

/** Xfwm lists a window in stacking order only once it has restacked, which it never does for its only window. */
async function managed(x: Connection): Promise<number[]> {
  const lists = await Promise.all(
    ["_NET_CLIENT_LIST_STACKING", "_NET_CLIENT_LIST"].map((name) => x.numbers(x.root, name)),
  );
  return [...new Set(lists.flat())];
}

async function describe(x: Connection, id: number): Promise<Window | undefined> {
  const [attributes, name, oldName, [pid], [owner], typedDialog, isSplash, isModal, { width, height }, at] =
    await Promise.all([
      attributesOf(x, id),
      x.property(id, "_NET_WM_NAME"),
      x.property(id, "WM_NAME"),
      x.numbers(id, "_NET_WM_PID"),
      x.numbers(id, "WM_TRANSIENT_FOR"),
      x.lists(id, "_NET_WM_WINDOW_TYPE", "_NET_WM_WINDOW_TYPE_DIALOG"),
      x.lists(id, "_NET_WM_WINDOW_TYPE", "_NET_WM_WINDOW_TYPE_SPLASH"),
      x.lists(id, "_NET_WM_STATE", "_NET_WM_STATE_MODAL"),
      x.size(id),
      x.ask<{ destX: number; destY: number }>((client, reply) => client.TranslateCoordinates(id, x.root, 0, 0, reply)),
    ]);
  if (attributes.overrideRedirect) return undefined;
  return {
    id,
    title: name.length > 0 ? name.toString("utf8") : oldName.toString("latin1"),
    client: clientOf(x, id),
    pid,
    owner,
    isDialog: typedDialog || isModal || (Boolean(owner) && !(await isPalette(x, id))),
    isSplash,
    isShown: attributes.mapState === VIEWABLE,
    box: { x: at.destX, y: at.destY, width, height },
  };
}

/** A tool palette also names an owner, but stays open beside it while the user types there. */
async function isPalette(x: Connection, id: number): Promise<boolean> {
  const types = ["UTILITY", "TOOLBAR", "MENU", "SPLASH", "NOTIFICATION"];
  const found = await Promise.all(
    types.map((type) => x.lists(id, "_NET_WM_WINDOW_TYPE", `_NET_WM_WINDOW_TYPE_${type}`)),
  );
  return found.includes(true);
}

export function clientOf(x: Connection, id: number): number {
  return id & ~x.display.resource_mask;
}

export function tree(x: Connection, id: number): Promise<{ parent: number; children: number[] }> {
  return x.ask((client, reply) => client.QueryTree(id, reply));
}

/** The window that has the keyboard, then each window that it is inside. */
export async function focusChain(x: Connection): Promise<number[]> {
  return chainFrom(x, await x.inputFocus());
}

/** A window, then each window that it is inside. */
export async function chainFrom(x: Connection, start: number): Promise<number[]> {
  const chain: number[] = [];
  // The ids 0 and 1 stand for "no window" and "whichever is under the pointer".
  for (let id = start; id > 1 && id !== x.root; id = (await unlessGone(tree(x, id)))?.parent ?? 0) {
    chain.push(id);
  }
  return chain;
}

/** Whether the keyboard is in a menu or another window that the window manager does not look after. */
export async function isInMenu(x: Connection, chain: readonly number[]): Promise<boolean> {
  const top = chain.at(-1);
  const attributes = top === undefined ? undefined : await unlessGone(attributesOf(x, top));
  return Boolean(attributes?.overrideRedirect);
}

export function attributesOf(x: Connection, id: number): Promise<Attributes> {
  return x.ask((client, reply) => client.GetWindowAttributes(id, reply));
}

export async function askForFocus(x: Connection, id: number): Promise<void> {
  if (await hasWindowManager(x)) {
    x.client.SendClientMessage(x.root, id, await x.atom("_NET_ACTIVE_WINDOW"), 32, [FROM_A_PAGER, 0, 0]);
  } else {
    x.client.RaiseWindow(id);
    x.client.SetInputFocus(id, REVERT_TO_PARENT);
  }
}
