import type { Action } from "../dsl/actions.js";
import type { Point, Target } from "../dsl/targets.js";
import { cutAfterSecrets, namesIn } from "../secrets/template.js";
import type { Attempt } from "./attempt.js";
import { locate } from "./locate.js";
import type { Run, Stage } from "./run.js";
import { scroll } from "./scroll.js";
import type { Row } from "./table.js";
import { read, waitUntilDrawn } from "./watch.js";

/** `waitMs` is the longest wait for a target or a window. */
type Performers = {
  [Type in Action["type"]]: (action: Extract<Action, { type: Type }>, run: Stage, waitMs: number) => Promise<void>;
};

const PERFORM: Performers = {
  async press({ keys }, run) {
    for (const [index, chord] of keys.entries()) {
      if (keys[index - 1]?.includes("+")) await letItDraw(run);
      await run.desktop.press(chord, run.signal);
    }
  },
  async typeText({ text }, run) {
    for (const part of run.recorder ? cutAfterSecrets(text).filter(Boolean) : [text]) {
      await run.desktop.type(run.secrets.expand(part), run.signal);
      await lookForEcho(run, part);
    }
  },
  async paste({ text }, run) {
    await run.desktop.paste(run.secrets.expand(text), run.signal);
    await lookForEcho(run, text);
  },
  click: async ({ target }, run, ms) => run.desktop.click(await aim(run, target, ms), "left", run.signal),
  doubleClick: async ({ target }, run, ms) => run.desktop.click(await aim(run, target, ms), "double", run.signal),
  rightClick: async ({ target }, run, ms) => run.desktop.click(await aim(run, target, ms), "right", run.signal),
  hover: async ({ target }, run, ms) => run.desktop.hover(await aim(run, target, ms), run.signal),
  drag: async ({ from, to }, run, ms) => run.desktop.drag(await aim(run, from, ms), await aim(run, to, ms), run.signal),
  scroll: (action, run, ms) => scroll(run, action, ms),
  wait: ({ ms }, { clock, signal }) => clock.sleep(ms, signal),
  focus: ({ window }, { desktop, signal }, ms) => desktop.focus(window, ms, signal),
  async restart(_, run) {
    await run.desktop.restart(run.signal);
    await waitUntilDrawn(run);
  },
};

async function aim(run: Stage, target: Target, waitMs: number): Promise<Point> {
  const point = await locate(run, target, waitMs);
  run.firstInput ??= run.clock.now();
  return point;
}

/** A field that shows a secret may be gone at the next key. No step would read it, but the recording would have it. */
async function lookForEcho(run: Stage, typed: string): Promise<void> {
  if (!run.recorder || namesIn(typed).length === 0) return;
  await letItDraw(run);
  await read(run, await run.desktop.capture(), []);
}

const KEYED: Action["type"][] = ["press", "typeText", "paste"];
/** Three frames at 60 Hz, and the longest that a caret or spinner may stretch that to. */
const DRAWN_MS = 50;
const DRAW_LIMIT_MS = 300;

/** GTK 4 drops keys meant for a field that a shortcut has opened, until it has drawn that field. */
async function letItDraw({ desktop, clock, signal }: Stage): Promise<void> {
  await desktop.catchUp(signal);
  const deadline = clock.now() + DRAW_LIMIT_MS;
  let [before, now] = [undefined as unknown, (await desktop.capture()).frame];
  while (now !== before && clock.now() < deadline) {
    await clock.sleep(DRAWN_MS, signal);
    [before, now] = [now, (await desktop.capture()).frame];
  }
}

/** Carries actions out, with the app focused first and the pointer parked afterwards. */
export async function perform(run: Stage, actions: readonly Action[], waitMs: number): Promise<void> {
  const { desktop, signal } = run;
  if (actions.length === 0) return;
  if (actions[0]!.type !== "restart" && !desktop.hasExited) await desktop.focusApp(signal);
  for (const [index, action] of actions.entries()) {
    signal.throwIfAborted();
    if (index > 0 && KEYED.includes(action.type)) await letItDraw(run);
    if (action.type !== "wait" && !("target" in action || "from" in action)) run.firstInput ??= run.clock.now();
    await PERFORM[action.type](action as never, run, waitMs);
    // The screen may be about to change, however long it has been still.
    run.stillFrame = undefined;
  }
  if (actions.at(-1)!.type !== "hover") await desktop.park();
}

/** Carries a pick out. The log gets its `act` even if it is cut short, since some of it may have landed. */
export async function act(run: Run, { step, at }: Attempt, { id, actions }: Row): Promise<void> {
  const start = run.clock.now();
  run.firstInput = undefined;
  try {
    await perform(run, actions, step.settleMs);
  } finally {
    const [ms, leadMs] = [run.clock.now(), run.firstInput ?? start].map((time) => Math.round(time - start));
    run.log.write({ event: "act", ...at, id, actions: [...actions], ms: ms!, leadMs });
  }
}
