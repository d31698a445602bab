import type { UserInput } from "../../desktop/user-input.js";
import { MODIFIERS, type ClickOptions, type Direction } from "../../dsl/actions.js";
import type { Point } from "../../dsl/targets.js";
import { strokeOf } from "./keys.js";

/** GTK's and Qt's own limits for a double click, and for the start of a drag. */
const DOUBLE_CLICK_MS = 400;
const STILL_PIXELS = 8;
const BUTTONS = ["left", "middle", "right"] as const;
const WHEEL: Record<number, Direction> = { 4: "up", 5: "down", 6: "left", 7: "right" };

/** Inputs that make one action. */
export type Gesture =
  | { type: "type"; text: string }
  | { type: "press"; chord: string }
  | { type: "click"; point: Point; count: number }
  | { type: "rightClick"; point: Point }
  | { type: "otherClick"; point: Point; options: ClickOptions }
  | { type: "drag"; point: Point; to: Point }
  | { type: "scroll"; point: Point; direction: Direction; by: number }
  | { type: "unsupported"; what: string };

/** Puts inputs together into gestures. */
export class Gestures {
  #last?: Gesture;
  #lastTime = -Infinity;
  #dead?: [mark: string, alone: string];

  /** Gives the gesture that the input begins. An input that goes on with the last one changes that, and gives nothing. */
  take(input: Exclude<UserInput, { type: "elsewhere" }>): Gesture | undefined {
    const begun =
      input.type === "key"
        ? this.#key(input)
        : input.type === "dismiss"
          ? { type: "press" as const, chord: "Escape" }
          : this.#button(input);
    if (input.type !== "up") this.#lastTime = input.time;
    this.#last = begun ?? this.#last;
    return begun;
  }

  #key(input: Extract<UserInput, { type: "key" }>): Gesture | undefined {
    const stroke = strokeOf(input);
    const typing = this.#last?.type === "type" ? this.#last : undefined;
    if (!stroke) return undefined;
    const dead = this.#dead;
    this.#dead = "dead" in stroke ? stroke.dead : undefined;
    if ("dead" in stroke) return undefined;
    if ("chord" in stroke) {
      if (stroke.chord !== "BackSpace" || !typing?.text) return { type: "press", chord: stroke.chord };
      typing.text = [...typing.text].slice(0, -1).join("");
      return undefined;
    }
    const text = !dead ? stroke.char : stroke.char === " " ? dead[1] : (stroke.char + dead[0]).normalize();
    if (!typing) return { type: "type", text };
    typing.text += text;
    return undefined;
  }

  #button({ type, button, point, held, time }: Extract<UserInput, { button: number }>): Gesture | undefined {
    const last = this.#last;
    const isThere =
      last && "point" in last && Math.hypot(last.point.x - point.x, last.point.y - point.y) <= STILL_PIXELS;
    if (type === "up") {
      if (button === 1 && last?.type === "click" && !isThere) Object.assign(last, { type: "drag", to: point });
      if (last?.type === "otherClick" && !isThere)
        Object.assign(last, { type: "unsupported", what: "A drag with a key held, or with the middle button," });
      return undefined;
    }
    const direction = WHEEL[button];
    if (button === 2 || (button <= 3 && held.length > 0)) {
      const modifiers = MODIFIERS.filter((key) => held.includes(key));
      const options = {
        ...(modifiers.length > 0 && { modifiers }),
        ...(button > 1 && { button: BUTTONS[button - 1] }),
      };
      return { type: "otherClick", point, options };
    }
    if (held.length > 0) return { type: "unsupported", what: `A scroll with ${held.join("+")} held` };
    if (direction && last?.type === "scroll" && last.direction === direction) last.by++;
    else if (direction) return { type: "scroll", point, direction, by: 1 };
    else if (button === 3) return { type: "rightClick", point };
    else if (button !== 1) return { type: "unsupported", what: `A click of button ${button}` };
    else if (last?.type === "click" && isThere && time - this.#lastTime <= DOUBLE_CLICK_MS) last.count++;
    else return { type: "click", point, count: 1 };
    return undefined;
  }
}
