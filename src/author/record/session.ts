import { clock } from "../../clock.js";
import type { Capture } from "../../desktop/desktop.js";
import type { Input } from "../../desktop/input.js";
import { changedShare } from "../../screen/pixels.js";
import type { Beat } from "../trail.js";
import { Gestures } from "./gestures.js";
import type { Take, Transcriber } from "./transcriber.js";

const ECHO_MS = 250;
const MOST_ECHOES = 4;
/** A caret, or a button that lights under the pointer, changes less of the screen than an answer does. */
const ANSWER_SHARE = 0.005;

/** Pairs each gesture with the frames around it. Reading lags behind, and each frame is let go once it is read. */
export class Session {
  readonly #gestures = new Gestures();
  #open?: Take;
  /** The last typing, which may be over before it is drawn. */
  #typing?: Take;
  /** The screen when the person last turned from the app to something else. */
  #left?: Capture;
  #changedAt = 0;
  #work: Promise<void> = Promise.resolve();

  constructor(
    private latest: Capture,
    private readonly transcriber: Transcriber,
    private readonly onBeat: (beat: Beat) => void,
  ) {}

  /** Takes the newest frame, and tells whether it differs. */
  see(capture: Capture): boolean {
    if (capture.frame === this.latest.frame) return false;
    const [now, typing] = [clock.now(), this.#typing];
    if (changedShare(capture.frame, this.latest.frame) > ANSWER_SHARE && this.#changedAt < (this.#open?.ended ?? 0))
      this.#changedAt = now;
    this.latest = capture;
    if (typing && now - typing.ended < ECHO_MS && typing.echoes.length < MOST_ECHOES) typing.echoes.push(capture);
    return true;
  }

  /** Notes the screen at the moment of an input, and gives the function that takes that input. */
  hear = (): ((input: Input) => void) => {
    const [before, now] = [this.latest, clock.now()];
    return (input) => {
      // The window manager's close button is no part of the app, so the journey ends on the screen before it.
      if (input.type === "elsewhere") return void (this.#left ??= before);
      this.#left = undefined;
      const gesture = this.#gestures.take(input);
      if (gesture) {
        this.#close(before);
        this.#open = { gesture, before, began: now, ended: now, echoes: [] };
      }
      if (!this.#open) return;
      this.#open.ended = now;
      if (this.#open.gesture.type === "type") this.#typing = Object.assign(this.#open, { echoes: [] });
    };
  };

  /** Ends the last gesture, and waits until all are read. Tells whether it was that gesture that quit the app. */
  async finish(hasExited: boolean): Promise<boolean> {
    const hasQuit = hasExited && !this.#left;
    this.#close(this.#left ?? this.latest);
    await this.#work;
    return hasQuit;
  }

  #close(after: Capture): void {
    const [take, changedAt] = [this.#open, this.#changedAt];
    this.#open = undefined;
    if (!take) return;
    this.#work = this.#work.then(async () => {
      if (take.gesture.type === "type") await clock.sleep(Math.max(0, take.ended + ECHO_MS - clock.now()));
      const beat = await this.transcriber.add(take, after, changedAt);
      if (beat) this.onBeat(beat);
    });
    // `finish` throws it.
    this.#work.catch(() => undefined);
  }
}
