import { contains, middle, type Box } from "../../base/boxes.js";
import { without } from "../../base/text.js";
import type { Direction } from "../../dsl/actions.js";
import type { Point } from "../../dsl/targets.js";
import { changedShare } from "../../evidence/pixels.js";
import type { View } from "../../evidence/view.js";
import { watch, type Watch } from "../watch.js";
import { noteInput, type Acting } from "./kind.js";

/** Twice the turn that kept this share of the lines in view skips none. */
const MOSTLY = 0.6;
const MOST_NOTCHES = 32;
/** A list that loads more for ever has no end to stop at. */
export const MOST_TURNS = 300;
/** A scrollbar that fades, or a spinner, changes less of the screen than this. Content that moves changes more. */
const AT_END_SHARE = 0.002;

interface Wheel {
  point: Point;
  direction: Direction;
  by: number;
}

export interface Search extends Wheel, Pick<Watch, "cues" | "needs"> {
  isThere: (view: View) => boolean;
  /** How long a turn is given to move anything. */
  patienceMs: number;
  /** The list's box. With it, a turn that leaves most of the list's lines in view is followed by a longer one. */
  within?: Box;
}

export interface Scrolled {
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

export async function turn(acting: Acting, { point, direction, by }: Wheel): Promise<void> {
  const { stage } = acting;
  noteInput(acting, point);
  await stage.input.scroll(point, direction, by, stage.signal);
  stage.extras.forgetTree();
}
