import type { Page } from "playwright-core";
import { abortable, clock, poll, seconds } from "../../base/clock.js";
import { Halt } from "../../base/halt.js";
import type { Direction } from "../../dsl/actions.js";
import type { Point } from "../../dsl/targets.js";
import type { Click } from "../click.js";
import type { Input } from "../desktop.js";
import { requireOnScreen } from "../on-screen.js";
import type { PageInput, Shortcut } from "../page.js";
import { hasTitle, noSuchWindow } from "../titles.js";
import { SHORTCUTS, keysOf } from "./keys.js";
import type { OpenBrowser } from "./open-browser.js";
import { askForOption } from "./questions.js";
import type { Tab } from "./tab.js";

/** As a wheel's notch scrolls in Chromium. */
const NOTCH_PIXELS = 120;
const DRAG_MOVES = 12;
const LOAD_LIMIT_MS = 30_000;
/** Keeps the next key's event, which says afterwards whether the page has taken the key for itself. */
const KEEP_KEY = `addEventListener("keydown", (event) => (window[Symbol.for("cuestep.key")] = event), { capture: true, once: true })`;
const WAS_TAKEN = `[window[Symbol.for("cuestep.key")]?.defaultPrevented, delete window[Symbol.for("cuestep.key")]][0]`;

/** Sends keys and clicks to the top tab, as the browser's own input events. */
export class WebInput implements Input {
  #held: string[] = [];
  /** The tab that the pointer is over. */
  #pointedAt?: Tab;

  constructor(private readonly browser: Promise<OpenBrowser>) {}

  focusApp(signal: AbortSignal): Promise<void> {
    return this.catchUp(signal);
  }

  async focus(title: string | RegExp, waitMs: number, signal: AbortSignal): Promise<void> {
    const { tabs, standIn } = await this.browser;
    const isFocused = await poll(waitMs, signal, async () => {
      const asked = standIn.open?.question.title;
      if (asked && hasTitle({ title: asked }, title)) return true;
      await tabs.readTitles();
      const found = tabs.all.findLast((tab) => hasTitle(tab, title));
      if (found) tabs.bringToFront(found);
      return found;
    });
    if (!isFocused) throw new Halt("target-not-found", noSuchWindow(title, seconds(waitMs), tabs.all));
  }

  async press(chord: string, signal: AbortSignal): Promise<"reloaded" | void> {
    const keys = keysOf(chord);
    const input = { type: "press", chord: keys.join("+") } as const;
    const does = SHORTCUTS[input.chord];
    if (!does) return this.#send(input, (page) => page.keyboard.press(input.chord), signal);
    let isTaken = true;
    const press = async (page: Page): Promise<void> => {
      const inFrames = (script: string): Promise<unknown[]> =>
        Promise.all(page.frames().map((each) => each.evaluate(script)));
      for (const key of keys.slice(0, -1)) await page.keyboard.down(key);
      await inFrames(KEEP_KEY);
      await page.keyboard.press(keys.at(-1)!);
      for (const key of keys.slice(0, -1)) await page.keyboard.up(key);
      isTaken = (await inFrames(WAS_TAKEN)).includes(true);
    };
    await this.#send(input, press, signal);
    if (!isTaken) return this.#carryOut(does, signal);
  }

  async hold(chord: string, work: () => Promise<void>, signal: AbortSignal): Promise<void> {
    const keys = keysOf(chord);
    const tab = await (await this.browser).top();
    const down = async ({ keyboard }: Page): Promise<void> => {
      for (const key of keys) await keyboard.down(key);
    };
    await this.#send({ type: "hold", chord: keys.join("+") }, down, signal);
    this.#held = keys;
    try {
      await work();
    } finally {
      this.#held = [];
      for (const key of keys.toReversed()) await tab?.send(({ keyboard }) => keyboard.up(key));
    }
  }

  async type(text: string, signal: AbortSignal): Promise<void> {
    const tab = await (await this.browser).top();
    if (text !== "") await tab?.camera.holdDuring(this.#typeParts(text, signal));
  }

  async paste(text: string, signal: AbortSignal): Promise<void> {
    await abortable((await this.browser).standIn.writeClipboard(text), signal);
    await this.#send({ type: "paste", text }, (page) => page.keyboard.press("ControlOrMeta+v"), signal);
  }

  async catchUp(signal: AbortSignal): Promise<void> {
    await (await (await this.browser).top())?.catchUp(signal);
  }

  async click(point: Point, how: Click, signal: AbortSignal): Promise<void> {
    const { standIn } = await this.browser;
    const click = async ({ mouse }: Page, tab: Tab): Promise<void> => {
      if (how === "double") await mouse.dblclick(point.x, point.y);
      else if (how !== "second") await mouse.click(point.x, point.y, { button: how });
      else await mouse.down({ clickCount: 2 }).then(() => mouse.up({ clickCount: 2 }));
      if (tab !== standIn.open?.tab) await askForOption(standIn, tab);
    };
    await this.#send({ type: "click", point, how, held: this.#held }, click, signal);
  }

  hover(point: Point, signal: AbortSignal): Promise<void> {
    return this.#send({ type: "hover", point }, ({ mouse }) => mouse.move(point.x, point.y), signal);
  }

  async drag(point: Point, to: Point, signal: AbortSignal, holdMs = 0): Promise<void> {
    requireOnScreen(to, (await this.browser).size);
    const drag = async ({ mouse }: Page): Promise<void> => {
      await mouse.move(point.x, point.y);
      await mouse.down();
      await clock.sleep(holdMs);
      await mouse.move(to.x, to.y, { steps: DRAG_MOVES });
      await mouse.up();
    };
    await this.#send({ type: "drag", point, to }, drag, signal, holdMs + LOAD_LIMIT_MS);
  }

  scroll(point: Point, direction: Direction, notches: number, signal: AbortSignal): Promise<void> {
    const pixels = notches * NOTCH_PIXELS;
    const by = direction === "up" || direction === "left" ? -pixels : pixels;
    const turn = async ({ mouse }: Page): Promise<void> => {
      await mouse.move(point.x, point.y);
      await (direction === "up" || direction === "down" ? mouse.wheel(0, by) : mouse.wheel(by, 0));
    };
    return this.#send({ type: "scroll", point, direction, pixels }, turn, signal);
  }

  async park(): Promise<void> {
    const { width, height } = (await this.browser).size;
    await this.#pointedAt?.send(({ mouse }) => mouse.move(width - 1, height - 1));
    this.#pointedAt = undefined;
  }

  /** What follows a Tab or an Enter may go to another field, or to a dialog. */
  async #typeParts(text: string, signal: AbortSignal): Promise<void> {
    for (const part of text.split(/([\n\t])/).filter(Boolean)) {
      if (part !== "\n" && part !== "\t") {
        await this.#typeLetters(part, signal);
        continue;
      }
      await this.press(part === "\n" ? "Return" : "Tab", signal);
      await this.catchUp(signal);
    }
  }

  async #typeLetters(text: string, signal: AbortSignal): Promise<void> {
    for (const [at, letter] of [...text].entries()) {
      const input = at === 0 ? ({ type: "type", text } as const) : undefined;
      await this.#send(input, (page) => page.keyboard.type(letter), signal);
    }
  }

  /** A key event does not reach the browser's own shortcuts, so the few that journeys need are done here. */
  async #carryOut(does: Shortcut, signal: AbortSignal): Promise<"reloaded" | void> {
    const browser = await this.browser;
    const tab = await browser.top();
    if (!tab || browser.standIn.open) return;
    browser.tell({ type: "shortcut", does });
    // A page that cannot be loaded shows the browser's error, as it would to a person.
    await tab.send((page) => page[does]().catch(() => undefined), signal, LOAD_LIMIT_MS);
    if (does === "reload" && !tab.isBlocked) {
      await tab.camera.shoot();
      return "reloaded";
    }
  }

  async #send(
    input: PageInput | undefined,
    work: (page: Page, tab: Tab) => Promise<unknown>,
    signal: AbortSignal,
    limitMs?: number,
  ): Promise<void> {
    const browser = await this.browser;
    const tab = await browser.top();
    const isForPage = !browser.standIn.open;
    if (!tab) return;
    if (input && "point" in input) {
      requireOnScreen(input.point, browser.size);
      this.#pointedAt = tab;
    }
    if (input && isForPage && browser.listener) await abortable(browser.listener.beforeInput(input), signal);
    await tab.send((page) => work(page, tab), signal, limitMs);
    if (!isForPage) await abortable(browser.standIn.passAnswerOn(), signal);
  }
}
