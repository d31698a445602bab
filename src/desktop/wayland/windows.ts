import type { Box } from "../../base/boxes.js";
import { within } from "../../base/clock.js";
import type { AppWindow } from "../../evidence/observation.js";
import type { HostWindows } from "../app/app-host.js";
import { placed } from "../atspi/placement.js";
import { anchorOf } from "../focus.js";
import { hasTitle } from "../titles.js";
import type { Sockets } from "./compositor.js";
import type { Connection } from "./connection.js";
import { SWAY, askProxy, askSway, type ProxiedWindow } from "./sockets.js";

/** The wait for a busy app before more input is sent. Input queues up in order if it runs out. */
const CATCH_UP_MS = 1000;

/** Its boxes are in the screen's pixels. */
export interface Window {
  id: number;
  title: string;
  isDialog: boolean;
  isFocused: boolean;
  box: Box;
  /** With its border and title bar. */
  frame: Box;
  menus: Box[];
  measuredFrom: AppWindow["measuredFrom"];
}

/** From sway-ipc(7). */
interface SwayNode {
  id: number;
  name: string | null;
  pid?: number;
  focused: boolean;
  rect: Box;
  window_rect: Box;
  deco_rect: Box;
  nodes: SwayNode[];
  floating_nodes: SwayNode[];
}

/** The windows on the compositor, which are all the app's. */
export class Windows implements HostWindows {
  #anchor?: number;

  constructor(
    private readonly wayland: Connection,
    private readonly sockets: Sockets,
    private readonly scale: number,
    private readonly title: string | RegExp | undefined,
  ) {}

  /** From the bottom up. */
  async list(): Promise<Window[]> {
    const { wayland, sockets } = this;
    const [tree, proxied] = await wayland.answer(
      Promise.all([
        askSway<SwayNode>(sockets.sway, SWAY.getTree),
        askProxy<ProxiedWindow[]>(sockets.control, "windows", wayland.lost),
      ]),
    );
    return windowsIn(tree).map((node) => this.#describe(node, proxied));
  }

  listAll(): Promise<Window[]> {
    return this.list();
  }

  async main(): Promise<Window | undefined> {
    const { title } = this;
    return (await this.list()).findLast((window) => title !== undefined && hasTitle(window, title));
  }

  anchor(windows: readonly Window[]): Window | undefined {
    const anchor = anchorOf(windows, this.title, this.#anchor);
    this.#anchor = anchor?.id;
    return anchor;
  }

  sync(): Promise<void> {
    return this.wayland.sync();
  }

  /** Waits until the app that has the keyboard has taken its input. False if it is still busy after a second. */
  async ping(signal: AbortSignal): Promise<boolean> {
    // The compositor may answer the first before it has passed the input on.
    await this.sync();
    await this.sync();
    signal.throwIfAborted();
    const done = new AbortController();
    const stop = (): void => done.abort(signal.reason);
    signal.addEventListener("abort", stop);
    try {
      const answer = askProxy(this.sockets.control, "ping", done.signal).then(() => true);
      return await within(CATCH_UP_MS, answer, () => false);
    } finally {
      signal.removeEventListener("abort", stop);
      done.abort(null);
    }
  }

  async isHung(): Promise<boolean> {
    return !(await this.ping(this.wayland.lost));
  }

  async askForFocus({ id }: Window): Promise<void> {
    await this.wayland.answer(askSway(this.sockets.sway, SWAY.runCommand, `[con_id=${id}] focus`));
  }

  #describe(node: SwayNode, proxied: readonly ProxiedWindow[]): Window {
    const { rect, window_rect: inside, deco_rect: bar } = node;
    const title = node.name ?? "";
    const box = { ...inside, x: rect.x + inside.x, y: rect.y + inside.y };
    // The two have no name for a window in common, so it is known by its title and size.
    const titled = proxied.filter((window) => window.title === title);
    const own =
      titled.find((window) => window.box.width === box.width && window.box.height === box.height) ?? titled[0];
    const { scale } = this;
    const scaled = (each: Box): Box => placed(each, { scale, x: 0, y: 0 });
    const { x: shadowLeft = 0, y: shadowTop = 0 } = own?.box ?? {};
    return {
      id: node.id,
      title,
      isDialog: own?.isDialog ?? false,
      isFocused: node.focused,
      box: scaled(box),
      frame: scaled({ ...rect, y: rect.y - bar.height, height: rect.height + bar.height }),
      measuredFrom: { x: scale * (box.x - shadowLeft), y: scale * (box.y - shadowTop), scale },
      menus: (own?.menus ?? []).map((menu) => scaled({ ...menu, x: box.x + menu.x, y: box.y + menu.y })),
    };
  }
}

function windowsIn(node: SwayNode): SwayNode[] {
  return node.pid === undefined ? [...node.nodes, ...node.floating_nodes].flatMap(windowsIn) : [node];
}
