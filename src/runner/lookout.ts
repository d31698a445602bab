import type { NeverCue } from "../dsl/cues.js";
import { neverHalt } from "./explain.js";
import { moments } from "./moments.js";
import type { Stage } from "./run.js";
import { View } from "./view.js";

/** Watches for `never()` text whatever else is under way: an action, a judge's answer or a check. */
export class Lookout {
  readonly #alarm = new AbortController();
  /** Aborts with a `Halt` as soon as one shows. */
  readonly signal: AbortSignal = this.#alarm.signal;
  /** The view that it showed in. */
  sighting?: View;
  #endWatch?: () => Promise<void>;

  constructor(private readonly stage: () => Stage) {}

  /** Watches for these cues from now on, in place of those before. Throws if one of those has shown up to now. */
  async watchFor(cues: readonly NeverCue[]): Promise<void> {
    const endEarlier = this.#endWatch;
    this.#endWatch = cues.length > 0 ? this.#start(cues) : undefined;
    await endEarlier?.();
    this.signal.throwIfAborted();
  }

  /** Stops watching, and reports nothing. */
  close(): void {
    void this.#endWatch?.();
  }

  #start(cues: readonly NeverCue[]): () => Promise<void> {
    // A copy, since a wait must prove for itself that the screen is still.
    const stage = { ...this.stage() };
    let isOver = false;
    const watching = (async () => {
      for await (const moment of moments(stage, () => isOver)) {
        const view = await View.of(moment, cues, stage);
        const cue = cues.find((each) => view.sees(each));
        if (!cue) continue;
        this.sighting ??= view;
        throw neverHalt(cue, view);
      }
    })().catch((error: unknown) => this.#alarm.abort(error));
    return () => {
      isOver = true;
      return watching;
    };
  }
}
