import type { Action } from "../dsl/actions.js";
import { isSelecting, isText } from "../dsl/parts.js";
import type { FieldTarget, Point, Target } from "../dsl/targets.js";
import { cutAfterSecrets, namesIn } from "../secrets/template.js";
import type { Attempt } from "./attempt.js";
import { confirmFilled } from "./filled.js";
import { locate, type Located } from "./locate.js";
import type { Run, Stage } from "./run.js";
import { scroll } from "./scroll.js";
import { nothingSent, type Sent } from "./sent.js";
import type { Row } from "./table.js";
import { read, waitUntilDrawn } from "./watch.js";

/** Some actions under way. */
interface Acting {
  run: Stage;
  /** The longest wait for a target or a window. */
  waitMs: number;
  sent: Sent;
  /** The actions after this one. */
  later: readonly Action[];
  /** The last target that was found. */
  aimed?: Located;
}

type Performers = {
  [Type in Action["type"]]: (action: Extract<Action, { type: Type }>, acting: Acting) => Promise<void>;
};

const PERFORM: Performers = {
  async press({ keys }, acting) {
    const { run } = acting;
    for (const [index, chord] of keys.entries()) {
      if (keys[index - 1]?.includes("+")) await letItDraw(run);
      await run.desktop.press(chord, run.signal);
    }
    if (keys.join() === "BackSpace") await confirmIfFilling(acting, "");
  },
  async typeText({ text }, acting) {
    acting.sent.typedOn = await acting.run.desktop.capture();
    // What follows a Tab or an Enter may go elsewhere, and may take the field away.
    const [line] = fieldBeingFilled(acting) ? text.split(/[\n\t]/) : [text];
    await type(acting.run, line!);
    if (line!.trim() !== "") await confirmIfFilling(acting, line!);
    await type(acting.run, text.slice(line!.length));
  },
  async paste({ text }, { run, sent }) {
    sent.typedOn = await run.desktop.capture();
    await run.desktop.paste(run.secrets.expand(text), run.signal);
    await lookForEcho(run, text);
  },
  click: async ({ target }, acting) => acting.run.desktop.click(await aim(acting, target), "left", acting.run.signal),
  async doubleClick({ target }, acting) {
    await acting.run.desktop.click(await aim(acting, target), "double", acting.run.signal);
  },
  async rightClick({ target }, acting) {
    await acting.run.desktop.click(await aim(acting, target), "right", acting.run.signal);
  },
  hover: async ({ target }, acting) => acting.run.desktop.hover(await aim(acting, target), acting.run.signal),
  async drag({ from, to }, acting) {
    await acting.run.desktop.drag(await aim(acting, from), await aim(acting, to), acting.run.signal);
  },
  scroll: (action, acting) => scroll(acting.run, action, acting.waitMs, (point) => note(acting, point)),
  wait: ({ ms }, { run }) => run.clock.sleep(ms, run.signal),
  focus: ({ window }, { run, waitMs }) => run.desktop.focus(window, waitMs, run.signal),
  async restart(_, { run }) {
    await run.desktop.restart(run.signal);
    await waitUntilDrawn(run);
  },
};

async function aim(acting: Acting, target: Target): Promise<Point> {
  const [next] = acting.later;
  const opensMenu = next?.type === "click" && !isText(next.target) && "menuItem" in next.target;
  acting.aimed = await locate(acting.run, target, acting.waitMs, opensMenu);
  note(acting, acting.aimed.point);
  return acting.aimed.point;
}

function note({ run, sent }: Acting, point?: Point): void {
  sent.firstAt ??= run.clock.now();
  if (!point || sent.points.at(-1) === point) return;
  sent.points.push(point);
  run.aimedAt = point;
}

async function type(run: Stage, text: string): Promise<void> {
  for (const part of (run.recorder ? cutAfterSecrets(text) : [text]).filter(Boolean)) {
    await run.desktop.type(run.secrets.expand(part), run.signal);
    await lookForEcho(run, part);
  }
}

/** The field, if the action under way is the last of the three that `fill` gives. */
function fieldBeingFilled({ sent: { actions } }: Acting): FieldTarget | undefined {
  const click = actions.at(-3);
  if (click?.type !== "click" || isText(click.target) || !isSelecting(actions.at(-2))) return undefined;
  return "field" in click.target && !click.target.offset ? click.target : undefined;
}

async function confirmIfFilling(acting: Acting, text: string): Promise<void> {
  const field = fieldBeingFilled(acting);
  if (!field) return;
  const { box, view } = acting.aimed!;
  acting.sent.warnings.push(
    ...(await confirmFilled(acting.run, { field, box: box!, before: view!, text }, acting.waitMs)),
  );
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
export async function perform(
  run: Stage,
  actions: readonly Action[],
  waitMs: number,
  sent = nothingSent(),
): Promise<Sent> {
  const { desktop, signal } = run;
  if (actions.length === 0) return sent;
  if (actions[0]!.type !== "restart" && !desktop.hasExited) await desktop.focusApp(signal);
  const acting: Acting = { run, waitMs, sent, later: [] };
  run.aimedAt = undefined;
  for (const [index, action] of actions.entries()) {
    signal.throwIfAborted();
    if (index > 0 && KEYED.includes(action.type)) await letItDraw(run);
    sent.actions.push(action);
    acting.later = actions.slice(index + 1);
    if ([...KEYED, "focus", "restart"].includes(action.type)) note(acting);
    await PERFORM[action.type](action as never, acting);
    // The screen may be about to change, however long it has been still.
    run.stillFrame = undefined;
  }
  if (actions.at(-1)!.type !== "hover") await desktop.park();
  return sent;
}

/** Carries a pick out. The log gets its `act` even if it is cut short, since some of it may have landed. */
export async function act(run: Run, { step, at }: Attempt, { id, actions }: Row): Promise<Sent> {
  const start = run.clock.now();
  const sent = nothingSent();
  const before = run.latest.view;
  try {
    return await perform(run, actions, step.settleMs, sent);
  } finally {
    if (sent.firstAt !== undefined) run.beforeInput = before?.concealed.lines ?? [];
    const [ms, leadMs] = [run.clock.now(), sent.firstAt ?? start].map((time) => Math.round(time - start));
    run.log.write({ event: "act", ...at, id, actions: [...actions], ms: ms!, leadMs, points: sent.points });
  }
}
