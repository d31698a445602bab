import type { Box } from "../../base/boxes.js";
import { abortable, clock, seconds, within } from "../../base/clock.js";
import type { Observation } from "../../evidence/observation.js";
import { clip } from "../../evidence/pixels.js";
import { noTree, type Tree } from "../../evidence/tree/tree.js";
import type { Frame } from "../../evidence/types.js";
import type { Screen, TreeSource } from "../desktop.js";
import { nextByPolling } from "../polling.js";
import { causeOf } from "./browser.js";
import type { OpenBrowser } from "./open-browser.js";
import { treeOf } from "./widgets.js";

const TREE_LIMIT_MS = 5000;
/** On two busy cores, a page of a thousand elements is read in this time. */
const QUICK_MS = 500;
/** A title, a new tab or an alert comes with no frame. */
const LOOK_AGAIN_MS = 80;
const ASKING = "a dialog or list of the browser's covers the page";

/** The front tab, as the one window of the app. Each other tab is a window that it covers. */
export class WebScreen implements Screen, TreeSource {
  readonly isCostly = true;
  readonly isWhole = true;
  isQuick = true;
  #empty?: Frame;
  #overlaid?: { under: Frame; over: Frame; frame: Frame };

  constructor(private readonly browser: Promise<OpenBrowser>) {}

  observe(): Promise<Observation> {
    return this.#observe(false);
  }

  observeAfresh(): Promise<Observation> {
    return this.#observe(true);
  }

  next(last: Observation, ms: number, signal?: AbortSignal): Promise<Observation> {
    return nextByPolling(this, last, ms, signal, async (most) => {
      const { tabs, standIn } = await this.browser;
      const tab = standIn.open?.tab ?? tabs.all.at(-1);
      const limit = Math.min(most, LOOK_AGAIN_MS);
      await (tab ? tab.camera.untilNew(limit, signal) : clock.sleep(limit, signal));
    });
  }

  async read(_observation: Observation, _request: unknown, signal: AbortSignal): Promise<Tree> {
    const browser = await this.browser;
    const tab = await browser.top();
    if (!tab) return { widgets: [] };
    const isAsking = tab === browser.standIn.open?.tab;
    const start = clock.now();
    const reading = tab
      .read()
      .finally(() => (this.isQuick = clock.now() - start < QUICK_MS))
      .then(
        (root) => (isAsking ? { ...treeOf(root, 1), gap: ASKING } : treeOf(root, 0)),
        (error: unknown) => noTree(`the page could not be read (${causeOf(error)})`),
      );
    const late = (): Tree => noTree(`the page did not tell its widgets in ${seconds(TREE_LIMIT_MS)}`);
    return (await within(TREE_LIMIT_MS, abortable(tab.unlessBlocked(reading), signal), late)) ?? noTree(ASKING);
  }

  async #observe(afresh: boolean): Promise<Observation> {
    const { tabs, standIn, size } = await this.browser;
    const front = await tabs.front();
    await standIn.shown();
    if (!front) {
      this.#empty ??= { ...size, pixels: Buffer.alloc(4 * size.width * size.height) };
      return { frame: this.#empty, windows: [] };
    }
    const { open } = standIn;
    const [under, over] = await Promise.all([
      front.isBlocked ? front.camera.latest() : front.camera.frame(afresh),
      open?.tab.camera.frame(afresh),
      tabs.readTitles(),
    ]);
    const main = { x: 0, y: 0, ...size };
    const dialogs = open?.question.title ? [{ ...open.box, title: open.question.title }] : [];
    return {
      frame: open ? this.#overlay(under, over!, open.box) : under,
      windows: [{ ...main, title: front.title }, ...dialogs],
      main,
      title: front.title,
      surfaces: open ? [main, open.box] : [main],
      hiddenTitles: tabs.all.filter((tab) => tab !== front).map(({ title }) => title),
    };
  }

  #overlay(under: Frame, over: Frame, box: Box): Frame {
    if (this.#overlaid?.under === under && this.#overlaid.over === over) return this.#overlaid.frame;
    const pixels = Buffer.from(under.pixels);
    const { x, y, width, height } = clip(box, under);
    for (let row = y; row < y + height; row++) {
      const start = 4 * (row * under.width + x);
      over.pixels.copy(pixels, start, start, start + 4 * width);
    }
    this.#overlaid = { under, over, frame: { ...under, pixels } };
    return this.#overlaid.frame;
  }
}
