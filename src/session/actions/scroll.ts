import { z } from "zod";
import { middle } from "../../base/boxes.js";
import { Halt } from "../../base/halt.js";
import { quoted } from "../../dsl/parts.js";
import { pattern } from "../../dsl/schema-parts.js";
import { tagCue } from "../../evidence/cues/kinds.js";
import { changedShare } from "../../evidence/pixels.js";
import { targetSchema } from "../../evidence/targets/kinds.js";
import type { View } from "../../evidence/view.js";
import { locate } from "../locate.js";
import { watch } from "../watch.js";
import { noteInput, type Acting, type ActionKind, type ActionOf } from "./kind.js";

const NOTCHES = 3;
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
  const turn = (): Promise<void> => {
    noteInput(acting, point);
    return stage.input.scroll(point, direction, by, stage.signal);
  };
  if (text === undefined) return turn();

  const cue = tagCue(text);
  const waitFor = (until: (view: View) => boolean): Promise<View> => watch(stage, { cues: [cue], ms: waitMs, until });
  let view = await waitFor(() => true);
  for (let turns = 0; !view.sees(cue); turns++) {
    const before = view;
    const hasMoved = (each: View): boolean =>
      each.reading.text !== before.reading.text || changedShare(each.frame, before.frame) > AT_END_SHARE;
    await turn();
    view = await waitFor(hasMoved);
    if (!hasMoved(view)) {
      // More may have loaded during that wait, which only another turn would show.
      await turn();
      view = await waitFor(hasMoved);
    }
    if (view.sees(cue) || (hasMoved(view) && turns < MOST_TURNS)) continue;
    const { closest } = view.stateOf(cue);
    const how = hasMoved(view) ? `${MOST_TURNS} times` : "to the end";
    const hint = closest ? ` The closest text is "${closest}".` : "";
    throw new Halt("target-not-found", `${quoted(text)} did not show, after scrolling ${direction} ${how}.${hint}`);
  }
}
