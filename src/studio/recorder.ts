import type { Gesture } from "../author/record/gestures.js";
import { Transcriber, type Take } from "../author/record/transcriber.js";
import type { Beat } from "../author/trail.js";
import { clock } from "../base/clock.js";
import { tagCue } from "../evidence/cues/kinds.js";
import type { Observation } from "../evidence/observation.js";
import type { AppSession } from "../session/app-session.js";
import type { AppInput } from "./protocol.js";
import type { Viewer } from "./viewer.js";

/** A second click, or another notch of the wheel, comes within this time. */
export const GESTURE_MS = 500;
/** An app has drawn what was typed this long after it has taken it. */
const ECHO_MS = 120;

/** A gesture, once it is written as actions. */
export interface Recorded {
  beat: Beat;
  before: Observation;
}

/** Sends a person's input to the app at once, and afterwards says what a step would do to repeat it. */
export class Recorder {
  readonly #transcriber: Transcriber;
  #open?: Take;
  #isPointerOut = false;

  constructor(
    private readonly session: AppSession,
    private readonly viewer: Viewer,
  ) {
    // The click that crashed the app is the one most worth writing down, so no reading ends with the app.
    const { signal } = new AbortController();
    this.#transcriber = new Transcriber(
      (observation, texts) => session.read(observation, texts.map(tagCue), signal),
      new Map(session.secrets.values),
    );
  }

  /** Typing has no end but the next gesture, since a password may be typed with pauses. */
  get isTyping(): boolean {
    return this.#open?.gesture.type === "type";
  }

  /** Typed text that the app did not show, by the name that it was written as. */
  get found(): ReadonlyMap<string, string> {
    return this.#transcriber.found;
  }

  /** Gives the gesture that this input has ended, if any. */
  async send(input: AppInput): Promise<Recorded | undefined> {
    const open = this.#open;
    if (open && goesOn(open.gesture, input)) {
      await this.#perform(input);
      open.ended = clock.now();
      return undefined;
    }
    const after = await this.#answer();
    const before = this.viewer.seen;
    const began = clock.now();
    this.#open = { gesture: gestureOf(input), before, began, ended: began, echoes: [] };
    if (!open) await this.session.raw.input.focusApp(this.session.signal);
    await this.#perform(input).catch((error: unknown) => {
      if (!this.session.signal.aborted) throw error;
    });
    return this.#transcribe(open, after);
  }

  /** Ends the gesture that is under way. The pointer is parked, so that the screen is as a run would see it. */
  async finish(): Promise<Recorded | undefined> {
    const open = this.#open;
    const after = await this.#answer();
    this.#open = undefined;
    if (this.#isPointerOut && !this.session.hasExited && !this.session.signal.aborted)
      await this.session.raw.input.park();
    this.#isPointerOut = false;
    return this.#transcribe(open, after);
  }

  async #answer(): Promise<Observation> {
    if (!this.isTyping || this.session.signal.aborted) return this.viewer.latest;
    await this.session.catchUp();
    await clock.sleep(ECHO_MS);
    return this.session.raw.screen.observe();
  }

  async #transcribe(take: Take | undefined, after: Observation): Promise<Recorded | undefined> {
    const beat = take && (await this.#transcriber.add(take, after, take.ended));
    this.#transcriber.beats.length = 0;
    return beat && { beat, before: take.before };
  }

  async #perform(given: AppInput): Promise<void> {
    const { signal } = this.session;
    const { input } = this.session.raw;
    this.#isPointerOut ||= "point" in given;
    switch (given.type) {
      case "click": {
        const click = (): Promise<void> => input.click(given.point, given.how, signal);
        return given.modifiers.length > 0 ? input.hold(given.modifiers.join("+"), click, signal) : click();
      }
      case "drag":
        return input.drag(given.point, given.to, signal);
      case "scroll":
        return input.scroll(given.point, given.direction, 1, signal);
      case "press":
        return void (await input.press(given.chord, signal));
      case "type":
        return input.type(given.text, signal);
    }
  }
}

/** Makes the input a part of the gesture, if it is one. */
function goesOn(gesture: Gesture, input: AppInput): boolean {
  if (gesture.type === "type" && input.type === "type") gesture.text += input.text;
  else if (gesture.type === "type" && gesture.text && input.type === "press" && input.chord === "BackSpace")
    gesture.text = [...gesture.text].slice(0, -1).join("");
  else if (gesture.type === "click" && input.type === "click" && input.how === "second") gesture.count++;
  else if (gesture.type === "scroll" && input.type === "scroll" && gesture.direction === input.direction) gesture.by++;
  else return false;
  return true;
}

function gestureOf(input: AppInput): Gesture {
  if (input.type === "scroll") return { ...input, by: 1 };
  if (input.type !== "click") return { ...input };
  const { point, how, modifiers } = input;
  const button = how === "middle" || how === "right" ? how : undefined;
  if (modifiers.length === 0 && how !== "middle")
    return button ? { type: "rightClick", point } : { type: "click", point, count: 1 };
  return {
    type: "otherClick",
    point,
    options: { ...(modifiers.length > 0 && { modifiers }), ...(button && { button }) },
  };
}
