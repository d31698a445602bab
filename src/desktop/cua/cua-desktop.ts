import { mkdirSync } from "node:fs";
import { within } from "../../clock.js";
import type { Hooks, JourneyApp } from "../../dsl/journey.js";
import { Scope } from "../../process/scope.js";
import type { Homes } from "../desktop.js";
import type { Recording } from "../recorder.js";
import { KEPT_BYTES, type AppOutput } from "../x11/app-output.js";
import type { Processes } from "../x11/app-process.js";
import { Connection } from "../x11/connection.js";
import { X11Driver } from "../x11/driver.js";
import { copyHome } from "../x11/home.js";
import { remoteEnvironment } from "./environment.js";
import { remoteTail } from "./files.js";
import { Mirror } from "./mirror.js";
import type { Place, Relay } from "./relay.js";
import { RemoteProcesses } from "./remote-processes.js";
import { recordRemotely } from "./remote-recording.js";

/** TEARDOWN is owed even if the home cannot be fetched for it, and has a time limit of its own. */
const BEFORE_TEARDOWN_MS = 10_000;

export interface CuaOptions {
  url: string;
  app?: JourneyApp;
  keep: boolean;
  /** Goes on with the app that `--keep` left. Otherwise that one is stopped, since it may be an older build. */
  resume: boolean;
  /** Is told when there is no app to go on with. That is not known yet when the log starts. */
  onNothingToResume?: () => void;
  /** A folder that the home starts as a copy of. */
  seedHome?: string;
  /** Is given the end of the app's output, before the desktop closes. */
  onAppOutput: (output: AppOutput) => void;
}

/** The X display of a Cua computer-server. */
export class CuaDesktop extends X11Driver {
  /** Until it is open, the app may be there already. */
  attached = true;
  /** The server's URL, if the app is still up after `close`. */
  keptDisplay?: string;
  #relay?: Relay;
  #place?: Place;
  #scope?: Scope;
  #x?: Connection;
  #ownHome?: Mirror;
  #appHome?: Mirror;

  constructor(private readonly options: CuaOptions) {
    super(options.app);
  }

  async open(signal: AbortSignal): Promise<Homes> {
    const { url, app, resume, seedHome } = this.options;
    const { relayAt, takeTurn } = await import("./turn.js");
    const relay = (this.#relay = relayAt(url, process.env));
    relay.lost.addEventListener("abort", () => this.failed.abort(relay.lost.reason));
    await takeTurn(relay, signal);
    const hasStopped = !resume && (await relay.call("desktop.stop_kept"));
    const place = (this.#place = await relay.call("desktop.open"));
    const cookie = place.cookie === null ? undefined : Buffer.from(place.cookie, "hex");
    this.#x = await Connection.open(place.env.DISPLAY!, cookie, () => relay.dial());
    await this.drive(this.#x, false);
    if (hasStopped) await this.windowCloses(signal);

    const running = await this.mainWindow();
    this.attached = running !== undefined || !app?.command;
    if (resume && !this.attached) this.options.onNothingToResume?.();
    // The pointer may have been left where the app's window is about to open.
    if (!this.attached) await this.park();
    const own = (this.#ownHome = this.#mirror("home", `${place.folder}/home`));
    if (place.wasKept) await own.pull();
    else if (seedHome) await copyHome(seedHome, own.here);
    const itsHome = running?.pid ? await relay.call("desktop.home_of", running.pid) : null;
    this.#appHome = itsHome && itsHome !== own.there ? this.#mirror("app-home", itsHome) : own;
    return { own: own.here, app: this.#appHome.here };
  }

  override async launch(env: Record<string, string>, signal: AbortSignal): Promise<void> {
    await this.#ownHome!.push();
    await super.launch(env, signal);
  }

  protected async readStderr(start: number, most: number): Promise<Buffer> {
    const bytes = await this.#relay!.call("files.read", `${this.#place!.folder}/app.stderr`, start, most);
    return Buffer.from(bytes ?? "", "base64");
  }

  protected processesOf(app: JourneyApp, env: Record<string, string>): Processes {
    const [relay, place, home] = [this.#relay!, this.#place!, this.#ownHome!];
    const base = remoteEnvironment(place, process.env);
    const added = Object.entries({ ...env, ...app.env }).map(
      ([name, value]) => [name, value && home.translate(value)] as const,
    );
    let bus: string | null | undefined;
    return new RemoteProcesses(relay, place.folder, app, async () => {
      bus ??= await relay.call("desktop.start_bus", base);
      return { ...base, DBUS_SESSION_BUS_ADDRESS: bus ?? undefined, ...Object.fromEntries(added) };
    });
  }

  /** The step file's code runs on this machine, so it is shown a fresh copy of the home each time. */
  around(hooks: Hooks): Hooks {
    return {
      setup: (ctx) => hooks.setup(ctx),
      check: async (step, ctx) => {
        await this.#appHome!.pull();
        return hooks.check(step, ctx);
      },
      teardown: async (ctx) => {
        await within(BEFORE_TEARDOWN_MS, this.#ownHome!.pull(), () => undefined).catch(() => undefined);
        return hooks.teardown(ctx);
      },
    };
  }

  async record(file: string, signal: AbortSignal): Promise<Recording> {
    return recordRemotely(this.#relay!, this.#place!, await this.#x!.size(this.#x!.root), file, signal);
  }

  /** Stops the app, so that it has written what it will, and copies its home. */
  async saveHome(to: string): Promise<void> {
    await this.process?.stop();
    await this.#ownHome!.pull();
    await copyHome(this.#ownHome!.here, to);
  }

  async close(): Promise<void> {
    const [relay, place, { keep, url, onAppOutput }] = [this.#relay, this.#place, this.options];
    this.process?.release();
    try {
      if (!relay || !place) return;
      const endOf = (stream: string): Promise<string> => remoteTail(relay, `${place.folder}/app.${stream}`, KEPT_BYTES);
      const [stdout, stderr] = await Promise.all([endOf("stdout"), endOf("stderr")]);
      onAppOutput({ stdout, stderr });
      if (this.isDriving) await this.restoreKeyboard().catch(() => undefined);
      const stays = place.wasKept || (keep && this.isDriving);
      await relay.call("desktop.close", stays);
      if (stays) this.keptDisplay = url;
    } catch {
      // The server has gone. The relay sees that too, and cleans up by itself.
    } finally {
      this.#x?.close();
      await Promise.all([relay?.close(), this.#scope?.close()]);
    }
  }

  #mirror(name: string, there: string): Mirror {
    const here = (this.#scope ??= Scope.create()).path(name);
    mkdirSync(here, { mode: 0o700 });
    return new Mirror(this.#relay!, here, there);
  }
}
