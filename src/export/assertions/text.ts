import { sharedArea, type Box } from "../../base/boxes.js";
import { withAncestors, type PageNode } from "../../desktop/page.js";
import type { TextCue } from "../../dsl/text.js";
import { isInText } from "../../evidence/text/match.js";
import { isAllOf } from "../../evidence/text/structure.js";
import { exactPattern, patternsOf, unwantedPattern } from "../patterns.js";
import { NotCarried, type Query } from "../query.js";
import { locatorOf } from "../trace/locators.js";
import { sourceTextOf, type PageState } from "../trace/page-state.js";
import { claim, none, type Claim, type Claiming } from "./claim.js";

/** A text that is all of one of these is found by that role. */
const ROLES_OF_TEXT = ["heading", "button", "link", "tab", "cell", "columnheader", "rowheader", "menuitem"];
const PICTURES = ["canvas", "img", "video", "embed", "object"];
export const ONLY_PIXELS = "it is drawn, and is no text of the page";
/** A toast that has faded out is taken from the page by then. */
const FADED_MS = 1500;

export interface Worded {
  text: TextCue;
  exact?: boolean;
}

/** The ways to find the elements that have a text, the best first. `node` is the text's own, where that is known. */
export function textQueries({ page }: PageState, { text, exact }: Worded, node?: PageNode): Query[] {
  const isWhole = (each: PageNode): boolean => typeof text === "string" && isAllOf(sourceTextOf(each), text);
  const whole = withAncestors(node?.parent).slice(0, 4).find(isWhole);
  const patterns = exact ? [exactPattern(text)] : patternsOf(text);
  return [
    ...(whole ? [page.with("getByText", sourceTextOf(whole), { exact: true })] : []),
    ...patterns.map((pattern) => page.with("getByText", pattern)),
  ];
}

export function textNodeAt(state: PageState, place: Box | undefined): PageNode | undefined {
  return place && state.at(place).find(({ tag, text }) => tag === "#text" && text.trim() !== "");
}

/** The field that shows a text there, as its value or its hint. */
export function fieldAt(state: PageState, place: Box | undefined): PageNode | undefined {
  return place && state.at(place).find(({ tag }) => ["input", "textarea", "select"].includes(tag));
}

export async function textShows(cue: Worded, { state, places: [place], within }: Claiming): Promise<Claim> {
  const node = textNodeAt(state, place);
  const field = node ? undefined : fieldAt(state, place);
  if (field && field.role !== "button") return fieldShows(cue, state, field);
  const start = within ?? state.startFor(node ?? field);
  const isNamed = ({ role, name }: PageNode): boolean => ROLES_OF_TEXT.includes(role!) && isAllOf(name, cue.text);
  const named = typeof cue.text === "string" && withAncestors(node).slice(0, 4).find(isNamed);
  const byRole = named ? [state.page.with("getByRole", named.role!, { name: sourceTextOf(named), exact: true })] : [];
  const byText = textQueries(state, cue, node).map((query) => start.inside(query));
  const unique = await state.firstUnique([...byRole.map((query) => start.inside(query)), ...byText]);
  if (unique && (await state.count(unique.visible)) === 1) return claim(unique, "toBeVisible");
  for (const { visible } of byText) {
    if ((await state.count(visible)) > 0) return claim(visible.with("first"), "toBeVisible");
  }
  // No text locator finds what is right in a shadow root.
  if (node && isInText(node.text, cue.text))
    return claim(await locatorOf(state, node.parent!), "toContainText", unwantedPattern(cue.text));
  const under = place ? state.at(place) : [];
  if (under.some(({ tag }) => PICTURES.includes(tag) || tag.startsWith("::"))) throw new NotCarried(ONLY_PIXELS);
  // It has gone since, as a toast does. The spec's own run will prove this one.
  return claim(byText.at(cue.exact ? -1 : -2)!.visible.with("first"), "toBeVisible");
}

async function fieldShows({ text }: Worded, state: PageState, field: PageNode): Promise<Claim> {
  const query = await locatorOf(state, field);
  const { value = "", attributes } = field;
  const expected = (whole: string): string | RegExp =>
    typeof text === "string" && isAllOf(whole, text) ? whole : unwantedPattern(text);
  if (field.tag === "select") return claim(query.with("locator", "option:checked"), "toHaveText", expected(value));
  if (isInText(value, text)) return claim(query, "toHaveValue", expected(value));
  const { placeholder = "" } = attributes;
  if (isInText(placeholder, text)) return claim(query, "toHaveAttribute", "placeholder", expected(placeholder));
  throw new NotCarried(ONLY_PIXELS);
}

export function unwantedText({ text, exact }: Worded, { state, within }: Pick<Claiming, "state" | "within">): Query {
  return (within ?? state.startFor()).with("getByText", exact ? exactPattern(text) : unwantedPattern(text));
}

export async function textIsAbsent(cue: Worded, claiming: Claiming): Promise<Claim> {
  const { state, earlier: field } = claiming;
  if (field)
    return (await state.count(field)) > 0 ? claim(field, "not.toHaveValue", unwantedPattern(cue.text)) : none(field);
  return isAbsent(state, unwantedText(cue, claiming));
}

/** Playwright takes what is scrolled away, covered or transparent for visible. */
export async function isAbsent(state: PageState, query: Query): Promise<Claim> {
  const { visible } = query;
  const live = visible.on(state.tab.page).first();
  await live.waitFor({ state: "detached", timeout: FADED_MS }).catch(() => undefined);
  const count = await state.count(visible);
  if (count === 0) return none(query);
  const box = count === 1 ? await state.boxOf(visible) : null;
  const isClipped =
    box && state.nodes.some((node) => node.box && sharedArea(node.box, box) > 0 && !node.inView!.height);
  if (box && (isClipped || sharedArea(box, state.root.box!) === 0)) return claim(visible, "not.toBeInViewport");
  throw new NotCarried("the page still has it, and only the pixels say that it does not show");
}

export async function textIsCounted(cue: Worded, count: number, { state, places, within }: Claiming): Promise<Claim> {
  const node = textNodeAt(state, places[0]);
  const start = within ?? state.startFor(node);
  // One more of it may be part of a longer text, so no exact string will do.
  for (const { visible } of textQueries(state, cue).map((query) => start.inside(query))) {
    if ((await state.count(visible)) === count) return claim(visible, "toHaveCount", count);
  }
  throw new NotCarried("the page has another number of elements with that text than the screen shows");
}
