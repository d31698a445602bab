import path from "node:path";
import type { DraftStep } from "../../author/write/draft.js";
import type { Capture } from "../../desktop/desktop.js";
import type { Action } from "../../dsl/actions.js";
import type { Cue } from "../../dsl/cues.js";
import type { JourneyApp } from "../../dsl/journey.js";
import { typedIn } from "../../dsl/parts.js";
import { UsageError } from "../../errors.js";
import { echoOf, needsEffect, nothingSent, type Sent } from "../../runner/sent.js";
import { weaknessOf, type Weakness } from "../../runner/verdict.js";
import type { View } from "../../runner/view.js";
import type { Secrets } from "../../secrets/secrets.js";
import { namesIn } from "../../secrets/template.js";
import { LiveApp, type Attempted } from "../live-app.js";
import { secretsOf, type Settings } from "../run/job.js";

/** An app that an agent is trying out, and the steps that have worked on it. */
export class Session {
  readonly steps: DraftStep[] = [];
  /** The actions since the last step, which the next one starts with, and the screen before them. */
  #pending?: Sent & { since: Capture };
  readonly #stopped = new AbortController();
  #live!: LiveApp;

  private constructor(
    readonly app: JourneyApp | undefined,
    private readonly secrets: Secrets,
    private readonly settings: Settings,
  ) {}

  static async start(app: JourneyApp | undefined, settings: Settings, signal: AbortSignal): Promise<Session> {
    const secrets = secretsOf(settings);
    const session = new Session(app, secrets, settings);
    const options = {
      app,
      flags: settings.flags,
      secrets,
      dir: path.resolve("."),
      signal: session.#stopped.signal,
    };
    session.#live = await session.#until(signal, () => LiveApp.start(options));
    return session;
  }

  look(cues: Cue[], waitMs: number, signal: AbortSignal): Promise<View> {
    return this.#until(signal, () => this.#live.look(cues, (view) => cues.length === 0 || view.holds(cues), waitMs));
  }

  /** Carries the actions out, and waits for the cues, or with none for the screen to change. */
  async act(
    actions: Action[],
    cues: Cue[],
    waitMs: number,
    signal: AbortSignal,
  ): Promise<Attempted & { weakness?: Weakness }> {
    const names = typedIn(actions).flatMap(namesIn);
    secretsOf(this.settings, names);
    const newer = names.find((name) => !this.secrets.values.has(name));
    if (newer) throw new UsageError(`The secret $${newer} is newer than this app's start. Call start_app again.`);
    return this.#until(signal, async () => {
      const attempted = await this.#live.attempt(actions, cues, waitMs, (sent, before) => {
        if (sent.actions.length === 0) return;
        const pending = (this.#pending ??= { ...nothingSent(), since: before.capture });
        pending.actions.push(...sent.actions);
        pending.firstAt ??= sent.firstAt;
        pending.typedOn = sent.typedOn ?? pending.typedOn;
      });
      return { ...attempted, weakness: await this.#weaknessOf(cues, attempted) };
    });
  }

  /** A step will have all the actions since the last one, so its cues are held against the screen before those. */
  async #weaknessOf(cues: Cue[], { verdict, before, after }: Attempted): Promise<Weakness | undefined> {
    const pending = this.#pending;
    if (!verdict?.isMet || !pending || !needsEffect(pending)) return undefined;
    if (pending.since === before.capture) return verdict.weakness;
    const start = await this.#live.reread(pending.since, cues);
    return weaknessOf({ claims: [cues], before: start, isEcho: echoOf(pending) }, after);
  }

  /** Makes a step of the actions since the last one, and gives its number. */
  keep(step: Pick<DraftStep, "goal" | "cues" | "settleMs" | "expected" | "stays">): number {
    const actions = this.#pending?.actions ?? [];
    this.#pending = undefined;
    return this.steps.push({ ...step, actions, said: [], when: [] });
  }

  picture(view: View): Promise<Buffer> {
    return this.#live.picture(view);
  }

  async stop(): Promise<void> {
    await this.#live.close();
  }

  /** Input that is cut short leaves the app in no known state, so a call that is cancelled ends the session. */
  async #until<T>(signal: AbortSignal, work: () => Promise<T>): Promise<T> {
    const stop = (): void => this.#stopped.abort(signal.reason);
    signal.addEventListener("abort", stop);
    try {
      return await work();
    } finally {
      signal.removeEventListener("abort", stop);
    }
  }
}
