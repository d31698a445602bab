import { clock } from "../clock.js";
import type { Desktop } from "../desktop/desktop.js";
import type { Action } from "../dsl/actions.js";
import type { Cue } from "../dsl/cues.js";
import { hasAnswered } from "../runner/sentence.js";
import { weigh, type Observation, type Verdict } from "../runner/verdict.js";
import type { View } from "../runner/view.js";
import { observationOf, pageOf, type Page } from "./page.js";

/** An app that can be looked at and acted on. Its methods throw a `Halt`. */
export interface Live {
  readonly desktop: Pick<Desktop, "hasExited" | "exitExpected">;
  /** Reads the screen once it is still and `until` is true of it, or else after `ms`. */
  look(cues?: readonly Cue[], until?: (view: View) => boolean, ms?: number): Promise<View>;
  perform(actions: readonly Action[], waitMs?: number): Promise<unknown>;
  picture(view: View): Promise<Buffer>;
}

/** Some actions, and what the screen showed around them. */
export interface Beat {
  actions: Action[];
  before: Page;
  /** Each page until the next actions, with how long after these it was first seen. There is at least one. */
  seen: { page: Page; ms: number }[];
}

/** Acts on an app, and keeps what each action led to. */
export class Trail {
  readonly beats: Beat[] = [];
  /** The screen as the last actions left it. A toast in it may be gone by the time that a model asks. */
  answer?: View;
  #actedAt = 0;

  private constructor(
    readonly live: Live,
    public view: View,
  ) {}

  static async begin(live: Live): Promise<Trail> {
    // Whether a clean exit was meant is for the journey to say.
    live.desktop.exitExpected = true;
    return new Trail(live, await live.look());
  }

  async act(actions: Action[], waitMs?: number): Promise<void> {
    const before = await this.look();
    await this.live.perform(actions, waitMs);
    this.#actedAt = clock.now();
    this.beats.push({ actions, before: pageOf(before), seen: [] });
    const answered = hasAnswered(actions, before);
    this.answer = await this.look([], (view) => this.live.desktop.hasExited || answered(view));
  }

  async look(cues: readonly Cue[] = [], until: (view: View) => boolean = () => true, ms?: number): Promise<View> {
    const seen = this.beats.at(-1)?.seen ?? [];
    const keep = (view: View): void => {
      const page = pageOf(view);
      const [now, last] = [page, seen.at(-1)?.page].map((each) => each?.lines.map(({ text }) => text).join("\n"));
      if (now !== last) seen.push({ page, ms: clock.now() - this.#actedAt });
    };
    this.view = await this.live.look(cues, (view) => (keep(view), until(view)), ms);
    keep(this.view);
    return this.view;
  }

  /** The verdict on all that has shown since the last actions, once the cues are met or `ms` is up. */
  async expect(cues: readonly Cue[], ms: number): Promise<Verdict<Observation>> {
    const { before, seen = [] } = this.beats.at(-1) ?? {};
    const expectation = { claims: [cues], before: before && observationOf(before, this.#actedAt) };
    let verdict: Verdict<Observation> | undefined;
    const take = (observation: Observation): boolean => {
      verdict = weigh(expectation, verdict, observation);
      return verdict.isMet || verdict.forbidden !== undefined;
    };
    for (const [at, { page, ms: from }] of seen.entries()) {
      // A page lasted until the next one came.
      const until = seen[at + 1]?.ms ?? clock.now() - this.#actedAt;
      for (const after of [from, until]) take(observationOf(page, this.#actedAt + after));
    }
    if (!take(await this.look(cues))) await this.look(cues, take, ms);
    return verdict!;
  }

  async sees(cues: readonly Cue[], ms: number): Promise<boolean> {
    return (await this.expect(cues, ms)).isMet;
  }
}
