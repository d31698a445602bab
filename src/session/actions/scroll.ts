import { z } from "zod";
import { areaOf, contains, isEmpty, middle, type Box } from "../../base/boxes.js";
import { Halt } from "../../base/halt.js";
import { without } from "../../base/text.js";
import type { Direction } from "../../dsl/actions.js";
import { quoted } from "../../dsl/parts.js";
import { pattern } from "../../dsl/schema-parts.js";
import type { Point } from "../../dsl/targets.js";
import { tagCue } from "../../evidence/cues/kinds.js";
import { TREE } from "../../evidence/needs.js";
import { changedShare } from "../../evidence/pixels.js";
import { targetSchema } from "../../evidence/targets/kinds.js";
import { LISTS } from "../../evidence/tree/find.js";
import type { View } from "../../evidence/view.js";
import { locate } from "../locate.js";
import type { Stage } from "../stage.js";
import { observe, watch, type Watch } from "../watch.js";
import { noteInput, type Acting, type ActionKind, type ActionOf } from "./kind.js";

const NOTCHES = 3;
const MOST_PANES = 4;
/** What scrolls at all has moved by then, unless it is loading more. */
const STIRS_MS = 500;
/** Twice the turn that kept this share of the lines in view skips none. */
const MOSTLY = 0.6;
const MOST_NOTCHES = 32;
/** A list that loads more for ever has no end to stop at. */
const MOST_TURNS = 300;
/** A scrollbar that fades, or a spinner, changes less of the screen than this. Content that moves changes more. */
const AT_END_SHARE = 0.002;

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

  const cue = tagCue(at?.kind === "widget" ? { text, in: { role: at.role, name: at.name } } : text);
  const search = { direction, by, cues: [cue], isThere: (view: View) => view.sees(cue), patienceMs: waitMs };
  // The window's middle may not be over anything that scrolls.
  const first =
    at === undefined && (await scrollUntil(acting, { ...search, point, patienceMs: Math.min(waitMs, STIRS_MS) }));
  if (first && first.isFound) return;
  const panes = first && first.isAtEnd ? await otherPanes(stage, point) : [];
  const points = first && first.hasScrolled ? [point, ...panes] : [...panes, point];
  let last = first;
  for (const each of first && !first.isAtEnd ? [] : points) {
    last = await scrollUntil(acting, { ...search, point: each });
    if (last.isFound) return;
  }
  const { view, isAtEnd } = last as Scrolled;
  const { closest } = view.stateOf(cue);
  const how = isAtEnd ? "to the end" : `${MOST_TURNS} times`;
  const hint = closest ? ` The closest text is "${closest}".` : "";
  throw new Halt("target-not-found", `${quoted(text)} did not show, after scrolling ${direction} ${how}.${hint}`);
}

interface Wheel {
  point: Point;
  direction: Direction;
  by: number;
}

interface Search extends Wheel, Pick<Watch, "cues" | "needs"> {
  isThere: (view: View) => boolean;
  /** How long a turn is given to move anything. */
  patienceMs: number;
  /** The list's box. With it, a turn that leaves most of the list's lines in view is followed by a longer one. */
  within?: Box;
}

interface Scrolled {
  view: View;
  isFound: boolean;
  isAtEnd: boolean;
  /** Some turn has moved something. */
  hasScrolled: boolean;
}

export async function scrollUntil(
  acting: Acting,
  { cues, needs, isThere, patienceMs, within, ...wheel }: Search,
): Promise<Scrolled> {
  const waitFor = (until: (view: View) => boolean): Promise<View> =>
    watch(acting.stage, { cues, needs, ms: patienceMs, until });
  let view = await waitFor(() => true);
  for (let turns = 0; !isThere(view); turns++) {
    const before = view;
    const hasMoved = (each: View): boolean =>
      each.reading.text !== before.reading.text || changedShare(each.frame, before.frame) > AT_END_SHARE;
    await turn(acting, wheel);
    view = await waitFor(hasMoved);
    if (!hasMoved(view)) {
      // More may have loaded during that wait, which only another turn would show.
      await turn(acting, wheel);
      view = await waitFor(hasMoved);
    }
    if (within && hasMoved(view) && keptShare(before, view, within) > MOSTLY)
      wheel.by = Math.min(2 * wheel.by, MOST_NOTCHES);
    if (!isThere(view) && (!hasMoved(view) || turns >= MOST_TURNS))
      return { view, isFound: false, isAtEnd: !hasMoved(view), hasScrolled: turns > 0 };
  }
  return { view, isFound: true, isAtEnd: false, hasScrolled: true };
}

function keptShare(before: View, after: View, list: Box): number {
  const [then, now] = [before, after].map(({ reading }) =>
    reading.lines.flatMap(({ box, text }) => (contains(list, middle(box)) ? [text] : [])),
  );
  return 1 - without(then!, now!).length / then!.length;
}

async function turn(acting: Acting, { point, direction, by }: Wheel): Promise<void> {
  const { stage } = acting;
  noteInput(acting, point);
  await stage.input.scroll(point, direction, by, stage.signal);
  stage.extras.forgetTree();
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
