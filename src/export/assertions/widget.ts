import { areaOf, sharedArea, type Box } from "../../base/boxes.js";
import { spaced, textsIn, type PageNode } from "../../desktop/page.js";
import type { WidgetCue } from "../../dsl/cues.js";
import type { Role, WidgetName } from "../../dsl/widgets.js";
import { hasRole, isName, widgetsNamed } from "../../evidence/tree/find.js";
import type { Widget } from "../../evidence/tree/tree.js";
import { exactPattern } from "../patterns.js";
import { NotCarried, type Options, type Query } from "../query.js";
import { ITEMS, locatorOf, roleOf } from "../trace/locators.js";
import { sourceTextOf, type PageState } from "../trace/page-state.js";
import { claim, none, type Claim, type Claiming } from "./claim.js";
import { isAbsent } from "./text.js";

/** Playwright does not name these by their text. */
const MESSAGES = ["alert", "status"];
const STANDS_FOR: Partial<Record<Role, string>> = { field: "textbox", window: "dialog" };

type Seen = Pick<Claiming, "state" | "view" | "within">;

/** The element of a widget that has this role and name, in this place if one is given. */
export function nodeOf(named: WidgetName, { state, view }: Seen, place?: Box): PageNode | undefined {
  const { tree } = view.observation;
  const box = place ?? (tree && widgetsNamed(tree, named)[0]?.inView);
  if (!box) return undefined;
  const fitOf = (node?: PageNode): number =>
    node?.inView ? sharedArea(node.inView, box) / Math.max(areaOf(node.inView), areaOf(box), 1) : 0;
  const isMeant = (node: PageNode): boolean =>
    hasRole({ role: node.role } as Widget, named.role) || (named.role === "group" && roleOf(node) !== undefined);
  const fits = (node: PageNode): boolean =>
    Math.max(fitOf(node), node.labelId ? fitOf(state.nodes.find(({ id }) => id === node.labelId)) : 0) > 0.8;
  return state.nodes.findLast((node) => isMeant(node) && fits(node));
}

/** The locator for all widgets with a role and name. `node` is one of them, if any shows. */
export async function widgetQuery(
  named: WidgetName,
  seen: Seen,
  node?: PageNode,
  states: Options = {},
): Promise<Query> {
  const { state, within } = seen;
  const { name } = named;
  const start = within ?? state.startFor(node);
  if (named.role === "text") return start.with("getByText", name === undefined ? /\S/ : exactPattern(name));
  const peer = node ?? state.nodes.find(({ role, box }) => box && hasRole({ role } as Widget, named.role));
  const role = peer?.role ?? STANDS_FOR[named.role] ?? named.role;
  if (name === undefined) return start.with("getByRole", role, states);

  const pattern = typeof name === "string" ? exactPattern(name) : name;
  const texts = new Set(node ? [sourceTextOf(node), spaced(node.name), ...textsIn(node)] : []);
  const own = typeof name === "string" ? [...texts].filter((text) => isName(text, name)) : [];
  const having = (more: Options, has: Query): Query => start.with("getByRole", role, more).with("filter", { has });
  const waysWith = (more: Options): Query[] => [
    ...own.map((each) => start.with("getByRole", role, { name: each, exact: true, ...more })),
    ...own.map((each) => having(more, state.page.with("getByText", each, { exact: true }))),
    start.with("getByRole", role, { name: pattern, ...more }),
    start.with("getByRole", role, more).with("filter", { hasText: pattern }),
    having(more, state.page.with("getByText", pattern)),
  ];
  if (!node) return waysWith(states).at(ITEMS.includes(role) ? -1 : MESSAGES.includes(role) ? -2 : 0)!;
  for (const [at, query] of waysWith({}).entries()) {
    if ((await state.count(query)) > 0) return waysWith(states)[at]!;
  }
  // Its name is only the text beside it.
  const beside = await locatorOf(state, node, { near: name });
  return isAnySet(states) ? beside.with("and", state.page.with("getByRole", role, states)) : beside;
}

function isAnySet(values: Options): boolean {
  return Object.values(values).some((each) => each !== undefined);
}

function statesOf({ role, checked, enabled, selected, expanded }: WidgetCue): Options {
  const disabled = enabled === undefined ? undefined : !enabled;
  return { [role === "button" ? "pressed" : "checked"]: checked, disabled, selected, expanded };
}

export async function widgetShows(cue: WidgetCue, claiming: Claiming): Promise<Claim[]> {
  const { state, places } = claiming;
  const node = nodeOf(cue, claiming, places[0]);
  if (cue.count) {
    const query = (await widgetQuery(cue, claiming, node, statesOf(cue))).visible;
    if (cue.value !== undefined || cue.focused !== undefined || (await state.count(query)) !== cue.count)
      throw new NotCarried("Playwright counts another number of those widgets than the screen shows");
    return [claim(query, "toHaveCount", cue.count)];
  }
  const all = await widgetQuery(cue, claiming, node);
  if (!isAnySet({ ...statesOf(cue), value: cue.value, focused: cue.focused }))
    return [claim((await state.firstUnique([all])) ?? all.visible.with("first"), "toBeVisible")];
  const query = (await state.firstUnique([all])) ?? (node ? await locatorOf(state, node, { name: cue.name }) : all);
  return stateClaims(cue, query, state, node);
}

function stateClaims(cue: WidgetCue, query: Query, { page }: PageState, node?: PageNode): Claim[] {
  const { checked, enabled, focused, selected, expanded, value } = cue;
  const either = (isOn: boolean | undefined, matcher: string, opposite = `not.${matcher}`): Claim[] =>
    isOn === undefined ? [] : [claim(query, isOn ? matcher : opposite)];
  const isButton = (node?.role ?? cue.role) === "button";
  const asRole = (states: Options): Claim =>
    claim(query.with("and", page.with("getByRole", node?.role ?? cue.role, states)), "toBeVisible");
  const aria = (name: string, isOn: boolean | undefined): Claim[] => {
    if (isOn === undefined) return [];
    if (node?.tag === "summary")
      return [claim(page.with("locator", "details", { has: query }), "toHaveJSProperty", "open", isOn)];
    if (node && node.attributes[`aria-${name}`] === undefined && isOn) return [asRole({ [name]: true })];
    return [claim(query, isOn ? "toHaveAttribute" : "not.toHaveAttribute", `aria-${name}`, "true")];
  };
  return [
    ...(isButton ? aria("pressed", checked) : either(checked, "toBeChecked")),
    ...either(enabled, "toBeEnabled", "toBeDisabled"),
    ...either(focused, "toBeFocused"),
    ...aria("selected", selected),
    ...aria("expanded", expanded),
    ...(value === undefined ? [] : [valueClaim(query, value, node)]),
  ];
}

function valueClaim(query: Query, value: string | number | RegExp, node?: PageNode): Claim {
  const text = typeof value === "number" ? (node?.value ?? String(value)) : value;
  if (node?.tag === "select") return claim(query.with("locator", "option:checked"), "toHaveText", text);
  if (node?.tag === "progress" || node?.tag === "meter")
    return claim(query, "toHaveJSProperty", "value", Number(node.value));
  if (!node || node.tag === "input" || node.tag === "textarea") return claim(query, "toHaveValue", text);
  const key = typeof value !== "number" && node.attributes["aria-valuetext"] ? "aria-valuetext" : "aria-valuenow";
  return node.attributes[key] === undefined
    ? claim(query, "toHaveText", text)
    : claim(query, "toHaveAttribute", key, text);
}

/** The locator that finds an unwanted widget while it is there. */
export async function unwantedWidget(cue: WidgetCue, seen: Seen): Promise<Query> {
  if (cue.value !== undefined || cue.focused !== undefined)
    throw new NotCarried("Playwright cannot look for a widget by its value or its focus");
  return widgetQuery(cue, seen, nodeOf(cue, seen), statesOf(cue));
}

export async function widgetIsAbsent(cue: WidgetCue, claiming: Claiming): Promise<Claim> {
  const { state, earlier } = claiming;
  const node = nodeOf(cue, claiming);
  const [only, ...others] =
    node && (cue.value !== undefined || cue.focused !== undefined) ? await widgetShows(cue, claiming) : [];
  if (only && others.length === 0)
    return { ...only, matcher: only.matcher.startsWith("not.") ? only.matcher.slice(4) : `not.${only.matcher}` };
  return earlier && (await state.count(earlier)) === 0
    ? none(earlier)
    : isAbsent(state, await unwantedWidget(cue, claiming));
}
