import * as z from "zod";
import { areaOf, contains, isEmpty, middle } from "../../base/boxes.js";
import { Halt } from "../../base/halt.js";
import { quoted } from "../../dsl/parts.js";
import { pattern } from "../../dsl/schema-parts.js";
import type { Point } from "../../dsl/targets.js";
import { tagCue } from "../../evidence/cues/kinds.js";
import { TREE } from "../../evidence/needs.js";
import { targetSchema } from "../../evidence/targets/kinds.js";
import { LISTS } from "../../evidence/tree/find.js";
import type { View } from "../../evidence/view.js";
import { locate } from "../locate.js";
import type { Stage } from "../stage.js";
import { observe } from "../watch.js";
import type { Acting, ActionKind, ActionOf } from "./kind.js";
import { MOST_TURNS, scrollUntil, turn, type Scrolled, type Search } from "./wheel.js";

const NOTCHES = 3;
const MOST_PANES = 4;
/** What scrolls at all has moved by then, unless it is loading more. */
const STIRS_MS = 500;

export const scrollAction: ActionKind<ActionOf<"scroll">> = {
  shape: {
    direction: z.enum(["up", "down", "left", "right"]),
    at: targetSchema.optional(),
    by: z.int().min(1).max(1000).optional(),
    until: pattern.optional(),
  },
  perform: scroll,
  isSlight: () => true,
  describe: ({ direction }) => `scroll ${direction}`,
};

/** Turns the wheel, and with `until` keeps turning it until that text shows or the end is reached. */
async function scroll(action: ActionOf<"scroll">, acting: Acting): Promise<void> {
  const { stage, waitMs } = acting;
  const { direction, at, by = NOTCHES, until: text } = action;
  const { frame, windows } = await stage.screen.observe();
  const point =
    at === undefined ? middle(windows.at(-1) ?? { ...frame, x: 0, y: 0 }) : (await locate(stage, at, waitMs)).point;
  if (text === undefined) return turn(acting, { point, direction, by });

  const isInList = at?.kind === "widget" && LISTS.includes(at.role);
  const cue = tagCue(isInList ? { text, in: { role: at.role, name: at.name } } : text);
  const search = { point, direction, by, cues: [cue], isThere: (view: View) => view.sees(cue), patienceMs: waitMs };
  const { view, isFound, isAtEnd } = await (at === undefined ? scrollAnyPane : scrollUntil)(acting, search);
  if (isFound) return;
  const { closest } = view.stateOf(cue);
  const how = isAtEnd ? "to the end" : `${MOST_TURNS} times`;
  const hint = closest ? ` The closest text is "${closest}".` : "";
  throw new Halt("target-not-found", `${quoted(text)} did not show, after scrolling ${direction} ${how}.${hint}`);
}

/** The window's middle may not be over anything that scrolls, or not over the list that has the text. */
async function scrollAnyPane(acting: Acting, search: Search): Promise<Scrolled> {
  const { point, patienceMs } = search;
  let last = await scrollUntil(acting, { ...search, patienceMs: Math.min(patienceMs, STIRS_MS) });
  if (!last.isAtEnd) return last;
  const panes = await otherPanes(acting.stage, point);
  for (const each of last.hasScrolled ? [point, ...panes] : [...panes, point]) {
    last = await scrollUntil(acting, { ...search, point: each });
    if (last.isFound) break;
  }
  return last;
}

/** The middles of the top window's lists that a point is not in, the largest first. */
async function otherPanes(stage: Stage, point: Point): Promise<Point[]> {
  const { tree, windows } = (await observe(stage, [], TREE)).observation;
  const lists = tree!.widgets.filter(
    ({ role, inView }) => LISTS.includes(role) && !isEmpty(inView) && !contains(inView, point),
  );
  const points = lists.sort((a, b) => areaOf(b.inView) - areaOf(a.inView)).map(({ inView }) => middle(inView));
  return points.filter((each) => contains(windows.at(-1)!, each)).slice(0, MOST_PANES);
}
