import path from "node:path";
import type { DraftStep } from "../author/write/draft.js";
import type { JourneyApp } from "../dsl/valid.js";
import { isNever, type TaggedCue } from "../evidence/cues/kinds.js";
import { weaknessOf, type Weakness } from "../evidence/verdict.js";
import type { View } from "../evidence/view.js";
import type { TaggedAction } from "../session/actions/kind.js";
import { pictureNames, writtenAction } from "../session/actions/kinds.js";
import type { AppSession } from "../session/app-session.js";
import { confirm, requireSecrets, type Acted } from "../session/confirm.js";
import { echoOf, needsEffect } from "../session/effects.js";
import { startSession } from "../session/start.js";
import { secretsOf, type Settings } from "../suite/settings.js";

export interface Tried {
  before: View;
  after: View;
  /** There are cues, and they came to hold. */
  isMet: boolean;
  weakness?: Weakness;
  warnings: string[];
}

/** An app that an agent is trying out, and the steps that have worked on it. */
export class Tryout {
  readonly steps: DraftStep[] = [];
  /** The actions since the last step, which the next one starts with. */
  #pending?: Acted;
  readonly #stopped = new AbortController();
  #session!: AppSession;

  private constructor(
    readonly app: JourneyApp | undefined,
    private readonly settings: Settings,
  ) {}

  static async start(app: JourneyApp | undefined, settings: Settings, signal: AbortSignal): Promise<Tryout> {
    const tryout = new Tryout(app, settings);
    const options = { app, flags: settings.flags, secrets: secretsOf(settings), dir: path.resolve(".") };
    tryout.#session = await tryout.#until(signal, () => startSession({ ...options, signal: tryout.#stopped.signal }));
    return tryout;
  }

  withTree(view: View): Promise<View> {
    return this.#session.withTree(view);
  }

  async look(cues: readonly TaggedCue[], ms: number, signal: AbortSignal): Promise<View> {
    await this.#session.pictures.load(pictureNames([], cues));
    const until = (view: View): boolean => cues.length === 0 || view.holds(cues);
    return this.#until(signal, () => this.#session.wait({ cues, ms, until }));
  }

  /** Carries the actions out, and waits for the cues, or with none for the screen to change. */
  async act(
    actions: readonly TaggedAction[],
    cues: readonly TaggedCue[],
    ms: number,
    signal: AbortSignal,
  ): Promise<Tried> {
    const session = this.#session;
    const { flags, secretVariables } = this.settings;
    requireSecrets(
      actions,
      session.secrets,
      { dir: flags.secretsDir, variables: secretVariables },
      "Call start_app again.",
    );
    await session.pictures.load(pictureNames(actions, cues));
    return this.#until(signal, () =>
      this.#try(actions, cues, ms)
        .catch((error: unknown) => {
          throw session.causeOf(error);
        })
        .finally(() => session.allowAll()),
    );
  }

  async #try(actions: readonly TaggedAction[], cues: readonly TaggedCue[], ms: number): Promise<Tried> {
    const session = this.#session;
    const before = await session.wait({ cues });
    await session.forbid(cues.filter(isNever));
    const sent = await session.perform(actions, ms);
    const acted = { before: before.observation, sent };
    const isOnlyPending = !this.#pending && actions.length > 0;
    if (actions.length > 0) this.#pending = joined(this.#pending, acted);
    const confirmed = cues.length > 0 ? await confirm(session, cues, acted, { ms }) : undefined;
    const after = confirmed?.view ?? (await session.wait({ ms, until: (view) => view.screen !== before.screen }));
    await session.forbid([]);
    const warnings = [...sent.warnings, ...(confirmed?.warnings ?? []), ...(await session.stderrWarnings())];
    if (!confirmed?.verdict.isMet) return { before, after, isMet: false, warnings };
    const weakness = isOnlyPending ? confirmed.verdict.weakness : await this.#weaknessOfPending(cues, after);
    return { before, after, isMet: true, weakness, warnings };
  }

  /** A step will have all the actions since the last one, so its cues are held against the screen before those. */
  async #weaknessOfPending(cues: readonly TaggedCue[], after: View): Promise<Weakness | undefined> {
    const pending = this.#pending;
    if (!pending || !needsEffect(pending.sent)) return undefined;
    const before = await this.#session.read(pending.before, cues);
    return weaknessOf({ claims: [cues], before: before.withWitnessOf(after), isEcho: echoOf(pending.sent) }, after);
  }

  /** Makes a step of the actions since the last one, and gives its number. */
  keep(step: Pick<DraftStep, "goal" | "cues" | "settleMs" | "expected" | "stays">): number {
    const actions = this.#pending?.sent.actions.map(writtenAction) ?? [];
    this.#pending = undefined;
    return this.steps.push({ ...step, actions, said: [], when: [] });
  }

  stop(): Promise<void> {
    return this.#session.close();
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

function joined(earlier: Acted | undefined, later: Acted): Acted {
  if (!earlier) return later;
  const { actions, firstAt = later.sent.firstAt, typedOn } = earlier.sent;
  const sent = {
    ...later.sent,
    actions: [...actions, ...later.sent.actions],
    firstAt,
    typedOn: later.sent.typedOn ?? typedOn,
  };
  return { before: earlier.before, sent };
}
