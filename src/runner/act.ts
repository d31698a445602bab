import type { Action } from "../dsl/actions.js";
import type { Attempt } from "./attempt.js";
import type { Run } from "./run.js";
import type { Row } from "./table.js";

type Performers = {
  [Type in Action["type"]]: (action: Extract<Action, { type: Type }>, run: Run, attempt: Attempt) => Promise<void>;
};

const PERFORM: Performers = {
  async press({ keys }, { desktop, signal }) {
    for (const chord of keys) await desktop.press(chord, signal);
  },
  typeText: ({ text }, { desktop, secrets, signal }) => desktop.type(secrets.expand(text), signal),
  click: ({ target }, { desktop, signal }) => desktop.click(target, signal),
  wait: ({ ms }, { clock, signal }) => clock.sleep(ms, signal),
  focus: ({ window }, { desktop, signal }, { step }) => desktop.focus(window, step.settleMs, signal),
};

/** Carries a candidate out. The log gets its `act` even if it is cut short, since some of it may have landed. */
export async function act(run: Run, attempt: Attempt, { id, actions }: Row): Promise<void> {
  const { desktop, clock, signal } = run;
  const start = clock.now();
  try {
    if (actions.length === 0) return;
    await desktop.focusApp(signal);
    for (const action of actions) {
      signal.throwIfAborted();
      await PERFORM[action.type](action as never, run, attempt);
    }
    await desktop.park();
  } finally {
    run.log.write({ event: "act", ...attempt.at, id, actions: [...actions], ms: Math.round(clock.now() - start) });
  }
}
