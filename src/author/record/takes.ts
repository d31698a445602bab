import { clock } from "../../base/clock.js";
import type { UserInput } from "../../desktop/user-input.js";
import { hasSameWindows, isSameFrame, type Observation } from "../../evidence/observation.js";
import { changedShare } from "../../evidence/pixels.js";
import type { Tree } from "../../evidence/tree/tree.js";
import type { Beat } from "../trail.js";
import { Gestures } from "./gestures.js";
import type { Take, Transcriber } from "./transcriber.js";

/** On a busy machine, GTK was seen to draw typed text more than a quarter of a second late. */
const ECHO_MS = 1500;
/** A click may be on a button that uncovers a password, so what shows later than this after one is no echo. */
const AFTER_CLICK_MS = 30;
const MOST_ECHOES = 5;
/** A caret, or a button that lights under the pointer, changes less of the screen than an answer does. */
const ANSWER_SHARE = 0.005;

/** Pairs each gesture with the frames around it. Reading lags behind, and each frame is let go once it is read. */
export class Takes {
  readonly #gestures = new Gestures();
  #open?: Take;
  /** Typing may be over before it is drawn. Each is watched for until its time. */
  readonly #typing = new Map<Take, number>();
  /** The screen when the person last turned from the app to something else. */
  #left?: Observation;
  #changedAt = 0;
  /** The last tree that was read with no input meanwhile. */
  #widgets?: { observation: Observation; tree: Tree; isBeforeGesture?: boolean };
  #isReadingTree = false;
  #inputs = 0;
  #work: Promise<void> = Promise.resolve();

  constructor(
    private latest: Observation,
    private readonly transcriber: Transcriber,
    private readonly onBeat: (beat: Beat) => void,
  ) {}

  /** Takes the newest frame, and tells whether it differs. */
  see(observation: Observation): boolean {
    if (isSameFrame(observation.frame, this.latest.frame)) return false;
    const now = clock.now();
    if (changedShare(observation.frame, this.latest.frame) > ANSWER_SHARE && this.#changedAt < (this.#open?.ended ?? 0))
      this.#changedAt = now;
    this.latest = observation;
    for (const [take, until] of this.#typing) {
      if (now > until) this.#typing.delete(take);
      else take.echoes.splice(MOST_ECHOES - 1, 1, observation);
    }
    return true;
  }

  /** For a screen that is at rest: reads its tree in the background, unless that has been done. */
  keepTree(read: (observation: Observation) => Promise<Tree>): void {
    const observation = this.latest;
    if (this.#isReadingTree || (this.#widgets && isMuchAs(this.#widgets.observation, observation))) return;
    const inputs = this.#inputs;
    this.#isReadingTree = true;
    void read(observation)
      .then((tree) => inputs === this.#inputs && (this.#widgets = { observation, tree }))
      .catch(() => undefined)
      .finally(() => (this.#isReadingTree = false));
  }

  /** Notes the screen at the moment of an input, and gives the function that takes that input. */
  hear = (): ((input: UserInput) => void) => {
    const tree = this.#treeNow();
    const before = tree ? { ...this.latest, tree } : this.latest;
    const now = clock.now();
    this.#inputs++;
    return (input) => {
      // The window manager's close button is no part of the app, so the journey ends on the screen before it.
      if (input.type === "elsewhere") return void (this.#left ??= before);
      this.#left = undefined;
      const gesture = this.#gestures.take(input);
      if (gesture) {
        if (this.#widgets) this.#widgets.isBeforeGesture = true;
        this.#close(before);
        this.#open = { gesture, before, began: now, ended: now, echoes: [] };
      }
      if (!this.#open) return;
      this.#open.ended = now;
      if (this.#open.gesture.type === "type")
        this.#typing.set(Object.assign(this.#open, { echoes: [] }), now + ECHO_MS);
      if (input.type === "down")
        for (const [take, until] of this.#typing) this.#typing.set(take, Math.min(until, now + AFTER_CLICK_MS));
    };
  };

  /** Ends the last gesture, and waits until all are read. Tells whether it was that gesture that quit the app. */
  async finish(hasExited: boolean): Promise<boolean> {
    const hasQuit = hasExited && !this.#left;
    this.#close(this.#left ?? this.latest);
    await this.#work;
    return hasQuit;
  }

  /** A button that lights under the pointer changes the screen just before it is clicked, but moves no widget. */
  #treeNow(): Tree | undefined {
    if (!this.#widgets) return undefined;
    const { observation, tree, isBeforeGesture } = this.#widgets;
    return (isBeforeGesture ? isMuchAs : hasSameWindows)(observation, this.latest) ? tree : undefined;
  }

  #close(after: Observation): void {
    const take = this.#open;
    const changedAt = this.#changedAt;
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

function isMuchAs(a: Observation, b: Observation): boolean {
  return hasSameWindows(a, b) && changedShare(a.frame, b.frame) <= ANSWER_SHARE;
}
