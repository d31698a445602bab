import type { XTest } from "x11";
import { clock } from "../../clock.js";
import type { Point } from "../../dsl/actions.js";
import { Halt } from "../../halt.js";
import type { Connection } from "./connection.js";
import { CATCH_UP, type Pinger } from "./pinger.js";

const LEFT_BUTTON = 1;
/** A window manager holds a click back while it raises the window, and some widgets ask where the pointer is now. */
const AFTER_CLICK_MS = 40;

export class Pointer {
  constructor(
    private readonly x: Connection,
    private readonly xtest: XTest,
    private readonly pinger: Pinger,
  ) {}

  async click(point: Point, signal: AbortSignal): Promise<void> {
    await this.#move(point);
    // A button takes a click only once it has seen the pointer come in.
    await this.pinger.ping(CATCH_UP, signal);
    this.xtest.FakeInput(this.xtest.ButtonPress, LEFT_BUTTON, 0, this.x.root, 0, 0);
    this.xtest.FakeInput(this.xtest.ButtonRelease, LEFT_BUTTON, 0, this.x.root, 0, 0);
    await this.x.sync();
    await clock.sleep(AFTER_CLICK_MS, signal);
  }

  async park(): Promise<void> {
    const { width, height } = await this.x.size(this.x.root);
    await this.#move({ x: width - 1, y: height - 1 });
  }

  async #move({ x, y }: Point): Promise<void> {
    const { width, height } = await this.x.size(this.x.root);
    if (x >= width || y >= height) {
      throw new Halt("target-not-found", `The point (${x}, ${y}) is outside the ${width}x${height} screen.`);
    }
    this.xtest.FakeInput(this.xtest.MotionNotify, 0, 0, this.x.root, Math.floor(x), Math.floor(y));
    await this.x.sync();
  }
}
