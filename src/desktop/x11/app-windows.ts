import { clock, poll, seconds } from "../../base/clock.js";
import { Halt } from "../../base/halt.js";
import { ASK_AGAIN_MS, FOCUS_LIMIT_MS, anchorOf, noWindowLeft, refusesKeyboard } from "../focus.js";
import { hasTitle, noSuchWindow } from "../titles.js";
import type { Connection } from "./connection.js";
import { askForFocus, clientOf, focusChain, isInMenu, listOpenWindows, listWindows, type Window } from "./windows.js";

/** Knows which windows are the app's, even after their titles change, and gives them the keyboard. */
export class AppWindows {
  readonly #clients = new Set<number>();
  readonly #pids = new Set<number>();
  readonly #askedPids = new Set<number>();
  #anchor?: number;
  /** Tells a helper that the app has started, whose windows are the app's too. */
  isAppProcess?: (pid: number) => Promise<boolean>;

  /** With no `title`, no app was named, and every window counts. */
  constructor(
    private readonly x: Connection,
    private readonly title: string | RegExp | undefined,
    /** Nothing but the app runs on this display. */
    private readonly alone: boolean,
  ) {}

  /** The topmost window whose title is the app's, other than a splash screen. */
  async main(): Promise<Window | undefined> {
    return this.#learn(await listWindows(this.x)).findLast(({ isSplash }) => !isSplash);
  }

  anchor(windows: readonly Window[]): Window | undefined {
    const anchor = anchorOf(windows, this.title, this.#anchor);
    this.#anchor = anchor?.id;
    return anchor;
  }

  /** From the bottom up. */
  async list(): Promise<Window[]> {
    return (await this.listOpen()).filter(({ isShown }) => isShown);
  }

  /** Other programs may have windows on this display. */
  get isShared(): boolean {
    return !this.alone && this.title !== undefined;
  }

  /** The processes that the app's windows have named. */
  get pids(): number[] {
    return [...this.#pids];
  }

  /** Whether the app has made this window, which need not be on the screen. */
  isOwn(id: number): boolean {
    return !this.isShared || this.#clients.has(clientOf(this.x, id));
  }

  /** The same as `list`, with those that are minimised. */
  async listOpen(): Promise<Window[]> {
    const all = await listOpenWindows(this.x);
    this.#learn(all.filter(({ isShown }) => isShown));
    if (!this.isShared) return all;
    await this.#learnHelpers(all);
    const own = all.filter(({ client, pid }) => this.#clients.has(client) || (pid && this.#pids.has(pid)));
    return all.filter((window) => own.some(({ id }) => id === window.id || id === window.owner));
  }

  async focusApp(signal: AbortSignal): Promise<void> {
    // Tk gives the keyboard to an open menu, and closes the menu if it is taken away.
    const chain = await focusChain(this.x);
    const holder = clientOf(this.x, chain.at(-1) ?? 0);
    if (this.#clients.has(holder) && (await isInMenu(this.x, chain))) return;
    const choose = (windows: Window[], focused: number[]): Window | undefined => {
      const active = windows.find(({ id }) => focused.includes(id));
      // With no app named, the keyboard stays where the user left it.
      if (this.title === undefined && active) return active;
      return windows.findLast((window) => window.isDialog) ?? active ?? windows.at(-1);
    };
    if (await this.#focus(() => this.list(), choose, FOCUS_LIMIT_MS, signal)) return;
    throw noWindowLeft();
  }

  async focusTitled(title: string | RegExp, waitMs: number, signal: AbortSignal): Promise<void> {
    const list = (): Promise<Window[]> => listWindows(this.x);
    const choose = (windows: Window[]): Window | undefined => windows.findLast((window) => hasTitle(window, title));
    if (await this.#focus(list, choose, waitMs, signal)) return;
    throw new Halt("target-not-found", noSuchWindow(title, seconds(waitMs), await list()));
  }

  /** False if there was no window to choose. One that has the keyboard is left alone, so its menus stay open. */
  async #focus(
    list: () => Promise<Window[]>,
    choose: (windows: Window[], focused: number[]) => Window | undefined,
    waitMs: number,
    signal: AbortSignal,
  ): Promise<boolean> {
    if (!(await poll(waitMs, signal, async () => choose(await list(), [])))) return false;
    let askedAt = -Infinity;
    let chosen: Window | undefined;
    const focused = await poll(FOCUS_LIMIT_MS, signal, async () => {
      const [windows, chain] = await Promise.all([list(), focusChain(this.x)]);
      chosen = choose(windows, chain);
      if (!chosen) return false;
      const { id } = chosen;
      const asked = askedAt > -Infinity;
      // A window manager passes the keyboard on to a window's modal dialog.
      const isThere = (window: Window): boolean => window.id === id || (asked && window.owner === id);
      if (windows.some((window) => isThere(window) && chain.includes(window.id))) return true;
      if (clock.now() - askedAt < ASK_AGAIN_MS) return false;
      askedAt = clock.now();
      await askForFocus(this.x, id);
      return false;
    });
    if (focused || !chosen) return Boolean(focused);
    throw refusesKeyboard(chosen.title);
  }

  async #learnHelpers(all: Window[]): Promise<void> {
    for (const { pid } of all) {
      if (!pid || !this.isAppProcess || this.#pids.has(pid) || this.#askedPids.has(pid)) continue;
      if (await this.isAppProcess(pid)) this.#pids.add(pid);
      this.#askedPids.add(pid);
    }
  }

  #learn(all: Window[]): Window[] {
    const { title } = this;
    const titled = title === undefined ? [] : all.filter((window) => hasTitle(window, title));
    for (const { client, pid } of titled) {
      this.#clients.add(client);
      if (pid) this.#pids.add(pid);
    }
    return titled;
  }
}
