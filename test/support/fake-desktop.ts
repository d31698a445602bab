import type { Click } from "../../src/desktop/click.js";
import type { AppHost, Desktop, Input, OpenDesktop, Screen } from "../../src/desktop/desktop.js";
import { nextByPolling } from "../../src/desktop/polling.js";
import type { Direction } from "../../src/dsl/actions.js";
import type { Point } from "../../src/dsl/targets.js";
import type { Observation } from "../../src/evidence/observation.js";

const SIDE = 320;
const BOX = { x: 0, y: 0, width: SIDE, height: SIDE };

/** A desktop whose screen is a list of texts. `on` maps a key, a typed text or a clicked line to what the app does. */
export class FakeDesktop implements Desktop, Screen, Input, AppHost {
  readonly failed = new AbortController();
  readonly signal = this.failed.signal;
  attached = false;
  exitExpected = false;
  hasExited = false;
  stderr = "";
  lines: string[] = [];
  readonly calls: string[] = [];
  readonly on: Record<string, () => void> = {};
  /** The lines that each frame's pixels stand for. */
  readonly texts = new WeakMap<Buffer, string[]>();
  /** Is told of each change, for a screen that needs no polling. */
  onChange?: () => void;
  #pixels = Buffer.alloc(0);
  #changes = 0;
  #shade = 0;

  constructor(...lines: string[]) {
    this.show(...lines);
  }

  /** A small change to the screen. With no lines, the window is blank. */
  show(...lines: string[]): void {
    const pixels = Buffer.alloc(SIDE * SIDE * 4, this.#shade);
    if (lines.length > 0) pixels.fill(++this.#changes % 2 ? 200 : 255, 0, 12).writeUInt16LE(this.#changes, 16);
    lines.slice(0, SIDE / 40).forEach((line, at) => pixels.write(line.slice(0, 12), 4 * SIDE * (40 * at + 5)));
    this.lines = lines;
    this.#pixels = pixels;
    this.texts.set(pixels, lines);
    this.onChange?.();
  }

  after(ms: number, ...lines: string[]): void {
    setTimeout(() => this.show(...lines), ms);
  }

  /** Changes a corner of the screen, or all of it, every 30 ms. */
  animate(size: "corner" | "all", forMs = Infinity): void {
    const until = performance.now() + forMs;
    const timer = setInterval(() => {
      if (performance.now() > until) return clearInterval(timer);
      if (size === "all") this.#shade = (this.#shade + 37) % 150;
      this.show(...this.lines);
    }, 30);
  }

  open = async (): Promise<OpenDesktop> => ({
    screen: this,
    input: this,
    app: this,
    homes: { own: "/own", app: "/app" },
  });
  close = async (): Promise<void> => void this.calls.push("close");

  /** No two observations share a frame, since the contract does not promise that. */
  observe = async (): Promise<Observation> => ({
    frame: { width: SIDE, height: SIDE, pixels: this.#pixels },
    windows: [BOX],
  });
  next = (last: Observation, ms: number, signal?: AbortSignal): Promise<Observation> =>
    nextByPolling(this, last, ms, signal);

  focusApp = async (): Promise<void> => void this.calls.push("focusApp");
  focus = (title: string | RegExp): Promise<void> => this.take(`focus ${title}`);
  press = (chord: string): Promise<void> => this.take(chord);
  hold = async (chord: string, work: () => Promise<void>): Promise<void> => {
    await this.take(`down ${chord}`);
    await work();
    await this.take(`up ${chord}`);
  };
  type = (text: string): Promise<void> => this.take(text);
  paste = (text: string): Promise<void> => this.take(text);
  catchUp = async (): Promise<void> => {};
  click = (point: Point, how: Click): Promise<void> =>
    this.take(`${how === "left" ? "" : `${how} `}${this.lineAt(point)}`);
  hover = (point: Point): Promise<void> => this.take(`hover ${this.lineAt(point)}`);
  drag = (from: Point, to: Point): Promise<void> => this.take(`drag ${this.lineAt(from)} to ${this.lineAt(to)}`);
  scroll = (_: Point, direction: Direction): Promise<void> => this.take(`scroll ${direction}`);
  park = async (): Promise<void> => void this.calls.push("park");

  launch = async (): Promise<void> => void this.calls.push("launch");
  restart = (): Promise<void> => this.take("restart");
  stop = (): Promise<void> => this.take("stop");
  isHung = async (): Promise<boolean> => false;
  newStderr = async (): Promise<string> => {
    const { stderr } = this;
    this.stderr = "";
    return stderr;
  };

  protected lineAt({ y }: Point): string | undefined {
    return this.lines[Math.floor(y / 40)];
  }

  protected async take(input: string): Promise<void> {
    this.calls.push(input);
    this.on[input]?.();
  }
}
