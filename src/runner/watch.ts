import type { Capture } from "../desktop/desktop.js";
import type { Cue } from "../dsl/cues.js";
import { moments } from "./moments.js";
import type { Run } from "./run.js";
import { View, queryOf } from "./view.js";

/** With a caret or spinner going, a test must hold this long to count as still. A 400 ms toast must fit. */
const STEADY_MS = 200;

export interface Watch {
  cues: readonly Cue[];
  ms: number;
  /** Ends the wait once it is true of a still screen. It is shown every view, in order. */
  until: (view: View) => boolean;
  /** Ends the wait as soon as it is true. */
  atOnce?: (view: View) => boolean;
}

export interface Watched {
  /** The view that ended the wait. */
  view: View;
  /** For a wait that ran out: the last view of which `until` was true for a while, on a screen that kept moving. */
  glimpse?: View;
}

/** Reads the screen as it is now. */
export async function look(run: Run, cues: readonly Cue[]): Promise<View> {
  return read(run, await run.desktop.capture(), cues);
}

/** Watches the screen for at most `ms`. */
export async function watch(run: Run, { cues, ms, until, atOnce }: Watch): Promise<Watched> {
  let view: View | undefined;
  let glimpse: View | undefined;
  let trueSince = Infinity;
  for await (const moment of moments(run, ms)) {
    view = await read(run, moment, cues);
    const isTrue = until(view);
    trueSince = isTrue ? Math.min(trueSince, moment.at) : Infinity;
    const steady = moment.at - Math.max(trueSince, moment.stirredAt) >= STEADY_MS;
    if (atOnce?.(view) || (isTrue && (moment.still || steady))) return { view };
    if (moment.at - trueSince >= STEADY_MS / 2) glimpse = view;
  }
  return { view: view!, glimpse };
}

async function read(run: Run, capture: Capture, cues: readonly Cue[]): Promise<View> {
  const found = await run.reader.look(capture.frame, cues.map(queryOf), run.signal);
  run.signal.throwIfAborted();
  const view = new View(capture, found, cues, run.secrets);
  // An app's window goes a moment before its exit is known, and a halt should show what it last showed.
  if (capture.windows.length > 0 || !run.latest.view) run.latest.view = view;
  return view;
}
