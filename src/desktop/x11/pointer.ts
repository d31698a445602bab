import type { XTest } from "x11";
import { clock } from "../../base/clock.js";
import type { Direction } from "../../dsl/actions.js";
import type { Point } from "../../dsl/targets.js";
import { AFTER_CLICK_MS, ClickPace, DRAG, type Click } from "../click.js";
import { requireOnScreen } from "../on-screen.js";
import type { Connection } from "./connection.js";
import { CATCH_UP, type Pinger } from "./pinger.js";

const BUTTONS = { left: 1, double: 1, second: 1, middle: 2, right: 3, up: 4, down: 5, wheelLeft: 6, wheelRight: 7 };

export class Pointer {
  readonly #pace = new ClickPace();

  constructor(
    private readonly x: Connection,
    private readonly xtest: XTest,
    private readonly pinger: Pinger,
  ) {}

  /** Arrives in two moves, as a hand would: a menu ignores a pointer that only appears in it. */
  async approach(point: Point, signal: AbortSignal): Promise<void> {
    this.#jump({ x: Math.max(0, point.x - 2), y: point.y });
    await this.#move(point);
    // A button takes a click only once it has seen the pointer come in.
    await this.pinger.ping(CATCH_UP, signal);
  }

  async click(point: Point, how: Click, signal: AbortSignal): Promise<void> {
    await (how === "second" ? this.#move(point) : this.#readyToPress(point, signal));
    this.#tap(BUTTONS[how]);
    if (how === "double") this.#tap(BUTTONS[how]);
    await this.x.sync();
    this.#pace.note(point);
    await clock.sleep(AFTER_CLICK_MS, signal);
  }

  async drag(from: Point, to: Point, signal: AbortSignal, holdMs = 0): Promise<void> {
    await this.#checkOnScreen(to);
    await this.#readyToPress(from, signal);
    this.#button(this.xtest.ButtonPress, BUTTONS.left);
    try {
      await clock.sleep(holdMs, signal);
      for (let move = 1; move <= DRAG.moves; move++) {
        await clock.sleep(DRAG.moveMs, signal);
        const share = move / DRAG.moves;
        this.#jump({ x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share });
        await this.pinger.ping({ ...CATCH_UP, blindMs: DRAG.moveMs }, signal);
      }
      await clock.sleep(DRAG.beforeDropMs, signal);
      await this.approach(to, signal);
    } finally {
      this.#button(this.xtest.ButtonRelease, BUTTONS.left);
    }
    await clock.sleep(AFTER_CLICK_MS, signal);
  }

  async scroll(point: Point, direction: Direction, notches: number, signal: AbortSignal): Promise<void> {
    await this.approach(point, signal);
    const button = { up: BUTTONS.up, down: BUTTONS.down, left: BUTTONS.wheelLeft, right: BUTTONS.wheelRight }[
      direction
    ];
    for (let notch = 0; notch < notches; notch++) this.#tap(button);
    await this.pinger.ping(CATCH_UP, signal);
  }

  async park(): Promise<void> {
    const { width, height } = await this.x.size(this.x.root);
    await this.#move({ x: width - 1, y: height - 1 });
  }

  async #readyToPress(point: Point, signal: AbortSignal): Promise<void> {
    await this.#pace.waitFor(point, signal);
    await this.approach(point, signal);
  }

  async #move(point: Point): Promise<void> {
    await this.#checkOnScreen(point);
    this.#jump(point);
    await this.x.sync();
  }

  async #checkOnScreen(point: Point): Promise<void> {
    requireOnScreen(point, await this.x.size(this.x.root));
  }

  #jump({ x, y }: Point): void {
    // X has 16 bits for a coordinate.
    const [left, top] = [x, y].map((value) => Math.max(0, Math.min(0x7fff, Math.floor(value)))) as [number, number];
    this.xtest.FakeInput(this.xtest.MotionNotify, 0, 0, this.x.root, left, top);
  }

  #tap(button: number): void {
    this.#button(this.xtest.ButtonPress, button);
    this.#button(this.xtest.ButtonRelease, button);
  }

  #button(type: number, button: number): void {
    this.xtest.FakeInput(type, button, 0, this.x.root, 0, 0);
  }
}
