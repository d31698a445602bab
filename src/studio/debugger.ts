import { UsageError, messageOf } from "../base/errors.js";
import { Halt } from "../base/halt.js";
import type { Hooks, JourneyApp } from "../dsl/valid.js";
import type { View } from "../evidence/view.js";
import type { Status } from "../log/events.js";
import type { Journey } from "../runner/journey.js";
import type { Secrets } from "../secrets/secrets.js";
import { secretsOf } from "../suite/settings.js";
import type { Draft } from "./draft.js";
import { startLiveApp, type LiveApp, type StudioParts } from "./live-app.js";
import { load, type Loaded } from "./loaded.js";
import { runPass } from "./pass.js";
import type { Picture } from "./pictures.js";
import type { State } from "./protocol.js";
import { Recorder } from "./recorder.js";
import { Timeline } from "./timeline.js";
import { Viewer } from "./viewer.js";
import { Writer } from "./writer.js";

const NO_HOOKS: Hooks = {
  setup: () => Promise.resolve({}),
  check: () => Promise.resolve(true),
  teardown: () => Promise.resolve(),
};

export interface DebuggerEvents {
  onChange(): void;
  onPicture(picture: Picture): void;
  /** The app has exited, or its desktop has failed. */
  onGone(why: string): void;
}

/** The app that is up, and what follows it. */
export interface Live extends LiveApp {
  viewer: Viewer;
  recorder: Recorder;
  writer: Writer;
}

/** Starts and stops a draft's app, and takes it through the draft's steps. */
export class Debugger {
  state: State["app"] = "stopped";
  live?: Live;
  /** The app has been given input since it started. */
  isUsed = false;
  /** The journey as it was last loaded. */
  loaded?: Loaded;
  readonly timeline = new Timeline();
  /** The one whose SETUP has run, and whose TEARDOWN is owed. */
  #first?: Loaded;
  /** Of the block at the cursor, which may make several steps. */
  #stepsDone = { block: 0, count: 0 };
  #mustPause = false;
  #stopped = new AbortController();

  constructor(
    private readonly parts: StudioParts,
    private readonly events: DebuggerEvents,
  ) {}

  /** Starts the app of a draft that has been saved, or an app that no file names yet. */
  async start(what: Draft | { file: string; app: JourneyApp }): Promise<Live> {
    await this.stop();
    this.timeline.clear();
    this.loaded = undefined;
    this.isUsed = false;
    this.#stepsDone = { block: 0, count: 0 };
    this.#stopped = new AbortController();
    this.#become("starting");
    try {
      const { interrupts, say } = this.parts;
      this.loaded = this.#first = "app" in what ? undefined : await load(what, {}, say);
      const journey: Journey = this.loaded?.journey ?? {
        steps: [],
        popups: [],
        never: [],
        tags: [],
        ...("app" in what && { app: what.app }),
      };
      const signal = AbortSignal.any([interrupts.signal, this.#stopped.signal]);
      const parts = { ...this.parts, interrupts: { ...interrupts, signal } };
      const live = (this.live = this.#follow(
        await startLiveApp(what.file, journey, this.loaded?.host ?? NO_HOOKS, parts),
      ));
      await live.viewer.start();
      this.#become("ready");
      return live;
    } catch (error) {
      await this.stop();
      throw error;
    }
  }

  /** Runs a saved draft from its cursor, to the end of a block, for one step, or to its end. */
  async run(draft: Draft, to: number | "step" = Infinity): Promise<{ status: Status; halt?: Halt }> {
    const live = this.live!;
    this.#mustPause = false;
    const isFresh = !this.isUsed;
    this.isUsed = true;
    live.viewer.isPaused = true;
    this.#become("running");
    try {
      const loaded = await this.#reload(draft, live);
      const { blockOf, journey } = loaded;
      const isDone = (block: number): boolean => block < draft.cursor;
      const from =
        1 + blockOf.filter(isDone).length + (this.#stepsDone.block === draft.cursor ? this.#stepsDone.count : 0);
      if (from > blockOf.length) throw new UsageError("The app has been through every step. Run starts it afresh.");
      const afterStep = (number: number, log: string, halt?: Halt): boolean => {
        const own = draft.blocks[blockOf[number - 1]!];
        this.timeline.add(number, log, own ? draft.sourceOf(own) : journey.steps[number - 1]!.goal);
        const done = halt ? number - 1 : number;
        draft.cursor = blockOf[done] ?? Math.max(draft.blocks.length, blockOf.at(-1)! + 1);
        this.#stepsDone = {
          block: draft.cursor,
          count: blockOf.slice(0, done).filter((block) => !isDone(block)).length,
        };
        this.events.onChange();
        return to !== "step" && draft.cursor <= to && !this.#mustPause;
      };
      const result = await runPass(live, { file: draft.file, loaded, from, isFresh, afterStep }, this.parts.settings);
      live.writer.isAtHalt = result.halt !== undefined;
      // The action of the step that halted may have worked, and then must not be repeated.
      if (result.halt)
        Object.assign(live.journeyRun.run, { hasHalted: true, beforeInput: undefined, passage: undefined });
      return result;
    } finally {
      live.viewer.isPaused = false;
      live.session.expectExit(true);
      this.#become("ready");
    }
  }

  /** For when the last action is known only after its effect has been read. */
  suggestAgain(): void {
    const { viewer, writer } = this.live!;
    if (viewer.view) this.#suggest(writer, viewer.view);
  }

  #suggest(writer: Writer, view: View): void {
    writer.suggest(view).then(
      () => this.events.onChange(),
      () => undefined,
    );
  }

  /** The run ends after the step that is under way. */
  pause(): void {
    this.#mustPause = true;
  }

  /** Ends whatever the app is being waited for. */
  abort(): void {
    this.#stopped.abort(new Halt("interrupted", "The app was stopped."));
  }

  async stop(): Promise<void> {
    const { live } = this;
    const hosts = new Set([this.#first?.host, this.loaded?.host]);
    this.live = this.#first = undefined;
    live?.viewer.close();
    await live?.close();
    for (const host of hosts) await host?.close();
    this.#become("stopped");
  }

  async #reload(draft: Draft, { env, journeyRun }: Live): Promise<Loaded> {
    const old = this.loaded;
    if (old?.version === draft.version) return old;
    this.loaded = await load(draft, env, this.parts.say);
    journeyRun.run.passage = undefined;
    if (old !== this.#first) await old?.host.close();
    return this.loaded;
  }

  #follow(app: LiveApp): Live {
    const { session } = app;
    const { events } = this;
    const secrets = (): Secrets => secretsOf(this.parts.settings);
    const writer = new Writer(session, secrets);
    const viewer = new Viewer(session, secrets, {
      onPicture: (picture) => events.onPicture(picture),
      onView: (view) => this.#suggest(writer, view),
      onGone: (cause) => events.onGone(messageOf(cause)),
    });
    session.allowAll();
    session.dismissPopups(undefined);
    session.expectExit(true);
    session.listeners.add({ beforePerform: () => writer.beginStep(viewer.seen) });
    return { ...app, viewer, writer, recorder: new Recorder(session, viewer) };
  }

  #become(state: State["app"]): void {
    this.state = state;
    this.events.onChange();
  }
}
