import { areaOf, contains, middle, sharedArea, type Box } from "../../base/boxes.js";
import { nodesIn, spaced, type OpenPage, type PageNode } from "../../desktop/page.js";
import type { Point } from "../../dsl/targets.js";
import { Query } from "../query.js";

/** An element has been found by then, or has gone. */
const BOX_LIMIT_MS = 500;

/** A tab at one moment, and the means to try a locator on it. */
export class PageState {
  readonly nodes: PageNode[];

  private constructor(
    readonly tab: OpenPage,
    /** The tab's own variable. */
    readonly page: Query,
    readonly root: PageNode,
  ) {
    this.nodes = nodesIn(root);
  }

  static async of(tab: OpenPage, variable: string): Promise<PageState> {
    return new PageState(tab, new Query(variable), await tab.read());
  }

  /** Where a locator for this node starts. With no node, one that finds things in any frame. */
  startFor(node?: PageNode): Query {
    const isInFrame = node ? node.isInFrame : this.nodes.some((each) => each.isInFrame);
    return isInFrame ? this.page.with("frameLocator") : this.page;
  }

  /** NaN if Playwright refuses it, as for one that matches in two frames. */
  count(query: Query): Promise<number> {
    return query
      .on(this.tab.page)
      .count()
      .catch(() => NaN);
  }

  /** Whether a query finds one element, and that is in the node's place. */
  async findsOnly(query: Query, { box }: PageNode): Promise<boolean> {
    if ((await this.count(query)) !== 1) return false;
    const found = await this.boxOf(query);
    return Boolean(found && box && sharedArea(found, box) >= 0.6 * Math.max(areaOf(found), areaOf(box)));
  }

  boxOf(query: Query): Promise<Box | null> {
    return query
      .on(this.tab.page)
      .boundingBox({ timeout: BOX_LIMIT_MS })
      .catch(() => null);
  }

  /** The first of these that finds one element, as it is or once hidden ones are left out. */
  async firstUnique(queries: readonly Query[], node?: PageNode): Promise<Query | undefined> {
    for (const query of queries.flatMap((each) => [...new Set([each, each.visible])])) {
      if (node ? await this.findsOnly(query, node) : (await this.count(query)) === 1) return query;
    }
    return undefined;
  }

  /** The element that a click there goes to. */
  async hitAt(point: Point): Promise<PageNode | undefined> {
    const id = await this.tab.idAt(point);
    const node = this.nodes.find((each) => each.id === id);
    return node?.tag.startsWith("::") ? node.parent : node;
  }

  /** The nodes that show at the middle of a place, from the smallest. */
  at(place: Box): PageNode[] {
    const over = this.nodes.filter(({ inView }) => inView && contains(inView, middle(place)));
    return over.reverse().sort((a, b) => areaOf(a.inView!) - areaOf(b.inView!));
  }
}

/** An element's text as Playwright has it: with what is hidden, and with no space between two elements. */
export function sourceTextOf(element: PageNode): string {
  const isCode = ({ tag }: PageNode): boolean => ["script", "style", "noscript"].includes(tag);
  const textOf = (node: PageNode): string => (isCode(node) ? "" : node.text + node.children.map(textOf).join(""));
  return spaced(textOf(element));
}
