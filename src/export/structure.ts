import { clock } from "../base/clock.js";
import { everywhere } from "../base/patterns.js";
import { spaced, textsIn, withAncestors, type OpenPage, type PageNode } from "../desktop/page.js";
import type { TextCue } from "../dsl/text.js";
import type { Journey } from "../runner/journey.js";
import { unwantedPattern } from "./patterns.js";
import { ITEMS } from "./trace/locators.js";

/** A page is at rest once two outlines this far apart are the same. */
const REST_MS = 100;
const MOST_LOOKS = 20;
/** These come and go. */
const PASSING = ["alert", "status", "tooltip", "progressbar", "log", "timer", "marquee"];
/** These are named by their data, as is a link or a heading in a row. */
const OF_DATA = [...ITEMS, "cell", "gridcell", "rowheader"];
// prettier-ignore
const NAMED = [
  "button", "link", "heading", "checkbox", "radio", "switch", "textbox", "searchbox", "combobox", "spinbutton", "slider",
  "tab", "menuitem", "menuitemcheckbox", "menuitemradio", "columnheader", "dialog", "alertdialog", "form", "group",
  "radiogroup", "region", "navigation", "main", "banner", "contentinfo", "complementary", "search", "list", "listbox",
  "table", "grid", "tree", "menu", "menubar", "tablist", "tabpanel", "toolbar",
];
const MONTHS = "January|February|March|April|May|June|July|August|September|October|November|December";
const DATE_WORD = new RegExp(
  String.raw`\b(?:${MONTHS}|${MONTHS.replaceAll(/(\w{3})\w+/g, "$1")}|(?:Mon|Tues|Wednes|Thurs|Fri|Satur|Sun)day|[AP]M)\b`,
  "g",
);

/** The structure of the page that a step starts on. The one after the last step has the next number. */
export interface StoredPage {
  step: number;
  path: string;
  outline: string[];
  /** The run halted before this step, so it may be the page of a later one. */
  isAfterHalt?: boolean;
}

/** Takes the structure of each page of a run. */
export class Pages {
  readonly all: StoredPage[] = [];

  constructor(
    private readonly journey: Journey,
    private readonly mask: (text: string) => string,
  ) {}

  async take(tab: OpenPage, step: number, captured: Record<string, string>, isAfterHalt?: boolean): Promise<void> {
    const { steps } = this.journey;
    // With nothing expected of the last action, the page may be half way to the next.
    if (steps[step - 2]?.role?.kind === "acts") return;
    const volatile = [...steps.flatMap((each) => each.volatile), ...Object.values(captured)];
    const steady = (text: string): string => withoutVolatile(this.mask(text), volatile);
    let outline: string[] = [];
    for (let looks = 0; looks < MOST_LOOKS; looks++) {
      await tab.untilLoaded();
      // It cannot be read while it goes on to another page.
      const root = await tab.read().catch(() => undefined);
      const last = outline;
      outline = root ? outlineOf(root, steady) : [];
      if (root && looks > 0 && last.join("\n") === outline.join("\n")) break;
      await clock.sleep(REST_MS);
    }
    const { protocol, pathname } = new URL(tab.page.url());
    const parts = protocol === "file:" ? pathname.split("/").slice(-1) : pathname.split("/");
    this.all.push({ step, path: parts.map(steady).join("/"), outline, ...(isAfterHalt && { isAfterHalt }) });
  }
}

/** A text with `#` for each number, date, id and volatile part of it. */
export function withoutVolatile(text: string, volatile: readonly TextCue[]): string {
  const patterns = [...volatile.map((each) => everywhere(unwantedPattern(each))), DATE_WORD];
  const words = patterns.reduce((rest, pattern) => rest.replaceAll(pattern, "#"), spaced(text)).split(" ");
  return words
    .map((word) => (/[\d#]/.test(word) ? "#" : word))
    .filter((word, at, all) => word !== "#" || all[at - 1] !== "#")
    .join(" ");
}

/** The page's controls, headings and regions, one to a line. Rows that are built alike count as one. */
export function outlineOf(root: PageNode, steady: (text: string) => string): string[] {
  const blocksOf = (node: PageNode): string[] => {
    const { role = "", box, attributes } = node;
    if (PASSING.includes(role)) return [];
    const isRepeated = (block: string): boolean => OF_DATA.includes(block.split(/\s/)[0]!);
    const inner = node.children
      .flatMap(blocksOf)
      .filter((block, at, all) => !isRepeated(block) || all.indexOf(block) === at);
    const testId = attributes["data-testid"];
    const isKept = NAMED.includes(role) || OF_DATA.includes(role);
    if (!box || !(isKept || testId)) return inner;
    const name = NAMED.includes(role) ? steady(nameOf(node)) : "";
    const line = [isKept ? role : "element", name && JSON.stringify(name), testId && `[${steady(testId)}]`];
    return [[line.filter(Boolean).join(" "), ...inner].join("\n").replaceAll("\n", "\n  ")];
  };
  return blocksOf(root).flatMap((block) => block.split("\n"));
}

/** In a row, a name is without the row's own data: "Delete Blue mug" is "Delete #". */
function nameOf(node: PageNode): string {
  const around = withAncestors(node);
  const own = textsIn(node).join(" ");
  // A style may have changed its case.
  const name = spaced(node.name).toLowerCase() === own.toLowerCase() ? own : node.name.replaceAll(/\p{Co}/gu, "");
  const item = around.some(({ role }) => role === "navigation")
    ? undefined
    : around.find(({ role }) => ITEMS.includes(role!));
  if (!item) return name;
  if (node.role === "link" || node.role === "heading") return "";
  const data = textsIn(item).filter((text) => text !== own);
  return data.reduce((rest, text) => rest.replaceAll(text, "#"), name);
}
