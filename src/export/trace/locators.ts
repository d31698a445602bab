import { spaced, textsIn, withAncestors, type PageNode } from "../../desktop/page.js";
import type { TextCue } from "../../dsl/text.js";
import { isInText } from "../../evidence/text/match.js";
import { isName } from "../../evidence/tree/find.js";
import { patternsOf } from "../patterns.js";
import { NotCarried, Query } from "../query.js";
import { sourceTextOf, type PageState } from "./page-state.js";

/** Each is one of many that are alike, and is known by a text in it. */
export const ITEMS = ["row", "listitem", "option", "treeitem", "article"];
/** These say nothing of an element. */
const NO_ROLES = /^(generic|none|paragraph|document|strong|emphasis|[A-Z].*)$/;
/** A longer text is more likely to be edited. */
const LONGEST_TEXT = 80;
const MOST_TEXTS_TRIED = 6;
/** A name that a person gave: words, with no counter or hash in it. */
const HAND_WRITTEN = /^[a-z]{2,}(?:(?:[-_]+|(?=[A-Z]))[A-Za-z][a-z]+)*$/;

/** What the journey calls an element. */
export interface Wording {
  name?: TextCue;
  near?: TextCue;
}

/** A locator that finds this element and no other. Throws `NotCarried` if there is none. */
export async function locatorOf(state: PageState, node: PageNode, wording: Wording = {}): Promise<Query> {
  const start = state.startFor(node);
  const named = namedQueries(state, node, wording.name);
  const bare = roleOf(node) ? [state.page.with("getByRole", node.role!)] : [];
  const scopes = scopesOf(state, node, wording.near);
  const alone = (queries: Query[]): Query[] => queries.map((query) => start.inside(query));
  const scoped = (queries: Query[], some: Query[]): Query[] =>
    some.flatMap((scope) => queries.map((query) => start.inside(scope).inside(query)));
  const found = await state.firstUnique(
    [
      // A control that the tester told by its row may be the only one today.
      ...(wording.near === undefined ? [] : scoped(named, scopes.items)),
      ...alone(named),
      ...scoped(named, [...scopes.items, ...scopes.others]),
      ...scoped(bare, scopes.items),
      ...alone(bare),
      ...scoped(bare, scopes.others),
      ...alone(attributeQueries(state, node)),
      ...[...named, ...bare].slice(0, 1).flatMap((own) => inCards(state, node, own, wording.near)),
    ],
    node,
  );
  const byPlace = found ?? (await nthOf(state, node, alone([...named, ...bare])));
  if (byPlace) return byPlace;
  throw new NotCarried(`its <${node.tag}> has no role, label or text to find it by. Give it a data-testid`);
}

export function roleOf({ role }: PageNode): string | undefined {
  return role && !NO_ROLES.test(role) ? role : undefined;
}

/** The ways to find an element by what it is called, the best first. */
function namedQueries({ page }: PageState, node: PageNode, said?: TextCue): Query[] {
  const { attributes, tag } = node;
  const role = roleOf(node);
  const name = spaced(node.name);
  const text = sourceTextOf(node);
  const exact = { exact: true };
  // The rest of a name that the tester gave only part of may be a count or a time.
  const partOf = (whole: string): RegExp[] =>
    said !== undefined && (typeof said !== "string" || !isName(whole, said)) && isInText(whole, said)
      ? patternsOf(said).slice(0, 2)
      : [];
  const isField = ["input", "select", "textarea"].includes(tag);
  // The browser's name has the case that a style gives it, and Playwright's has not.
  const names = [...new Set([isName(name, text) ? text : name, name])].filter(isShort);
  const byAttribute = (method: string, key: string): Query[] =>
    attributes[key]?.trim() ? [page.with(method, attributes[key], ...(key === "data-testid" ? [] : [exact]))] : [];
  const labels = [...names, ...(isField ? labelTextOf(node) : [])];
  return [
    ...(role ? partOf(name).map((pattern) => page.with("getByRole", role, { name: pattern })) : []),
    ...(role ? labels.map((each) => page.with("getByRole", role, { name: each, ...exact })) : []),
    ...(isField || attributes["aria-label"] ? labels.map((each) => page.with("getByLabel", each, exact)) : []),
    ...byAttribute("getByTestId", "data-testid"),
    ...byAttribute("getByPlaceholder", "placeholder"),
    ...(isField ? [] : partOf(text).map((pattern) => page.with("getByText", pattern))),
    ...(isShort(text) && !isField && !node.states.editable ? [page.with("getByText", text, exact)] : []),
    ...byAttribute("getByAltText", "alt"),
    ...byAttribute("getByTitle", "title"),
  ];
}

function labelTextOf(node: PageNode): string[] {
  const label = nodesAround(node).find(({ id }) => id === node.labelId);
  return label ? [sourceTextOf(label)].filter(isShort) : [];
}

/** Its ancestors, and their children. */
function nodesAround(node: PageNode): PageNode[] {
  return withAncestors(node).flatMap((each) => [each, ...each.children]);
}

function isShort(text: string): boolean {
  return text !== "" && text.length <= LONGEST_TEXT;
}

/** What an element is in, from the inside out: rows and items by their texts, and all else by role or name. */
function scopesOf(state: PageState, node: PageNode, near?: TextCue): { items: Query[]; others: Query[] } {
  const { page } = state;
  const around = inOwnFrame(node);
  const items = around
    .filter((each) => ITEMS.includes(each.role!) || each.attributes["data-testid"])
    .flatMap((item) => {
      const all = roleOf(item)
        ? page.with("getByRole", item.role!)
        : page.with("getByTestId", item.attributes["data-testid"]!);
      return textsThatTell(item, node, near).flatMap((text) => [
        all.with("filter", { hasText: text }),
        all.with("filter", { has: page.with("getByText", text, { exact: true }) }),
      ]);
    });
  const others = around
    .filter((each) => !ITEMS.includes(each.role!) && (roleOf(each) ?? each.attributes["data-testid"]))
    .flatMap((each) => [
      ...namedQueries(state, each).filter(({ calls }) => calls[0]!.method !== "getByText"),
      ...(roleOf(each) ? [page.with("getByRole", each.role!)] : []),
    ]);
  return { items, others };
}

function inOwnFrame(node: PageNode): PageNode[] {
  const around = withAncestors(node.parent);
  return around.slice(
    0,
    around.findIndex(({ tag }) => tag === "body" || tag === "#document"),
  );
}

/** The texts of an item that may tell it from the rest: the tester's own, then those with no number in them. */
function textsThatTell(item: PageNode, node: PageNode, near?: TextCue): string[] {
  const own = textsIn(node);
  const texts = [...new Set(textsIn(item))].filter((text) => isShort(text) && !own.includes(text));
  const isSaid = (text: string): boolean => near !== undefined && isInText(text, near);
  const rankOf = (text: string): number => (isSaid(text) ? 0 : !/\p{L}/u.test(text) ? 3 : /\d/.test(text) ? 2 : 1);
  return texts.sort((a, b) => rankOf(a) - rankOf(b)).slice(0, MOST_TEXTS_TRIED);
}

/** A card with no role is the innermost element that has both its text and the control. */
function inCards(state: PageState, node: PageNode, own: Query, near?: TextCue): Query[] {
  const { page } = state;
  const hasText = (each: PageNode): boolean =>
    textsThatTell(each, node, near).some((text) => near === undefined || isInText(text, near));
  const card = inOwnFrame(node).find(hasText);
  if (!card) return [];
  const all = state.startFor(node).with("locator", card.tag);
  return textsThatTell(card, node, near).map((text) =>
    all
      .with("filter", { has: page.with("getByText", text, { exact: true }) })
      .with("filter", { has: own })
      .with("last")
      .inside(own),
  );
}

function attributeQueries({ page }: PageState, { attributes: { id = "", name = "" }, tag }: PageNode): Query[] {
  return [
    ...(HAND_WRITTEN.test(name) ? [page.with("locator", `${tag}[name="${name}"]`)] : []),
    ...(/^[a-z]+(-[a-z]+)+$/.test(tag) ? [page.with("locator", tag)] : []),
    ...(HAND_WRITTEN.test(id) ? [page.with("locator", `#${id}`)] : []),
  ];
}

async function nthOf(state: PageState, node: PageNode, queries: readonly Query[]): Promise<Query | undefined> {
  for (const { visible } of queries) {
    const count = await state.count(visible);
    for (let index = 0; index < count; index++) {
      const query = index === 0 ? visible.with("first") : visible.with("nth", index);
      if (await state.findsOnly(query, node)) return query;
    }
  }
  return undefined;
}
