import type { Box } from "../../base/boxes.js";
import type { Point } from "../../dsl/targets.js";
import { AppWindows } from "./app-windows.js";
import type { Connection } from "./connection.js";
import { listSurfaces } from "./surfaces.js";
import { clientOf, focusChain, listWindows } from "./windows.js";

/** Tells whether input on a shared display goes to the app, or to some other window. */
export class AppFocus {
  readonly #windows: AppWindows;
  /** From the bottom up. */
  #stack: { box: Box; isOwn: boolean }[] = [];
  #menus: Box[] = [];
  #ids: number[] = [];
  #hadKeyboard = false;

  constructor(
    private readonly x: Connection,
    title: string | RegExp,
  ) {
    this.#windows = new AppWindows(x, title, false);
  }

  get hasMenu(): boolean {
    return this.#menus.length > 0;
  }

  async sample(hasChanged: boolean): Promise<void> {
    if (hasChanged) {
      const [own, all] = await Promise.all([this.#windows.list(), listWindows(this.x)]);
      this.#ids = own.map(({ id }) => id);
      this.#stack = all.map(({ id, box }) => ({ box, isOwn: this.#ids.includes(id) }));
      this.#menus = await this.#openMenus();
    }
    this.#hadKeyboard = await this.#asksKeyboard();
  }

  /** Whether a click there is the app's. One that is not may take the keyboard away. */
  takesClick({ x, y }: Point): boolean {
    const isIn = (box: Box): boolean => x >= box.x && y >= box.y && x < box.x + box.width && y < box.y + box.height;
    const isOwn = this.#menus.some(isIn) || Boolean(this.#stack.findLast(({ box }) => isIn(box))?.isOwn);
    this.#hadKeyboard &&= isOwn;
    return isOwn;
  }

  /** A key that closes the app's window has moved the keyboard on by the time that it is heard of. */
  async hasKeyboard(): Promise<boolean> {
    return this.#hadKeyboard || this.#asksKeyboard().catch(() => false);
  }

  async #asksKeyboard(): Promise<boolean> {
    const chain = await focusChain(this.x);
    // With no window manager, the keyboard follows the pointer.
    if (chain.length === 0) return this.#stack.every(({ isOwn }) => isOwn);
    return chain.some((id) => this.#isOwn(id));
  }

  #isOwn(window: number): boolean {
    return this.#ids.some((id) => clientOf(this.x, id) === clientOf(this.x, window));
  }

  async #openMenus(): Promise<Box[]> {
    const popups = (await listSurfaces(this.x)).filter(({ id, isPopup }) => isPopup && this.#isOwn(id));
    // Toolkits keep a window of a pixel or so out of sight, to hold a grab with.
    return popups.map(({ box }) => box).filter(({ x, width }) => x + width > 0 && width > 16);
  }
}
