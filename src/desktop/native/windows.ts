import type { App, Element } from "@crowecawcaw/xa11y";
import { isEmpty, type Box } from "../../base/boxes.js";
import { clock, poll, within } from "../../base/clock.js";
import { Halt } from "../../base/halt.js";
import type { HostWindows } from "../app/app-host.js";
import { FOCUS_LIMIT_MS, noWindowLeft } from "../focus.js";
import { hasTitle } from "../titles.js";
import type { Library } from "./library.js";

/** An app answers from its event loop, so one that has not by now is busy or hung. */
const ANSWER_MS = 1000;
/** Asking every program is slow, so the app's helpers are looked for only this often. */
const LOOK_AROUND_MS = 1000;
const NEEDS_TREE =
  "--native knows a window only from the app's accessibility tree. On Linux, Tk has none, and Chromium's does not say when it has the keyboard.";
const WINDOW_ROLES = ["window", "dialog", "alert"];

/** What is drawn straight on the screen. Its box is in the desktop's units, and includes its frame. */
export interface Window {
  element: Element;
  title: string;
  box: Box;
  isFocused: boolean;
  isDialog: boolean;
  /** A menu, a menu bar or a tooltip. */
  isPopup: boolean;
}

/** Finds the app's windows among the user's, through the accessibility tree, and gives them the keyboard. */
export class Windows implements HostWindows {
  readonly whyUnlisted = ` ${NEEDS_TREE}`;
  /** With the pop-ups, as the app last told of them. */
  latest: Window[] = [];
  readonly #apps = new Map<number, App>();
  /** The programs that were running before the app was started. */
  #strangers = new Set<number | null>();
  #isAppProcess?: (pid: number) => Promise<boolean>;
  #lookedAround = -Infinity;
  /** A question to a hung app holds a thread, so there is only ever one. */
  #asking?: Promise<void>;

  constructor(
    private readonly library: Library,
    private readonly title: string | RegExp,
  ) {}

  /** For an app that is still to be started. A terminal or an editor may have its name in a title, too. */
  async ignoreRunningApps(): Promise<void> {
    this.#strangers = new Set((await this.library.App.list()).map(({ pid }) => pid));
  }

  countHelpers(isAppProcess: (pid: number) => Promise<boolean>): void {
    this.#isAppProcess = isAppProcess;
  }

  /** With the pop-ups. Of an app that does not answer, they are the last that it told of. */
  async surfaces(): Promise<Window[]> {
    await this.#refresh();
    return this.latest;
  }

  async list(): Promise<Window[]> {
    return (await this.surfaces()).filter(({ isPopup }) => !isPopup);
  }

  /** The titles of the user's other windows are private, so they reach no message. */
  listAll(): Promise<Window[]> {
    return this.list();
  }

  async main(): Promise<Window | undefined> {
    return (await this.list()).find((window) => hasTitle(window, this.title));
  }

  async isHung(): Promise<boolean> {
    return !(await this.#refresh());
  }

  sync(): Promise<void> {
    return Promise.resolve();
  }

  /** Throws unless the app has just said that it has the keyboard. It is given a moment, as it may be between two windows. */
  async requireFocus(signal: AbortSignal): Promise<void> {
    const hasFocus = async (): Promise<boolean> =>
      (await this.#refresh()) && this.latest.some(({ isFocused }) => isFocused);
    if (await poll(FOCUS_LIMIT_MS, signal, hasFocus)) return;
    if (this.#asking) throw new Halt("timeout", "The app does not answer, so it is not known to have the keyboard.");
    if (this.latest.length === 0) throw noWindowLeft();
    throw new Halt("desktop-error", "Another program has the keyboard, so no more input was sent.");
  }

  /** It is not waited for, since a hung app would not answer. */
  askForFocus({ element }: Window): Promise<void> {
    element.activate().catch(() => undefined);
    return Promise.resolve();
  }

  /** False if the app has not answered in time. */
  #refresh(): Promise<boolean> {
    this.#asking ??= this.#ask().finally(() => (this.#asking = undefined));
    return within(
      ANSWER_MS,
      this.#asking.then(() => true),
      () => false,
    );
  }

  async #ask(): Promise<void> {
    if (this.latest.length === 0) await this.#lookAround();
    // Another program that is slow to answer must not make the app seem so.
    else if (clock.now() - this.#lookedAround > LOOK_AROUND_MS) this.#lookAround().catch(() => undefined);
    this.latest = (await Promise.all([...this.#apps.values()].map(windowsOf))).flat();
  }

  async #lookAround(): Promise<void> {
    const { title } = this;
    this.#lookedAround = Infinity;
    const running = await this.library.App.list().catch(() => []);
    const isFirst = this.latest.length === 0;
    const titled: App[] = [];
    for (const pid of this.#apps.keys()) if (!running.some((app) => app.pid === pid)) this.#apps.delete(pid);
    for (const app of running.filter(({ pid }) => pid && !this.#strangers.has(pid) && !this.#apps.has(pid))) {
      if (await this.#isAppProcess?.(app.pid!)) this.#apps.set(app.pid!, app);
      else if (isFirst && (await windowsOf(app)).some((window) => hasTitle(window, title))) titled.push(app);
    }
    this.#lookedAround = clock.now();
    if (titled.length > 1) {
      const names = titled.map(({ name }) => JSON.stringify(name)).join(", ");
      throw new Halt(
        "setup",
        `The APP's window could be that of any of these programs: ${names}. Give more of its title.`,
      );
    }
    if (titled[0]) this.#apps.set(titled[0].pid!, titled[0]);
  }
}

/** None for an app that has gone. */
async function windowsOf(app: App): Promise<Window[]> {
  const elements = await app.children().catch(() => []);
  return elements.flatMap((element) => {
    const { role, name, bounds, visible, minimized, active, modal } = element;
    if (!bounds || isEmpty(bounds) || !visible || minimized) return [];
    // In Qt, any plain widget can be a window.
    const isPopup = !WINDOW_ROLES.includes(role) && !(role === "group" && name);
    const isDialog = modal || role === "dialog" || role === "alert";
    return {
      element,
      title: name ?? "",
      box: bounds,
      isFocused: active,
      isDialog,
      isPopup,
    };
  });
}
