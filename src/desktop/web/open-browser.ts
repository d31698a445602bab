import type { BrowserContext, Page } from "playwright-core";
import type { Size } from "../../base/boxes.js";
import { Halt, PAGE_CRASH } from "../../base/halt.js";
import { plainUrl } from "../../base/urls.js";
import type { Scope } from "../../process/scope.js";
import type { PageEvent, PageListener } from "../page.js";
import { keepDownload, keepOutput } from "./page-output.js";
import { askForFiles, askInDialog } from "./questions.js";
import { StandIn } from "./stand-in.js";
import type { Tab } from "./tab.js";
import { Tabs } from "./tabs.js";

export interface BrowserParts {
  scope: Scope;
  size: Size;
  home: string;
  /** Where the path of a file to upload starts. */
  folder: string;
  listener?: PageListener;
  onFailure: (halt: Halt) => void;
  onLastClosed: () => void;
}

/** A browser that is running: its tabs, and what it does for them by itself. */
export class OpenBrowser {
  readonly tabs: Tabs;
  readonly standIn: StandIn;
  readonly size: Size;
  readonly listener?: PageListener;
  /** The downloads that are under way. */
  downloads: Promise<unknown> = Promise.resolve();

  constructor(
    readonly context: BrowserContext,
    private readonly parts: BrowserParts,
  ) {
    this.size = parts.size;
    this.listener = parts.listener;
    this.standIn = new StandIn(context.browser()!, parts.size, (event) => this.tell(event));
    this.tabs = new Tabs(context, parts.size, {
      onOpen: (page, tab) => this.#follow(page, tab),
      onFront: (tab) => this.tell({ type: "front", tab }),
      onLastClosed: parts.onLastClosed,
    });
    context.on("close", () => parts.onFailure(new Halt("desktop-error", "The browser has crashed, or was ended.")));
  }

  tell(event: PageEvent): void {
    this.listener?.onEvent(event);
  }

  /** The tab that shows and takes input: the stand-in's while that has a question open. */
  async top(): Promise<Tab | undefined> {
    const front = await this.tabs.front();
    await this.standIn.shown();
    return this.standIn.open?.tab ?? front;
  }

  #follow(page: Page, opened: Promise<Tab | undefined>): void {
    const { scope, home, folder, onFailure } = this.parts;
    const withTab = (work: (tab: Tab) => unknown): void => void opened.then((tab) => tab && work(tab));
    keepOutput(page, scope);
    page.on("crash", () => onFailure(new Halt("desktop-error", `The page ${plainUrl(page.url())}${PAGE_CRASH}`)));
    page.on("dialog", (dialog) => withTab((tab) => askInDialog(this.standIn, tab, dialog)));
    page.on("filechooser", (chooser) => askForFiles(this.standIn, chooser, folder, home));
    page.on("download", (download) => {
      this.tell({ type: "download", name: download.suggestedFilename() });
      this.downloads = Promise.allSettled([this.downloads, keepDownload(download, home)]);
    });
    page.on("request", (request) => withTab(({ requests }) => requests.add(request)));
    page.on("requestfinished", (request) => withTab(({ requests }) => requests.delete(request)));
    page.on("requestfailed", (request) => withTab(({ requests }) => requests.delete(request)));
  }
}
