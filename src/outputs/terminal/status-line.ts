import { plain } from "../../base/text.js";
import { LiveLine } from "./live-line.js";
import { isInteractive, type Stream } from "./style.js";

const PRINT_EVERY_MS = 15_000;

/** A line that is redrawn on a terminal. Elsewhere it is printed now and then. */
export class StatusLine {
  readonly #line: LiveLine;
  readonly #interactive: boolean;
  #printedAt = -Infinity;

  constructor(stream: Stream, env: NodeJS.ProcessEnv) {
    this.#interactive = isInteractive(stream, env);
    this.#line = new LiveLine(stream, this.#interactive);
  }

  show = (text: string): void => {
    if (this.#interactive) return this.#line.show(() => text);
    if (performance.now() - this.#printedAt < PRINT_EVERY_MS) return;
    this.#printedAt = performance.now();
    this.#line.print(text);
  };

  say = (text: string): void => this.#line.print(plain(text));

  hide(): void {
    this.#line.hide();
  }
}
