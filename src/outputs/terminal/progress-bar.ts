import { LiveLine } from "./live-line.js";
import { isInteractive, type Stream } from "./style.js";

const CELLS = 24;

/** A bar that is redrawn on a terminal. Elsewhere it is a line for each quarter of the way. */
export class ProgressBar {
  readonly #line: LiveLine;
  readonly #interactive: boolean;
  #quarter = -1;

  constructor(
    private readonly label: string,
    stream: Stream,
    env: NodeJS.ProcessEnv,
  ) {
    this.#interactive = isInteractive(stream, env);
    this.#line = new LiveLine(stream, this.#interactive);
  }

  /** `share` is from 0 to 1. */
  show(share: number): void {
    const text = `${this.label} [${"#".repeat(Math.round(share * CELLS)).padEnd(CELLS, "-")}] ${Math.floor(share * 100)}%`;
    const quarter = Math.floor(share * 4);
    if (this.#interactive) this.#line.show(() => text);
    else if (quarter > this.#quarter) this.#line.print(text);
    this.#quarter = Math.max(quarter, this.#quarter);
  }

  print(line: string): void {
    this.#line.print(line);
  }

  hide(): void {
    this.#line.hide();
  }
}
