import type { TaggedCue } from "../evidence/cues/kinds.js";
import { neverHalt } from "../evidence/explain.js";
import type { View } from "../evidence/view.js";
import { moments } from "./moments.js";
import type { Stage } from "./stage.js";
import { repeatMsFor, viewOf } from "./viewing.js";

/** Watches for `never()` text whatever else is under way: an action, a judge's answer or a check. */
export class Lookout {
  readonly #alarm = new AbortController();
  /** Aborts with a `Halt` as soon as one shows. */
  readonly signal: AbortSignal = this.#alarm.signal;
  /** The view that it showed in. */
  shownIn?: View;
  #endWatch?: () => Promise<void>;

  /** Watches for these cues from now on, in place of those before. Throws if one of those has shown up to now. */
  async watchFor(stage: Stage, cues: readonly TaggedCue[]): Promise<void> {
    const endEarlier = this.#endWatch;
    // A copy, since a wait must prove for itself that the screen is still.
    this.#endWatch = cues.length > 0 ? this.#start({ ...stage }, cues) : undefined;
    await endEarlier?.();
    this.signal.throwIfAborted();
  }

  /** Stops watching, and reports nothing. */
  close(): void {
    void this.#endWatch?.();
  }

  #start(stage: Stage, cues: readonly TaggedCue[]): () => Promise<void> {
    const stop = new AbortController();
    const watching = (async () => {
      for await (const moment of moments(stage, Infinity, { stop: stop.signal, repeatMs: repeatMsFor(cues) })) {
        const view = await viewOf(stage, moment.observation, cues, { moment });
        const cue = cues.find((each) => view.sees(each));
        if (!cue) continue;
        this.shownIn ??= view;
        throw neverHalt(cue, view);
      }
    })().catch((error: unknown) => this.#alarm.abort(error));
    return () => {
      stop.abort(null);
      return watching;
    };
  }
}
