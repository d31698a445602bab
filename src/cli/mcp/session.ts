import path from "node:path";
import { holdsOn, pageOf, type Page } from "../../author/page.js";
import type { DraftStep } from "../../author/write/draft.js";
import type { Action } from "../../dsl/actions.js";
import type { Cue } from "../../dsl/cues.js";
import type { JourneyApp } from "../../dsl/journey.js";
import { typedIn } from "../../dsl/parts.js";
import { UsageError } from "../../errors.js";
import type { View } from "../../runner/view.js";
import { allSecrets, loadSecret } from "../../secrets/load.js";
import { Secrets } from "../../secrets/secrets.js";
import { namesIn } from "../../secrets/template.js";
import { LiveApp } from "../live-app.js";
import type { Settings } from "../run/job.js";

/** An app that an agent is trying out, and the steps that have worked on it. */
export class Session {
  readonly steps: DraftStep[] = [];
  /** Actions since the last step, which the next one starts with. */
  #pending: Action[] = [];
  /** The screen before those. */
  #since?: Page;
  readonly #stopped = new AbortController();
  #live!: LiveApp;

  private constructor(
    readonly app: JourneyApp | undefined,
    private readonly secretNames: ReadonlySet<string>,
    private readonly settings: Settings,
  ) {}

  static async start(app: JourneyApp | undefined, settings: Settings, signal: AbortSignal): Promise<Session> {
    const { flags, secretVariables } = settings;
    const values = allSecrets({ dir: flags.secretsDir, variables: secretVariables });
    const session = new Session(app, new Set(values.keys()), settings);
    const options = {
      app,
      flags,
      secrets: new Secrets(values),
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
  ): Promise<{ before: View; after: View }> {
    const { flags, secretVariables } = this.settings;
    for (const name of typedIn(actions)
      .flatMap(namesIn)
      .filter((each) => !this.secretNames.has(each))) {
      loadSecret(name, { dir: flags.secretsDir, variables: secretVariables });
      throw new UsageError(`The secret $${name} is newer than this app's start. Call start_app again.`);
    }
    return this.#until(signal, async () => {
      const before = await this.#live.look(cues);
      await this.#live.perform(actions, waitMs);
      if (this.#pending.length === 0) this.#since = pageOf(before);
      this.#pending.push(...actions);
      const isThere = (view: View): boolean =>
        cues.length > 0 ? view.holds(cues) && !before.holds(cues) : view.screen !== before.screen;
      return { before, after: await this.#live.look(cues, isThere, waitMs) };
    });
  }

  /** Whether these cues say nothing of the actions since the last step. */
  heldBefore(cues: Cue[]): boolean {
    return this.#pending.length > 0 && cues.every((cue) => holdsOn(this.#since!, cue));
  }

  /** Makes a step of the actions since the last one, and gives its number. */
  keep(step: Pick<DraftStep, "goal" | "cues" | "settleMs" | "expected">): number {
    const actions = this.#pending;
    this.#pending = [];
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
