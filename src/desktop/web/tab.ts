import type { CDPSession, Page } from "playwright-core";
import type { Size } from "../../base/boxes.js";
import { abortable, poll, within } from "../../base/clock.js";
import { Halt } from "../../base/halt.js";
import type { Point } from "../../dsl/targets.js";
import type { OpenPage, PageNode } from "../page.js";
import { causeOf } from "./browser.js";
import { Camera } from "./camera.js";
import { readPage } from "./read-page.js";

/** A page that has not taken an input in this time is busy or hung. It gets the input later, in order. */
const TAKE_MS = 2000;
const ANSWER_MS = 1000;
const LOADED_LIMIT_MS = 3000;
/** What a call fails with when its page has closed, crashed or gone on to another document. */
const GONE = /closed|crashed|destroyed|detached|navigat|not attached/i;

/** One page of the browser. */
export class Tab implements OpenPage {
  readonly camera: Camera;
  /** As of the last `readTitle`. */
  title = "";
  /** An alert has stopped its scripts. */
  isBlocked = false;
  /** Its requests that are under way. */
  readonly requests = new Set<unknown>();
  #queue: Promise<unknown> = Promise.resolve();
  #isBehind = false;
  #hasInput = false;
  /** The waits that an alert would end. */
  readonly #waits = new Set<() => void>();

  private constructor(
    readonly page: Page,
    readonly cdp: CDPSession,
    private readonly size: Size,
  ) {
    this.camera = new Camera(cdp, size, Number.parseInt(page.context().browser()!.version()));
  }

  static async of(page: Page, size: Size): Promise<Tab> {
    const tab = new Tab(page, await page.context().newCDPSession(page), size);
    // Neither is waited for, since the page may have opened an alert already.
    if (page.viewportSize()?.width !== size.width || page.viewportSize()?.height !== size.height)
      page.setViewportSize(size).catch(() => undefined);
    tab.camera.start().catch(() => undefined);
    return tab;
  }

  block(): void {
    this.isBlocked = true;
    for (const end of this.#waits) end();
  }

  /** Stops waiting for the page's answer if it opens an alert, and gives nothing then. */
  unlessBlocked<T>(answer: Promise<T>): Promise<T | undefined> {
    return new Promise((resolve, reject) => {
      const end = (): void => resolve(undefined);
      if (this.isBlocked) end();
      this.#waits.add(end);
      void answer.then(resolve, reject).finally(() => this.#waits.delete(end));
    });
  }

  /** Sends input after all earlier input. It returns early if the page opens an alert, or is behind. */
  async send(work: (page: Page) => Promise<unknown>, signal?: AbortSignal, limitMs = TAKE_MS): Promise<void> {
    const taken = this.#queue
      .then(() => work(this.page))
      .catch((error: unknown) => {
        if (error instanceof Halt) throw error;
        if (!GONE.test(causeOf(error))) throw new Halt("desktop-error", `The browser refused: ${causeOf(error)}`);
      });
    this.#queue = taken.catch(() => undefined).then(() => (this.#isBehind = false));
    this.#hasInput = true;
    const waiting = abortable(this.unlessBlocked(taken), signal);
    await within(this.#isBehind ? 0 : limitMs, waiting, () => (this.#isBehind = true));
  }

  /** Waits until the page has come to draw what its input has done. */
  async catchUp(signal: AbortSignal): Promise<void> {
    if (!this.#hasInput || this.isBlocked) return;
    const expression = "new Promise((drawn) => requestAnimationFrame(() => drawn()))";
    await this.send(() => this.cdp.send("Runtime.evaluate", { expression, awaitPromise: true }), signal);
    this.#hasInput = false;
  }

  async isHung(): Promise<boolean> {
    if (this.isBlocked) return false;
    const answered = Promise.allSettled([this.cdp.send("Runtime.evaluate", { expression: "0" })]);
    return (await within(ANSWER_MS, answered, () => undefined)) === undefined && !this.isBlocked;
  }

  /** The browser knows it even while the page is hung. */
  async readTitle(): Promise<void> {
    const history = await this.cdp.send("Page.getNavigationHistory").catch(() => undefined);
    this.title = history?.entries[history.currentIndex]?.title ?? this.title;
  }

  read(): Promise<PageNode> {
    return readPage(this.cdp, this.size);
  }

  async idAt({ x, y }: Point): Promise<number | undefined> {
    const { pageX, pageY } = (await this.cdp.send("Page.getLayoutMetrics")).cssLayoutViewport;
    const place = { x: Math.round(x + pageX), y: Math.round(y + pageY) };
    return (await this.cdp.send("DOM.getNodeForLocation", place).catch(() => undefined))?.backendNodeId;
  }

  async untilLoaded(): Promise<void> {
    await poll(LOADED_LIMIT_MS, undefined, () => Promise.resolve(this.requests.size === 0));
    // One that is still open now is a long poll, which must not hold up each later wait.
    this.requests.clear();
  }
}
