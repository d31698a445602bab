import type { BrowserContext, Page } from "playwright-core";
import type { Size } from "../../base/boxes.js";
import { Tab } from "./tab.js";

export interface TabEvents {
  /** Is called at once, so that none of the page's events is missed. `tab` is nothing if it has closed already. */
  onOpen(page: Page, tab: Promise<Tab | undefined>): void;
  onFront(tab: Tab): void;
  onLastClosed(): void;
}

/** The browser's tabs. A new one comes to the front, and when it closes, the one that was there before. */
export class Tabs {
  /** From the back to the front. */
  #open: Tab[] = [];
  #opening: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly context: BrowserContext,
    private readonly size: Size,
    private readonly events: TabEvents,
  ) {
    context.on("page", (page) => this.#add(page));
    for (const page of context.pages()) this.#add(page);
  }

  get all(): readonly Tab[] {
    return this.#open;
  }

  /** Once any tab that is opening has. */
  async front(): Promise<Tab | undefined> {
    await this.#opening;
    return this.#open.at(-1);
  }

  async readTitles(): Promise<void> {
    await Promise.all(this.#open.map((tab) => tab.readTitle()));
  }

  bringToFront(tab: Tab): void {
    if (tab === this.#open.at(-1)) return;
    this.#open = [...this.#open.filter((other) => other !== tab), tab];
    tab.page.bringToFront().catch(() => undefined);
    this.events.onFront(tab);
  }

  /** Leaves one empty tab. */
  async renew(): Promise<void> {
    const old = this.context.pages();
    await this.context.newPage();
    await this.#opening;
    await Promise.all(old.map((page) => page.close()));
  }

  #add(page: Page): void {
    const opened = Tab.of(page, this.size).catch(() => undefined);
    this.events.onOpen(page, opened);
    this.#opening = Promise.all([opened, this.#opening]).then(([tab]) => {
      if (!tab || page.isClosed()) return;
      this.bringToFront(tab);
      page.on("close", () => this.#remove(tab));
    });
  }

  #remove(tab: Tab): void {
    const wasFront = tab === this.#open.at(-1);
    this.#open = this.#open.filter((other) => other !== tab);
    const next = this.#open.at(-1);
    if (!next) this.events.onLastClosed();
    else if (wasFront) this.events.onFront(next);
  }
}
