import type { ScreenFlags } from "../desktop.js";
import type { BareDisplay } from "./bare-display.js";

/** Displays that are started before the runs that will use them. Each serves one run. */
export class SpareDisplays {
  readonly #waiting: BareDisplay[] = [];
  #isClosed = false;

  constructor(private readonly screen: ScreenFlags) {}

  /** Starts more until so many are waiting. A fault is left for the run to meet and tell. */
  async fill(count: number): Promise<void> {
    const { BareDisplay } = await import("./bare-display.js");
    if (this.#isClosed) return;
    try {
      while (this.#waiting.length < count) this.#waiting.push(new BareDisplay(this.screen.size, this.screen.scale));
    } catch {
      // There is no temporary folder to be had.
    }
  }

  /** The oldest, unless it has failed while it waited. */
  async take(): Promise<BareDisplay | undefined> {
    const display = this.#waiting.shift();
    if (!display?.hasEnded) return display;
    await display.close();
    return undefined;
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    await Promise.all(this.#waiting.splice(0).map((display) => display.close()));
  }
}
