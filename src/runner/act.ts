import { clock } from "../base/clock.js";
import type { View } from "../evidence/view.js";
import type { Sent } from "../session/actions/kind.js";
import { writtenAction } from "../session/actions/kinds.js";
import { nothingSent } from "../session/perform.js";
import type { Attempt } from "./attempt.js";
import type { Candidate } from "./journey.js";
import type { Run } from "./run.js";

/** Carries a pick out. The log gets its `act` even if it is cut short, since some of it may have landed. */
export async function act(run: Run, { step, at }: Attempt, { id, actions }: Candidate, before: View): Promise<Sent> {
  const start = clock.now();
  const sent = nothingSent();
  try {
    return await run.session.perform(actions, step.settleMs, sent);
  } finally {
    if (sent.firstAt !== undefined) run.beforeInput = before.concealed.lines;
    run.log?.write({
      event: "act",
      ...at,
      id,
      actions: actions.map(writtenAction),
      ms: Math.round(clock.now() - start),
      leadMs: Math.round((sent.firstAt ?? start) - start),
      points: sent.points,
    });
  }
}
