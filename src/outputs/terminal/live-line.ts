import type { Stream } from "./style.js";

const FRAMES = "⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏";
const FRAME_MS = 100;
const CLEAR = "\r\u001b[2K";

/** Prints lines and, on a terminal, keeps one more below them that is redrawn with a spinner. */
export class LiveLine {
  #render?: () => string;
  #timer?: NodeJS.Timeout;
  #frame = 0;

  constructor(
    private readonly stream: Stream,
    private readonly interactive: boolean,
  ) {}

  print(line: string): void {
    this.stream.write(`${this.#render ? CLEAR : ""}${line}\n`);
    this.#draw();
  }

  show(render: () => string): void {
    if (!this.interactive) return;
    this.#render = render;
    this.#timer ??= setInterval(() => {
      this.#frame += 1;
      this.#draw();
    }, FRAME_MS).unref();
    this.#draw();
  }

  hide(): void {
    if (this.#render) this.stream.write(CLEAR);
    clearInterval(this.#timer);
    this.#render = this.#timer = undefined;
  }

  #draw(): void {
    if (!this.#render) return;
    // A line that wrapped could not be cleared. Characters from U+1100 on may be two columns wide.
    let room = (this.stream.columns || 80) - 1;
    const chars = [...`  ${FRAMES[this.#frame % FRAMES.length]} ${this.#render()}`];
    this.stream.write(CLEAR + chars.filter((char) => (room -= char < "\u1100" ? 1 : 2) >= 0).join(""));
  }
}
