import { Halt } from "../base/halt.js";
import type { TaggedCue } from "../evidence/cues/kinds.js";
import type { View } from "../evidence/view.js";
import { writtenAction } from "../session/actions/kinds.js";
import type { AppSession } from "../session/app-session.js";
import type { Popups } from "../session/stage.js";
import type { StepFollower } from "./follower.js";
import type { Candidate } from "./journey.js";
import type { Log } from "./log.js";

const MOST_IN_A_STEP = 3;
const GO_LIMIT_MS = 2000;

/** The journey's `POPUPS`: candidates that are carried out whenever their `when` holds, with no judge and no try. */
export class JourneyPopups implements Popups {
  readonly #counts = new Map<string, number>();
  readonly #spent = new Set<string>();
  /** One is being dismissed, and the looks which that takes must not start on it again. */
  #busy = false;
  #step = 1;

  constructor(
    private readonly cands: readonly Candidate[],
    private readonly session: AppSession,
    private readonly log?: Log,
    private readonly follower?: StepFollower,
  ) {}

  get cues(): TaggedCue[] {
    return this.cands.flatMap(({ when }) => when);
  }

  beginStep(step: number): void {
    this.#step = step;
    this.#counts.clear();
  }

  isShowing(view: View): boolean {
    return this.#showing(view) !== undefined;
  }

  async dismiss(view: View): Promise<void> {
    const { session, log } = this;
    const popup = this.#showing(view)!;
    const { id, actions, when, once } = popup;
    const count = (this.#counts.get(id) ?? 0) + 1;
    if (count > MOST_IN_A_STEP) {
      throw new Halt(
        "postcondition",
        `The pop-up "${id}" is still there, or back, after ${MOST_IN_A_STEP} dismissals.`,
      );
    }
    this.#counts.set(id, count);
    if (once) this.#spent.add(id);
    const name = `step-${this.#step}-popup-${this.cands.indexOf(popup) + 1}-${count}`;
    log?.write({
      event: "popup",
      step: this.#step,
      id,
      actions: actions.map(writtenAction),
      shot: await log.shoot(name, view),
    });
    this.#busy = true;
    try {
      await this.follower?.onPopup(popup, view);
      await session.perform(actions, GO_LIMIT_MS);
      await this.follower?.onPopup(undefined, view);
      await session.wait({ ms: GO_LIMIT_MS, until: (each) => !each.holds(when) });
    } finally {
      this.#busy = false;
    }
  }

  #showing(view: View): Candidate | undefined {
    return this.#busy ? undefined : this.cands.find(({ id, when }) => !this.#spent.has(id) && view.holds(when));
  }
}
