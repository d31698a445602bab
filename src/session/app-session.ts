import { Halt } from "../base/halt.js";
import type { Homes, OpenDesktop } from "../desktop/desktop.js";
import { saveHome } from "../desktop/home.js";
import type { Recording } from "../desktop/recorder.js";
import type { Hear, Listener } from "../desktop/user-input.js";
import type { TaggedCue } from "../evidence/cues/kinds.js";
import { TREE, type Needs } from "../evidence/needs.js";
import type { Observation } from "../evidence/observation.js";
import type { Pictures } from "../evidence/pictures/picture.js";
import type { Tree } from "../evidence/tree/tree.js";
import type { Expectation, Verdict } from "../evidence/verdict.js";
import { View } from "../evidence/view.js";
import type { Secrets } from "../secrets/secrets.js";
import type { Sent, TaggedAction } from "./actions/kind.js";
import { awaitVerdict, type Limits } from "./await-verdict.js";
import { EFFECT_MS } from "./effects.js";
import { Extras } from "./extras.js";
import { haltIfHung } from "./hang.js";
import { Lookout } from "./lookout.js";
import { nothingSent, perform } from "./perform.js";
import type { Popups, SessionListener, SessionParts, Stage } from "./stage.js";
import { newTroubles, type Trouble } from "./stderr.js";
import { beforeOf, glanceAt, withTree, type Haste } from "./viewing.js";
import { observe, waitUntilDrawn, watch, type Watch } from "./watch.js";

/**
 * One app on one desktop, from its start to its end. Runs, `author`, `init`, MCP and the API all drive an app through
 * this. Its methods throw a `Halt`.
 */
export class AppSession {
  readonly secrets: Secrets;
  readonly pictures: Pictures;
  readonly listeners = new Set<SessionListener>();
  readonly #stopped = new AbortController();
  #lookout = new Lookout();
  #signal: AbortSignal;
  #open?: OpenDesktop;
  #stage!: Stage;

  constructor(private readonly parts: SessionParts) {
    this.secrets = parts.secrets;
    this.pictures = parts.pictures;
    this.#signal = this.#anySignal();
  }

  /** Aborts, with a `Halt`, when the caller's signal does, the app exits, the desktop dies or forbidden text shows. */
  get signal(): AbortSignal {
    return this.#signal;
  }

  /** The app may have been there before the session. */
  get attached(): boolean {
    return this.parts.desktop.attached;
  }

  /** Once the desktop is open. */
  get homes(): Homes | undefined {
    return this.#open?.homes;
  }

  get hasExited(): boolean {
    return this.#open?.app.hasExited ?? false;
  }

  /** Why the app or the desktop has gone, if it has. */
  get failure(): unknown {
    return this.parts.desktop.signal.reason as unknown;
  }

  /** For a halt to show: the last view with the app in it, and where the last actions pointed. */
  get last(): Pick<Stage, "lastView" | "aimedAt"> {
    return this.#open ? this.#stage : {};
  }

  /** The view in which a forbidden text showed. */
  get forbiddenView(): View | undefined {
    return this.#lookout.shownIn;
  }

  /** Opens the desktop. The app is not started yet, so that its home can be prepared. */
  async open(): Promise<Homes> {
    const { desktop, reader, secrets, pictures, startMs, isRecorded = false } = this.parts;
    const open = await desktop.open(this.signal);
    const { screen, input, app } = open;
    const given = { reader, secrets, pictures, startMs, isRecorded, listeners: this.listeners };
    const extras = new Extras(open);
    const quickTree: Stage["quickTree"] = (observation) => extras.quickTree(observation, this.signal);
    this.#stage = { ...given, screen, input, app, extras, quickTree, signal: this.signal };
    this.#open = open;
    return open.homes;
  }

  /** Starts the app if it is not there, and waits until it is drawn and still. */
  async launch(env: Record<string, string> = {}, forbidden: readonly TaggedCue[] = []): Promise<void> {
    // On a desktop that was kept, an earlier run has told of what is there already.
    if (this.attached) await this.stderrWarnings();
    await this.#stage.app.launch(env, this.signal);
    await this.forbid(forbidden);
    await waitUntilDrawn(this.#stage);
  }

  /** Reads the screen as it is now, once any pop-up is out of the way. */
  observe(cues: readonly TaggedCue[] = [], needs?: Needs, haste?: Haste): Promise<View> {
    return observe(this.#stage, cues, needs, haste);
  }

  /** A view with the app's tree, if the screen is still much as it showed. It never throws, and outlasts an abort. */
  async withTree(view: View): Promise<View> {
    if (view.observation.tree || !this.#open?.tree || this.failure) return view;
    return withTree({ ...this.#stage, signal: this.parts.signal }, view).catch(() => view);
  }

  /** The widgets of an observation that has just been taken. */
  async readTree(observation: Observation): Promise<Tree> {
    return (await this.#stage.extras.addTo(observation, TREE, this.parts.signal)).tree!;
  }

  /** The variables that lead a program on this machine to the desktop. */
  get addresses(): Record<string, string> {
    return this.#open?.addresses?.() ?? {};
  }

  /** Searches a screen that was observed earlier. */
  read(observation: Observation, cues: readonly TaggedCue[], signal = this.signal): Promise<View> {
    return View.of(observation, cues, { ...this.parts, signal });
  }

  /** The same, for the screen before an action. It is only held against a later one, which makes up for a glance. */
  glance(observation: Observation, cues: readonly TaggedCue[]): Promise<View> {
    return glanceAt(this.#stage, observation, cues, "always").then((view) => view ?? this.read(observation, cues));
  }

  beforeOf(expectation: Expectation<View>, later: View): Promise<View | undefined> {
    return beforeOf(this.#stage, expectation, later);
  }

  /** Reads the screen once it is still and `until` is true of it, or else after `ms`. */
  wait({ cues = [], ms = EFFECT_MS, until = () => true, ...rest }: Partial<Watch> = {}): Promise<View> {
    return watch(this.#stage, { cues, ms, until, ...rest });
  }

  awaitVerdict(expectation: Expectation<View>, limits: Limits): Promise<Verdict<View>> {
    return awaitVerdict(this.#stage, expectation, limits);
  }

  /** `waitMs` is the longest wait for a target. `sent` is filled in as the actions go, since they may be cut short. */
  async perform(actions: readonly TaggedAction[], waitMs = EFFECT_MS, sent = nothingSent()): Promise<Sent> {
    if (actions.length === 0) return sent;
    for (const each of this.listeners) each.beforePerform?.();
    let done: readonly TaggedAction[] | undefined;
    try {
      await perform(this.#stage, actions, waitMs, sent);
      done = actions;
    } finally {
      for (const each of this.listeners) each.afterPerform?.(done);
    }
    return sent;
  }

  /** Waits until the app has taken the input so far. */
  catchUp(): Promise<void> {
    return this.#stage.input.catchUp(this.signal);
  }

  /** While this is on, an exit with status 0 is no halt. */
  expectExit(isExpected: boolean): void {
    this.#stage.app.exitExpected = isExpected;
  }

  dismissPopups(popups: Popups | undefined): void {
    this.#stage.popups = popups;
  }

  /** Aborts `signal` if one of these shows from now on. Throws if one of those that it replaces has shown. */
  forbid(cues: readonly TaggedCue[]): Promise<void> {
    return this.#lookout.watchFor(this.#stage, cues);
  }

  /** Forbids nothing any more, and forgets that anything forbidden has shown. */
  allowAll(): void {
    this.#lookout.close();
    this.#lookout = new Lookout();
    this.#signal = this.#anySignal();
    if (this.#open) this.#stage.signal = this.#signal;
  }

  isHung(): Promise<boolean> {
    return this.#stage.app.isHung();
  }

  haltIfHung(ms: number): Promise<Halt | undefined> {
    return haltIfHung(this.#stage, ms);
  }

  troubles(): Promise<Trouble[]> {
    return newTroubles(this.#stage);
  }

  async stderrWarnings(): Promise<string[]> {
    return (await this.troubles()).map(({ text }) => text);
  }

  /** Keeps a web app at its own site. */
  async confine(onRefused: (url: string) => void): Promise<void> {
    await this.#stage.app.confine?.(onRefused);
  }

  async record(file: string): Promise<Recording> {
    if (!this.#open?.record) throw new Error("This desktop cannot be filmed.");
    return this.#open.record(file, this.signal);
  }

  /** Gives the keyboard to the app, and starts to listen to what a person does with it. */
  async listen(hear: Hear): Promise<Listener> {
    if (!this.#open?.listen) throw new Halt("setup", "This desktop cannot be listened to.");
    await this.#stage.input.focusApp(this.signal);
    return this.#open.listen(hear);
  }

  /** The screen with no reading, and the input with no target to find, for what must keep up with a person. */
  get raw(): Pick<OpenDesktop, "screen" | "input"> {
    return this.#stage;
  }

  saveHome(to: string): Promise<void> {
    return saveHome(this.#open!, to);
  }

  /** Ends whatever is under way. */
  abort(reason: unknown): void {
    this.#stopped.abort(reason);
  }

  /** An error as the caller should tell it: whatever aborted the session has caused all that failed after that. */
  causeOf(error: unknown): unknown {
    return this.signal.aborted ? this.signal.reason : error;
  }

  /** Never throws, and may be called after a failed `open`. */
  async close(): Promise<void> {
    const { desktop, closeRest } = this.parts;
    this.#lookout.close();
    await Promise.all([desktop.close(), closeRest?.()]);
  }

  #anySignal(): AbortSignal {
    const { signal, desktop } = this.parts;
    return AbortSignal.any([signal, desktop.signal, this.#stopped.signal, this.#lookout.signal]);
  }
}
