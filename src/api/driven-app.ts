import path from "node:path";
import pc from "picocolors";
import * as z from "zod";
import { seconds } from "../base/clock.js";
import { UsageError } from "../base/errors.js";
import { AppExit, Halt } from "../base/halt.js";
import { statOrNothing } from "../base/paths.js";
import { DEFAULT_SIZE } from "../desktop/desktop.js";
import { checkChoice, namedDesktop } from "../desktop/registry.js";
import type { Action } from "../dsl/actions.js";
import type { Cue } from "../dsl/cues.js";
import { ms } from "../dsl/schema-parts.js";
import { canStart } from "../dsl/valid.js";
import { needsOfCues, type TaggedCue } from "../evidence/cues/kinds.js";
import { unmet } from "../evidence/explain.js";
import { encodeView } from "../evidence/image.js";
import { joinNeeds, type Needs } from "../evidence/needs.js";
import type { View } from "../evidence/view.js";
import { checkApp, checkParts } from "../journeys/loose-parts.js";
import { storyLines } from "../outputs/terminal/halt-lines.js";
import { surroundings } from "../runner/log-halt.js";
import type { SecretSources } from "../secrets/load.js";
import { redactorOf } from "../secrets/redactor.js";
import { pictureNames } from "../session/actions/kinds.js";
import type { AppSession } from "../session/app-session.js";
import { WEAK } from "../session/await-verdict.js";
import { confirm, requireSecrets, type Acted } from "../session/confirm.js";
import { EFFECT_MS, hasAnswered } from "../session/effects.js";
import { startSession } from "../session/start.js";
import { DEFAULT_FLAGS } from "../suite/settings.js";
import type { LaunchOptions, LaunchedApp } from "./launched-app.js";
import { COMMON_OPTIONS, asInterrupt, parseOptions, secretVariablesWith } from "./options.js";

/** As long as a sentence waits. */
const SETTLE_MS = 6000;
const APP_KEYS = ["command", "url", "window", "env", "cwd", "startMs", "lang", "home", "tree", "tray"] as const;
const LAUNCH_OPTIONS = {
  ...COMMON_OPTIONS,
  ...Object.fromEntries(APP_KEYS.map((key) => [key, z.unknown().optional()])),
  settleMs: ms.default(SETTLE_MS),
};

/** What `launch` gives. */
export class DrivenApp implements LaunchedApp {
  readonly warnings: string[] = [];
  /** The last actions, until some cues have been expected of them. */
  #acted?: Acted;
  /** Tells whether the app has answered them. */
  #hasAnswered?: (view: View) => boolean;
  #linesBefore?: string[];
  /** What any cue so far has needed. The next may too, and is held against the screen before its actions. */
  #needs: Needs = {};
  #turn: Promise<unknown> = Promise.resolve();
  #closed?: Promise<void>;
  /** The last halt that a call rejected with. */
  #told?: Halt;

  private constructor(
    private readonly session: AppSession,
    private readonly options: {
      settleMs: number;
      strict?: boolean;
      lang?: string;
      sources: SecretSources;
      release: () => void;
    },
  ) {}

  static async launch(options: Partial<LaunchOptions> & { url?: string }): Promise<DrivenApp> {
    const {
      secrets,
      secretsDir = DEFAULT_FLAGS.secretsDir,
      settleMs,
      strict,
      ...rest
    } = parseOptions("launch", LAUNCH_OPTIONS, options);
    const flags = { ...rest, size: rest.size ?? DEFAULT_SIZE };
    const app = checkApp(Object.fromEntries(APP_KEYS.map((key) => [key, options[key]])));
    if (!namedDesktop(flags) && !canStart(app))
      throw new UsageError("launch() needs the app's command or url, or a desktop to attach to.");
    checkChoice({ ...flags, workers: 1 });
    if (app.home && !statOrNothing(app.home)?.isDirectory())
      throw new UsageError(`The home of launch() is a folder, such as one that saveHome made. ${app.home} is none.`);
    const sources = { dir: secretsDir, variables: secretVariablesWith(secrets) };
    const redactor = redactorOf(sources);
    const { signal, release } = asInterrupt(options.signal);
    const session = await startSession({ app, flags, secrets: redactor, dir: path.resolve("."), signal }).catch(
      (error: unknown) => {
        release();
        throw error instanceof Halt ? new Halt(error.reason, redactor.maskOutput(error.message)) : error;
      },
    );
    const launched = new DrivenApp(session, { settleMs, strict, lang: app.lang, sources, release });
    // Nothing is left running after an abort, though the caller never gets as far as `close`.
    signal.addEventListener("abort", () => void launched.close().catch(() => undefined));
    return launched;
  }

  get home(): string {
    return this.session.homes!.app;
  }

  do(...written: (Action | readonly Action[])[]): Promise<void> {
    return this.#inTurn([], async () => {
      const { session, options } = this;
      const { actions } = checkParts(written.flat(), []);
      if (actions.length === 0) throw new UsageError('do() needs an action, such as press("enter").');
      requireSecrets(actions, session.secrets, options.sources, "Launch it again.");
      await session.pictures.load(pictureNames(actions, []));
      // The next actions may be for a screen that the last ones have yet to open.
      const before = await session.wait({ until: this.#hasAnswered, needs: this.#needs });
      this.#linesBefore = before.concealed.lines;
      const sent = await session.perform(actions, options.settleMs);
      this.#acted = { before: before.observation, sent };
      this.#hasAnswered = hasAnswered(actions, before);
      this.warnings.push(...sent.warnings);
    });
  }

  async expect(...written: Cue[]): Promise<void> {
    const { session, options } = this;
    const { cues } = checkParts([], written, options.lang);
    if (cues.length === 0) throw new UsageError('expect() needs a cue, such as "Item saved".');
    return this.#inTurn(cues, async () => {
      await session.pictures.load(pictureNames([], cues));
      this.#needs = joinNeeds([this.#needs, needsOfCues(cues)]);
      const acted = this.#acted;
      this.#acted = undefined;
      this.#hasAnswered = undefined;
      const { verdict, view, warnings } = await confirm(session, cues, acted, {
        ms: options.settleMs,
        weakMs: EFFECT_MS,
      });
      this.warnings.push(...warnings, ...(await session.stderrWarnings()));
      if (!verdict.isMet)
        throw new Halt("postcondition", `After ${seconds(options.settleMs)}: ${unmet(cues, view).join(" ")}`);
      if (options.strict && verdict.weakness === "no-effect")
        throw new Halt("postcondition", `${WEAK["no-effect"]} \`strict\` fails that.`);
      if (verdict.weakness) this.warnings.push(WEAK[verdict.weakness]);
      await session.homes!.fetch?.("app");
    });
  }

  read(): Promise<string[]> {
    return this.#inTurn([], async () => (await this.session.wait({ until: this.#hasAnswered })).concealed.lines);
  }

  screenshot(): Promise<Uint8Array> {
    return this.#inTurn([], async () => encodeView(await this.session.wait({ until: this.#hasAnswered })));
  }

  close(): Promise<void> {
    return (this.#closed ??= this.#close());
  }

  async #close(): Promise<void> {
    const { session } = this;
    const { failure } = session;
    session.abort(new Halt("interrupted", "The app has been closed."));
    await this.#turn;
    this.options.release();
    await session.close();
    if (failure instanceof AppExit && failure.isCrash && failure !== this.#told) throw this.#withStory(failure, []);
  }

  #inTurn<T>(cues: readonly TaggedCue[], work: () => Promise<T>): Promise<T> {
    const result = this.#turn
      .then(() => this.session.signal.throwIfAborted())
      .then(work)
      .catch((error: unknown) => {
        const cause = this.session.causeOf(error);
        throw cause instanceof Halt ? this.#withStory(cause, cues) : cause;
      });
    this.#turn = result.catch(() => undefined);
    return result;
  }

  /** The halt, with each cue beside what was seen, and what has changed. */
  #withStory(halt: Halt, cues: readonly TaggedCue[]): Halt {
    this.#told = halt;
    const { lastView: view, aimedAt } = this.session.last;
    const story = storyLines(
      {
        reason: halt.reason,
        detail: this.session.secrets.maskOutput(halt.message),
        screen: view?.screen ?? "",
        cues: view?.states(cues.filter((cue) => view.hasSought(cue))),
        ...(view && surroundings(view, this.#linesBefore, aimedAt)),
      },
      pc.createColors(false),
    );
    return new Halt(halt.reason, this.session.secrets.mask(story.join("\n")));
  }
}
