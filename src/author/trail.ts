import { clock } from "../base/clock.js";
import type { Action } from "../dsl/actions.js";
import type { Cue } from "../dsl/cues.js";
import { tagCue } from "../evidence/cues/kinds.js";
import { unmet } from "../evidence/explain.js";
import { weigh, type CueEvidence, type Verdict } from "../evidence/verdict.js";
import type { View } from "../evidence/view.js";
import type { TaggedAction } from "../session/actions/kind.js";
import { tagAction, writtenAction } from "../session/actions/kinds.js";
import type { AppSession } from "../session/app-session.js";
import type { SessionListener } from "../session/stage.js";
import { hasAnswered } from "../session/effects.js";
import { evidenceOn, pageOf, type Page } from "./page.js";

/** Some actions, and what the screen showed around them. */
export interface Beat {
  actions: Action[];
  before: Page;
  /** Each page until the next actions, with how long after these it was first seen. There is at least one. */
  seen: { page: Page; ms: number }[];
}

/** Keeps what each action on a session led to, whether the model or a step sent it. It takes cues as they are written. */
export class Trail implements SessionListener {
  readonly beats: Beat[] = [];
  /** The screen as the last actions left it. A toast in it may be gone by the time that a model asks. */
  answer?: View;
  #actedAt = 0;
  /** The screen before the actions that are under way. */
  #before?: Page;

  private constructor(
    readonly session: AppSession,
    /** The last that was read. */
    public view: View,
  ) {}

  static async begin(session: AppSession): Promise<Trail> {
    // Whether a clean exit was meant is for the journey to say.
    session.expectExit(true);
    const trail = new Trail(session, await session.wait());
    session.listeners.add(trail);
    return trail;
  }

  onView(view: View): void {
    this.view = view;
    const seen = this.beats.at(-1)?.seen;
    if (!seen || this.#before) return;
    const page = pageOf(view);
    const [now, last] = [page, seen.at(-1)?.page].map((each) => each?.lines.map(({ text }) => text).join("\n"));
    if (now !== last) seen.push({ page, ms: clock.now() - this.#actedAt });
  }

  beforePerform(): void {
    this.#before = pageOf(this.view);
  }

  afterPerform(actions?: readonly TaggedAction[]): void {
    if (actions) {
      this.#actedAt = clock.now();
      this.beats.push({ actions: actions.map(writtenAction), before: this.#before!, seen: [] });
    }
    this.#before = undefined;
  }

  async act(written: Action[]): Promise<void> {
    const actions = written.map(tagAction);
    const answered = hasAnswered(actions, await this.look());
    await this.session.perform(actions);
    this.answer = await this.look([], (view) => this.session.hasExited || answered(view));
  }

  /** Reads the screen once it is still and `until` is true of it, or else after `ms`. */
  look(cues: readonly Cue[] = [], until?: (view: View) => boolean, ms?: number): Promise<View> {
    return this.session.wait({ cues: cues.map(tagCue), until, ms });
  }

  /** The verdict on all that has shown since the last actions, once the cues are met or `ms` is up. */
  async expect(cues: readonly Cue[], ms: number): Promise<Verdict<CueEvidence>> {
    const { before, seen = [] } = this.beats.at(-1) ?? {};
    const expectation = { claims: [cues.map(tagCue)], before: before && evidenceOn(before, this.#actedAt) };
    let verdict: Verdict<CueEvidence> | undefined;
    const take = (evidence: CueEvidence): boolean => {
      verdict = weigh(expectation, verdict, evidence);
      return verdict.isMet || verdict.forbidden !== undefined;
    };
    for (const [at, { page, ms: from }] of seen.entries()) {
      // A page lasted until the next one came.
      const until = seen[at + 1]?.ms ?? clock.now() - this.#actedAt;
      for (const after of [from, until]) take(evidenceOn(page, this.#actedAt + after));
    }
    if (!take(await this.look(cues))) await this.look(cues, take, ms);
    return verdict!;
  }

  async sees(cues: readonly Cue[], ms: number): Promise<boolean> {
    return (await this.expect(cues, ms)).isMet;
  }

  /** Why the last view does not meet these cues. */
  whyUnmet(cues: readonly Cue[]): string {
    return unmet(cues.map(tagCue), this.view).join(" ");
  }
}
