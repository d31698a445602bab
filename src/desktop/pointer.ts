import type { Size } from "../base/boxes.js";
import { clock } from "../base/clock.js";
import type { Direction } from "../dsl/actions.js";
import type { Point } from "../dsl/targets.js";
import { AFTER_CLICK_MS, ClickPace, DRAG, type Click } from "./click.js";
import { requireOnScreen } from "./on-screen.js";

export type Button = "left" | "middle" | "right";

/** A desktop's pointing device. What it is told is carried out in order. */
export interface Mouse {
  screenSize(): Promise<Size>;
  jump(point: Point): void;
  button(button: Button, isDown: boolean): void;
  /** One notch. */
  wheel(direction: Direction): void;
  /** Waits until the desktop has carried all that out. */
  sync(): Promise<void>;
  /** Waits until the app has taken it. `blindMs` is the wait for an app that cannot be asked. */
  catchUp(signal: AbortSignal, blindMs?: number): Promise<unknown>;
}

/** Uses a mouse as a hand would. */
export class Pointer {
  readonly #pace = new ClickPace();

  constructor(private readonly mouse: Mouse) {}

  /** Arrives in two moves: a menu ignores a pointer that only appears in it. */
  async hover(point: Point, signal: AbortSignal): Promise<void> {
    await this.#checkOnScreen(point);
    this.mouse.jump({ x: Math.max(0, point.x - 2), y: point.y });
    await this.#move(point);
    // A button takes a click only once it has seen the pointer come in.
    await this.mouse.catchUp(signal);
  }

  async click(point: Point, how: Click, signal: AbortSignal): Promise<void> {
    await (how === "second" ? this.#move(point) : this.#readyToPress(point, signal));
    this.#tap(how === "double" || how === "second" ? "left" : how);
    if (how === "double") {
      await clock.sleep(AFTER_CLICK_MS, signal);
      this.#tap("left");
    }
    await this.mouse.sync();
    this.#pace.note(point);
    await clock.sleep(AFTER_CLICK_MS, signal);
  }

  async drag(from: Point, to: Point, signal: AbortSignal, holdMs = 0): Promise<void> {
    const { mouse } = this;
    await this.#checkOnScreen(to);
    await this.#readyToPress(from, signal);
    mouse.button("left", true);
    try {
      await clock.sleep(holdMs, signal);
      for (let move = 1; move <= DRAG.moves; move++) {
        await clock.sleep(DRAG.moveMs, signal);
        const share = move / DRAG.moves;
        mouse.jump({ x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share });
        await mouse.catchUp(signal, DRAG.moveMs);
      }
      await clock.sleep(DRAG.beforeDropMs, signal);
      await this.hover(to, signal);
    } finally {
      mouse.button("left", false);
    }
    await clock.sleep(AFTER_CLICK_MS, signal);
  }

  async scroll(point: Point, direction: Direction, notches: number, signal: AbortSignal): Promise<void> {
    await this.hover(point, signal);
    for (let notch = 0; notch < notches; notch++) this.mouse.wheel(direction);
    await this.mouse.catchUp(signal);
  }

  async park(): Promise<void> {
    const { width, height } = await this.mouse.screenSize();
    await this.#move({ x: width - 1, y: height - 1 });
  }

  async #readyToPress(point: Point, signal: AbortSignal): Promise<void> {
    await this.#pace.waitFor(point, signal);
    await this.hover(point, signal);
  }

  async #move(point: Point): Promise<void> {
    this.mouse.jump(point);
    await this.mouse.sync();
  }

  async #checkOnScreen(point: Point): Promise<void> {
    requireOnScreen(point, await this.mouse.screenSize());
  }

  #tap(button: Button): void {
    this.mouse.button(button, true);
    this.mouse.button(button, false);
  }
}
