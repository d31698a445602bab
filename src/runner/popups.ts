import type { Cue } from "../dsl/cues.js";
import { Halt } from "../halt.js";
import { perform } from "./act.js";
import type { Run } from "./run.js";
import type { Row } from "./table.js";
import type { View } from "./view.js";
import { watch } from "./watch.js";

const MOST_IN_A_STEP = 3;
const GO_LIMIT_MS = 2000;

/** The journey's `POPUPS`: candidates that are carried out whenever their `when` holds, with no judge and no try. */
export class Popups {
  #counts = new Map<string, number>();
  readonly #spent = new Set<string>();
  /** One is being dismissed, and the looks which that takes must not start on it again. */
  #busy = false;
  #step = 1;

  constructor(
    private readonly rows: readonly Row[],
    private readonly run: () => Run,
  ) {}

  /** What each view must be searched for. */
  get cues(): Cue[] {
    return this.rows.flatMap(({ when }) => when);
  }

  beginStep(step: number): void {
    this.#step = step;
    this.#counts.clear();
  }

  isShowing(view: View): boolean {
    return this.#showing(view) !== undefined;
  }

  async dismiss(view: View): Promise<void> {
    const run = this.run();
    const { id, actions, when, once } = this.#showing(view)!;
    const count = (this.#counts.get(id) ?? 0) + 1;
    if (count > MOST_IN_A_STEP) {
      throw new Halt(
        "postcondition",
        `The pop-up "${id}" is still there, or back, after ${MOST_IN_A_STEP} dismissals.`,
      );
    }
    this.#counts.set(id, count);
    if (once) this.#spent.add(id);
    const shot = await run.log.shoot(
      `step-${this.#step}-popup-${this.rows.findIndex((row) => row.id === id) + 1}-${count}`,
      view.frame,
      view.concealed.boxes,
    );
    run.log.write({ event: "popup", step: this.#step, id, actions: [...actions], shot });
    this.#busy = true;
    try {
      await perform(run, actions, GO_LIMIT_MS);
      await watch(run, { cues: [], ms: GO_LIMIT_MS, until: (each) => !each.holds(when) });
    } finally {
      this.#busy = false;
    }
  }

  #showing(view: View): Row | undefined {
    return this.#busy ? undefined : this.rows.find(({ id, when }) => !this.#spent.has(id) && view.holds(when));
  }
}
