import { isSelecting } from "../dsl/parts.js";
import { noteSent, type Acting, type Sent, type TaggedAction } from "./actions/kind.js";
import { actionKindOf } from "./actions/kinds.js";
import { letItDraw } from "./actions/typing.js";
import type { Stage } from "./stage.js";

export function nothingSent(): Sent {
  return { actions: [], points: [], warnings: [] };
}

/** Carries actions out, with the app focused first and the pointer parked afterwards. */
export async function perform(
  stage: Stage,
  actions: readonly TaggedAction[],
  waitMs: number,
  sent: Sent,
): Promise<void> {
  const { input, app, signal } = stage;
  if (actions.length === 0) return;
  if (actions[0]!.type !== "restart" && !app.hasExited) await input.focusApp(signal);
  const acting: Acting = { stage, waitMs, sent, later: [] };
  stage.aimedAt = undefined;
  stage.extras.noteAction();
  for (const [index, action] of actions.entries()) {
    const kind = actionKindOf(action);
    signal.throwIfAborted();
    if (index > 0 && kind.isKeyed && !isSelecting(actions[index - 1])) await letItDraw(stage, acting.readBack);
    for (const each of stage.listeners) await each.beforeAction?.(action);
    sent.actions.push(action);
    acting.later = actions.slice(index + 1);
    await kind.perform(action, acting);
    const { calm } = stage;
    noteSent(stage);
    if (kind.isWatched) stage.calm = calm;
  }
  if (actions.at(-1)!.type !== "hover") await input.park();
}
