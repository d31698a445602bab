import type { Capture } from "../desktop/desktop.js";
import type { Cue } from "../dsl/cues.js";
import { moments } from "./moments.js";
import type { Stage } from "./run.js";
import { View } from "./view.js";

/** With a caret or spinner going, a test must hold this long to count as still. A 400 ms toast must fit. */
const STEADY_MS = 200;

export interface Watch {
  cues: readonly Cue[];
  ms: number;
  /** Ends the wait once it is true of a still screen. It is shown every view, in order. */
  until: (view: View) => boolean | Promise<boolean>;
  /** Ends the wait as soon as it is true. */
  atOnce?: (view: View) => boolean;
  /** A view that `until` accepts is the result even with a pop-up in it: the pop-up can wait, and a toast cannot. */
  isVerdict?: boolean;
}

/** Reads the screen as it is now, once any pop-up is out of the way. */
export async function look(run: Stage, cues: readonly Cue[]): Promise<View> {
  const view = await read(run, await run.desktop.capture(), cues);
  return run.popups.isShowing(view) ? watch(run, { cues, ms: STEADY_MS * 2, until: () => true }) : view;
}

/** Watches the screen for at most `ms`, and gives the view that ended the wait. The time starts again after each pop-up. */
export async function watch(run: Stage, wait: Watch): Promise<View> {
  for (;;) {
    let wanted = false;
    const view = await watchOnce(run, {
      ...wait,
      until: async (view) => (wanted = await wait.until(view)) || run.popups.isShowing(view),
    });
    const isEvidence = wait.isVerdict && wanted;
    if (!run.popups.isShowing(view) || isEvidence || wait.atOnce?.(view)) return view;
    await run.popups.dismiss(view);
  }
}

async function watchOnce(run: Stage, { cues, ms, until, atOnce }: Watch): Promise<View> {
  let view: View | undefined;
  let trueSince = Infinity;
  for await (const moment of moments(run, (gone) => gone >= ms)) {
    view = await read(run, moment, cues);
    const isTrue = await until(view);
    trueSince = isTrue ? Math.min(trueSince, moment.at) : Infinity;
    const steady = moment.at - Math.max(trueSince, moment.stirredAt) >= STEADY_MS;
    if (atOnce?.(view) || (isTrue && (moment.still || steady))) return view;
  }
  return view!;
}

/** Reads one capture, and deals with no pop-up. */
export async function read(run: Stage, capture: Capture, cues: readonly Cue[]): Promise<View> {
  const view = await View.of(capture, [...cues, ...run.popups.cues], run);
  run.signal.throwIfAborted();
  if (run.secrets.hasAny && view.concealed.boxes.length > 0) {
    run.secretShown = true;
    run.recorder?.discard();
  }
  // An app's window goes a moment before its exit is known, and a halt should show what it last showed.
  if (capture.windows.length > 0 || !run.latest.view) run.latest.view = view;
  return view;
}

/** An app that opens on a video or an animation is never still. */
const FIRST_STILL_LIMIT_MS = 3000;

/** A window that stays blank is left to the steps: it meets no cue, and their first action may be what fills it. */
export async function waitUntilDrawn(run: Stage): Promise<void> {
  await watch(run, {
    cues: [],
    ms: run.startMs ?? FIRST_STILL_LIMIT_MS,
    until: () => false,
    atOnce: (view) => view.drawn,
  });
  await watch(run, { cues: [], ms: FIRST_STILL_LIMIT_MS, until: () => true });
}
