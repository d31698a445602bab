import { abortable, clock, seconds, within } from "../base/clock.js";
import { messageOf } from "../base/errors.js";
import { Halt } from "../base/halt.js";
import { isWanted } from "../evidence/cues/kinds.js";
import { unmet } from "../evidence/explain.js";
import type { View } from "../evidence/view.js";
import type { Attempt } from "./attempt.js";
import type { Run } from "./run.js";

const CHECK_AGAIN_MS = 100;
/** One call of a check may overrun `settleMs` by this much. After that it is taken to be stuck. */
const CHECK_GRACE_MS = 10_000;

/** Watches for `holdMs`. Gives the last view, and a halt if a cue that held in `passed` stopped holding. */
export async function hold(run: Run, { step }: Attempt, passed: View): Promise<{ view: View; halt?: Halt }> {
  const held = step.cues.filter((cue) => passed.meets(cue));
  const view = await run.session.wait({
    cues: step.cues,
    ms: step.holdMs,
    after: passed,
    // Text can go for one frame of a repaint, but no repaint shows an error that is not there.
    until: (each) => held.some((cue) => !each.meets(cue)),
    atOnce: (each) => held.some((cue) => !isWanted(cue) && each.sees(cue)),
  });
  const broken = unmet(held, view);
  return { view, halt: broken.length > 0 ? didNotHold(step.holdMs, broken.join(" ")) : undefined };
}

export function didNotHold(holdMs: number, cause: string): Halt {
  return new Halt("postcondition", `It was done, but did not stay so for ${seconds(holdMs)}. ${cause}`);
}

/** Asks the step's check until it is true or `settleMs` is up. Gives a halt if it never was. */
export async function check(run: Run, { step, at }: Attempt): Promise<Halt | undefined> {
  const { signal } = run.session;
  const deadline = clock.now() + step.settleMs;
  const stuck = (): Halt =>
    new Halt("timeout", `The check did not return in ${seconds(step.settleMs + CHECK_GRACE_MS)}.`);
  for (;;) {
    const isLast = clock.now() >= deadline;
    const asked = run.check!(at.step, run.ctx).catch((error: unknown) => {
      return error instanceof Halt ? error : `failed: ${messageOf(error)}`;
    });
    const answer = await within(step.settleMs + CHECK_GRACE_MS, abortable(asked, signal), stuck);
    if (answer === true) return undefined;
    if (answer instanceof Halt) return answer;
    if (isLast)
      return new Halt("check", `The screen was right, but after ${seconds(step.settleMs)} the check still ${answer}`);
    await clock.sleep(CHECK_AGAIN_MS, signal);
  }
}
