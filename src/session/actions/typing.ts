import { clock } from "../../base/clock.js";
import { isSelecting } from "../../dsl/parts.js";
import { isSameObservation } from "../../evidence/observation.js";
import type { TaggedTarget } from "../../evidence/targets/kinds.js";
import type { View } from "../../evidence/view.js";
import { namesIn } from "../../secrets/template.js";
import { confirmFilled } from "../filled.js";
import type { Stage } from "../stage.js";
import { read } from "../watch.js";
import { isField } from "./click.js";
import type { Acting } from "./kind.js";

/** Three frames at 60 Hz, and the longest that a caret or spinner may stretch that to. */
const DRAWN_MS = 50;
const DRAW_LIMIT_MS = 300;
const LONGEST_DESCRIBED = 40;

/** GTK 4 drops keys meant for a field that a shortcut has opened, until it has drawn that field. The time since `seen` counts. */
export async function letItDraw({ screen, input, signal }: Stage, seen?: View): Promise<void> {
  await input.catchUp(signal);
  const deadline = clock.now() + DRAW_LIMIT_MS;
  let last = await screen.observe();
  let shownAt = seen && isSameObservation(last, seen.observation) ? seen.at : clock.now();
  while (clock.now() < deadline) {
    const next = await screen.next(last, Math.max(0, shownAt + DRAWN_MS - clock.now()), signal);
    if (isSameObservation(next, last)) return;
    last = next;
    shownAt = clock.now();
  }
}

/** A field that shows a secret may be gone at the next key. No step would read it, but the recording would have it. */
export async function lookForEcho(stage: Stage, typed: string): Promise<void> {
  if (!stage.isRecorded || namesIn(typed).length === 0) return;
  await letItDraw(stage);
  await read(stage, await stage.screen.observe(), []);
}

/** The field, if the action under way is the last of the three that `fill` gives. */
export function fieldBeingFilled({ sent: { actions } }: Acting): TaggedTarget | undefined {
  const click = actions.at(-3);
  if (click?.type !== "click" || !isSelecting(actions.at(-2))) return undefined;
  return isField(click.target) && !click.target.offset ? click.target : undefined;
}

export async function confirmIfFilling(acting: Acting, text: string): Promise<void> {
  const field = fieldBeingFilled(acting);
  if (!field) return;
  const { box, view } = acting.aimed!;
  const warnings = await confirmFilled(acting.stage, { field, box: box!, before: view!, text }, acting.waitMs);
  acting.sent.warnings.push(...warnings);
  acting.readBack = acting.stage.lastView;
}

export function describeText(text: string): string {
  const letters = [...text.replaceAll(/\s+/g, " ").trim()];
  return `"${letters.slice(0, LONGEST_DESCRIBED).join("")}${letters.length > LONGEST_DESCRIBED ? "…" : ""}"`;
}
