import type { Action } from "../dsl/actions.js";
import { quoted } from "../dsl/parts.js";
import type { Point } from "../dsl/targets.js";
import { Halt } from "../halt.js";
import { middle } from "../screen/boxes.js";
import { changedShare } from "../screen/pixels.js";
import { locate } from "./locate.js";
import type { Stage } from "./run.js";
import type { View } from "./view.js";
import { watch } from "./watch.js";

const NOTCHES = 3;
/** A list that loads more for ever has no end to stop at. */
const MOST_TURNS = 300;
/** A scrollbar that fades, or a spinner, changes less of the screen than this. Content that moves changes more. */
const AT_END_SHARE = 0.002;

/** Turns the wheel, and with `until` keeps turning it until that text shows or the end is reached. */
export async function scroll(
  run: Stage,
  action: Extract<Action, { type: "scroll" }>,
  waitMs: number,
  onTurn: (point: Point) => void,
): Promise<void> {
  const { desktop, signal } = run;
  const { direction, at, by = NOTCHES, until: text } = action;
  const { frame, windows } = await desktop.capture();
  const point =
    at === undefined ? middle(windows.at(-1) ?? { ...frame, x: 0, y: 0 }) : (await locate(run, at, waitMs)).point;
  const turn = (): Promise<void> => {
    onTurn(point);
    return desktop.scroll(point, direction, by, signal);
  };
  if (text === undefined) return turn();

  const waitFor = (until: (view: View) => boolean): Promise<View> => watch(run, { cues: [text], ms: waitMs, until });
  let view = await waitFor(() => true);
  for (let turns = 0; !view.sees(text); turns++) {
    const before = view;
    const hasMoved = (each: View): boolean =>
      each.look.text !== before.look.text || changedShare(each.frame, before.frame) > AT_END_SHARE;
    await turn();
    view = await waitFor(hasMoved);
    if (!hasMoved(view)) {
      // More may have loaded during that wait, which only another turn would show.
      await turn();
      view = await waitFor(hasMoved);
    }
    if (view.sees(text) || (hasMoved(view) && turns < MOST_TURNS)) continue;
    const { closest } = view.states([text])[0]!;
    const how = hasMoved(view) ? `${MOST_TURNS} times` : "to the end";
    const hint = closest ? ` The closest text is "${closest}".` : "";
    throw new Halt("target-not-found", `${quoted(text)} did not show, after scrolling ${direction} ${how}.${hint}`);
  }
}
