import { textsIn, type PageNode } from "../../desktop/page.js";
import type { TextCue } from "../../dsl/text.js";
import { findCue, isInText } from "../../evidence/text/match.js";
import { patternsOf, sequenceOf, unwantedPattern } from "../patterns.js";
import { NotCarried, type Query } from "../query.js";
import { ITEMS } from "../trace/locators.js";
import { claim, type Claim, type Claiming } from "./claim.js";
import { fieldAt, textNodeAt, textQueries, textShows, type Worded } from "./text.js";

type Seen = Pick<Claiming, "state" | "view" | "within">;

/** Each place where the screen has a text. */
function placesOf({ view }: Seen, text: TextCue): Claiming["places"] {
  return [...findCue(view.reading.lines, text)].map(({ box }) => box);
}

/** The best way to find one text of a row. */
async function cellQuery(seen: Seen, cell: Worded): Promise<Query> {
  const { state } = seen;
  const node = textNodeAt(state, placesOf(seen, cell.text)[0]);
  const queries = textQueries(state, cell, node);
  for (const query of queries) if ((await state.count(state.startFor(node).inside(query))) > 0) return query;
  return queries.at(cell.exact ? -1 : -2)!;
}

/** The locator for the rows or items that have these texts, if the page has such things. `row` is one of them. */
export async function rowQuery(
  cells: readonly Worded[],
  seen: Seen,
  row?: PageNode,
  isInOrder = true,
): Promise<Query | undefined> {
  const { state, within } = seen;
  const items = state.nodes.filter((node) => node.box && isItem(node));
  const hasSome = (node: PageNode): boolean => cells.some(({ text }) => isInText(textsIn(node).join(" "), text));
  const like = row ?? items.findLast(hasSome) ?? items.find(({ role }) => role === "row") ?? items[0];
  if (!like) return undefined;
  const start = within ?? state.startFor(like);
  if (like.role === "row" && isInOrder)
    return start.with("getByRole", "row", { name: sequenceOf(cells.map(({ text }) => text)) });
  let query = ITEMS.includes(like.role!)
    ? start.with("getByRole", like.role!)
    : start.with("getByTestId", like.attributes["data-testid"]!);
  for (const cell of cells) query = query.with("filter", { has: await cellQuery(seen, cell) });
  return query;
}

function isItem({ role, attributes }: PageNode): boolean {
  return ITEMS.includes(role!) || attributes["data-testid"] !== undefined;
}

/** The row or item at the cue's place, if it is not much more than those texts' own line or two. */
function rowAt({ state, places: [place] }: Claiming, cells: readonly Worded[]): PageNode | undefined {
  const hasAll = (node: PageNode): boolean =>
    node.role === "row" || cells.every(({ text }) => isInText(textsIn(node).join(" "), text));
  const isLow = ({ role, box }: PageNode): boolean => ITEMS.includes(role!) || box!.height < 8 * place!.height;
  return place && state.at(place).find((node) => isItem(node) && isLow(node) && hasAll(node));
}

/** `isInOrder` is false for a text that is only `near` another, which is then the last of the `cells`. */
export async function rowShows(
  cells: readonly Worded[],
  claiming: Claiming,
  count?: number,
  isInOrder = true,
): Promise<Claim[]> {
  const { state } = claiming;
  const row = rowAt(claiming, cells);
  const start = claiming.within ?? state.startFor(textNodeAt(state, claiming.places[0]));
  const texts = cells.map(({ text }) => text);
  // With no row around them, they may be all of one element, as in "Total: 5".
  const inOne = start.with("getByText", sequenceOf(isInOrder ? texts : texts.toReversed(), "[\\s:]*"));
  for (const query of [row && (await rowQuery(cells, claiming, row, isInOrder)), inOne]) {
    const found = query ? await state.count(query.visible) : 0;
    if (count && found === count) return [claim(query!.visible, "toHaveCount", count)];
    if (!count && found > 0)
      return [claim((await state.firstUnique([query!])) ?? query!.visible.with("first"), "toBeVisible")];
  }
  if (!isInOrder && fieldAt(state, claiming.places[0])) return [await textShows(cells[0]!, claiming)];
  claiming.leaveOut("no row or item of the page has them all, so the spec asserts only that each shows");
  return eachShows(cells, claiming);
}

async function eachShows(cells: readonly Worded[], claiming: Claiming): Promise<Claim[]> {
  const claims: Claim[] = [];
  for (const cell of cells) claims.push(await textShows(cell, { ...claiming, places: placesOf(claiming, cell.text) }));
  return claims;
}

export async function unwantedRow(cells: readonly Worded[], seen: Seen, isInOrder = true): Promise<Query> {
  const query = await rowQuery(cells, seen, undefined, isInOrder);
  if (query) return query;
  throw new NotCarried("the page has no rows or items to look in");
}

export async function isInOrder(texts: readonly TextCue[], claiming: Claiming): Promise<Claim[]> {
  const { state, places, within } = claiming;
  const start = within ?? state.startFor(textNodeAt(state, places[0]));
  const patterns = texts.map((text) => patternsOf(text)[0]!);
  const any = sequenceOf(texts, "|");
  const item = places[0] && state.at(places[0]).find(({ role }) => ITEMS.includes(role!));
  const scopes = [start, ...(item ? [start.with("getByRole", item.role!)] : [])];
  for (const { visible } of scopes.map((scope) => scope.with("getByText", any))) {
    const found = await visible.on(state.tab.page).allTextContents();
    if (found.length === texts.length && found.every((text, at) => unwantedPattern(texts[at]!).test(text)))
      return [
        claim(
          visible,
          "toHaveText",
          found.every((text, at) => patterns[at]!.test(text)) ? patterns : texts.map(unwantedPattern),
        ),
      ];
  }
  claiming.leaveOut(
    "the page's source has them in another order, or more than once, so the spec asserts only that each shows",
  );
  return eachShows(
    texts.map((text) => ({ text })),
    claiming,
  );
}
