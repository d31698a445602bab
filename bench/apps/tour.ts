import { setTimeout as sleep } from "node:timers/promises";
import { middle } from "../../src/base/boxes.js";
import { limited } from "../../src/base/clock.js";
import type { OpenDesktop } from "../../src/desktop/desktop.js";
import { desktopFor } from "../../src/desktop/registry.js";
import { isSameFrame, type Observation } from "../../src/evidence/observation.js";
import { changedShare } from "../../src/evidence/pixels.js";
import { whyOutOfSight } from "../../src/evidence/tree/shown.js";
import type { Widget } from "../../src/evidence/tree/tree.js";
import { checkApp } from "../../src/journeys/loose-parts.js";
import type { RealApp } from "./list.js";
import { furnish, scaleOf, variablesOf, type Look } from "./looks.js";

/** A screen at rest, and the widgets that its app says are on it. */
export interface Shot {
  observation: Observation;
  widgets: Widget[];
}

/** The menu items that are tried, the richest dialogs first. None of them changes anything or leaves the machine. */
const DIALOGS = [
  /^(preferences|.*options|.*settings|configure (?!keyboard|toolbar|language))/i,
  /^(paragraph|character|cells|page setup|properties|(find and |search and )?replace)\b/i,
  /^(open|about \w+|about)(\.\.\.|…)?$/i,
];
const MOST_MENUS = 7;
const MOST_TABS = 4;
const TOUR_LIMIT_MS = 60_000;

/** Opens an app, its menus, a few dialogs and their tabs. No text is read on the way, so no reader shapes the corpus. */
export async function tour(app: RealApp, look: Look, keep: (shot: Shot) => Promise<void>): Promise<void> {
  const size = scaleOf(app, look) > 1 ? { width: 2048, height: 1440 } : { width: 1440, height: 1080 };
  const command = app.command.map((word) => word.replace(/^~\//, ""));
  if (app.toolkit === "chromium") command.push(`--force-device-scale-factor=${look.scale}`);
  const spec = checkApp({ command, window: /./, cwd: "~", env: variablesOf(app, look), startMs: 40_000 });
  const desktop = await desktopFor({ size }, { app: spec });
  const signal = limited(desktop.signal, TOUR_LIMIT_MS);
  try {
    const open = await desktop.open(signal);
    furnish(open.homes.app, look);
    await open.app.launch({}, signal);
    await new Guide(open, keep, signal).showAll();
  } finally {
    await desktop.close();
  }
}

class Guide {
  constructor(
    private readonly desktop: OpenDesktop,
    private readonly keep: (shot: Shot) => Promise<void>,
    private readonly signal: AbortSignal,
  ) {}

  async showAll(): Promise<void> {
    const first = await this.#firstScreen();
    const items: { menu: Widget; item: Widget }[] = [];
    const menus = first.widgets.filter(opensMenu);
    for (const menu of menus.length > MOST_MENUS ? menus.filter((_, at) => at !== 2 && at !== 3) : menus) {
      const { widgets } = await this.#click(menu);
      items.push(...widgets.filter(isEnabledItem).map((item) => ({ menu, item })));
      await this.#escape(first);
    }
    await this.#showTabs(first, first.widgets);
    for (const wanted of DIALOGS) {
      const { menu, item } = items.find((each) => wanted.test(each.item.name)) ?? {};
      if (!menu || !item) continue;
      await this.#click(menu);
      const before = await this.desktop.screen.observe();
      await this.desktop.input.click(middle(item.inView), "left", this.signal);
      await this.#awaitWindow(before);
      const dialog = await this.#shoot();
      const top = Math.max(...dialog.widgets.map(({ surface }) => surface));
      const own = dialog.widgets.filter(({ surface }) => surface === top);
      await this.#showTabs(dialog, own);
      if (!(await this.#escape(first))) return;
    }
  }

  /** Waits out a splash screen, and closes a welcome dialog. */
  async #firstScreen(): Promise<Shot> {
    let shot = await this.#shoot(500);
    for (let wait = 0; wait < 12 && shot.widgets.length < 12; wait++) shot = await this.#shoot(700);
    if (shot.observation.windows.length === 1) return shot;
    await this.desktop.input.press("Escape", this.signal);
    return this.#shoot(500);
  }

  /** Tabs, or the list of pages that a dialog has in their place. */
  async #showTabs({ observation }: Shot, widgets: readonly Widget[]): Promise<void> {
    const tabs = widgets.filter(({ role, selected }) => role === "tab" && !selected);
    const pages = widgets.filter(({ role }) => ["listitem", "treeitem", "row"].includes(role)).slice(1);
    const others = tabs.length > 0 || observation.windows.length === 1 ? tabs : pages;
    for (const tab of others.slice(0, MOST_TABS)) await this.#click(tab);
  }

  async #click({ inView }: Widget): Promise<Shot> {
    await this.desktop.input.click(middle(inView), "left", this.signal);
    return this.#shoot();
  }

  async #awaitWindow({ windows }: Observation): Promise<void> {
    for (let wait = 0; wait < 20 && (await this.desktop.screen.observe()).windows.length === windows.length; wait++)
      await sleep(100);
  }

  /** Whether the app is back at its first screen. */
  async #escape({ observation }: Shot): Promise<boolean> {
    for (const key of ["Escape", "Escape", "alt+F4"]) {
      const { surfaces, windows } = await this.#rest(60);
      if (surfaces!.length <= observation.surfaces!.length) return true;
      if (key === "Escape" || windows.length > observation.windows.length)
        await this.desktop.input.press(key, this.signal);
    }
    return false;
  }

  async #rest(quietMs: number): Promise<Observation> {
    let last = await this.desktop.screen.observe();
    for (const deadline = Date.now() + 4 * quietMs + 1000; Date.now() < deadline;) {
      const next = await this.desktop.screen.next(last, quietMs, this.signal);
      if (isSameFrame(next.frame, last.frame)) return next;
      last = next;
    }
    return last;
  }

  /** A screen whose windows changed while its tree was read is taken again. */
  async #shoot(quietMs = 250): Promise<Shot> {
    this.signal.throwIfAborted();
    const observation = await this.#rest(quietMs);
    const { widgets } = await this.desktop.tree!.read(observation, { cells: [] }, this.signal);
    const after = await this.desktop.screen.observe();
    if (changedShare(observation.frame, after.frame) > 0.01) return this.#shoot(quietMs);
    const shot = { observation, widgets: widgets.filter((widget) => !whyOutOfSight(observation, widget)) };
    await this.keep(shot);
    return shot;
  }
}

function opensMenu({ role, name, parent }: Widget): boolean {
  if (role === "menuitem") return parent?.role === "menubar";
  return role === "button" && /^(main |primary |application )?menu$|^chromium$/i.test(name);
}

function isEnabledItem({ role, enabled, parent }: Widget): boolean {
  return role === "menuitem" && enabled && parent?.role !== "menubar";
}
