import { clock } from "../base/clock.js";
import type { Stage } from "./stage.js";

/** No transition stirs the screen for this long. */
const VIDEO_MS = 1500;
/** A video has ended once it has stirred nothing for this long. */
const ENDED_MS = 500;

/** Tells a video or an endless animation from a transition, over one wait, and keeps `stage.hasVideo` for the next. */
export class VideoWatch {
  /** One was playing before this wait, and still is. One that starts during a wait may be the action's doing. */
  wasPlaying: boolean;
  #stirredAt = clock.now();
  #stirringSince?: number;

  constructor(private readonly stage: Pick<Stage, "hasVideo">) {
    this.wasPlaying = stage.hasVideo ?? false;
  }

  /** For each observation. `isStir`: much of the screen has changed since the last. */
  note(at: number, isStir: boolean, isStill: boolean): void {
    if (isStir) {
      this.#stirredAt = at;
      this.#stirringSince ??= at;
      this.stage.hasVideo ||= at - this.#stirringSince >= VIDEO_MS;
    } else if (isStill || at - this.#stirredAt >= ENDED_MS) {
      this.#stirringSince = undefined;
      this.wasPlaying = false;
      this.stage.hasVideo = false;
    }
  }
}
