import { mkdirSync } from "node:fs";
import type { JourneyApp } from "../../dsl/valid.js";
import { Scope } from "../../process/scope.js";
import type { Processes } from "../app/app-process.js";
import { Buses } from "../dbus/buses.js";
import type { Desktop, DesktopOptions, OpenDesktop } from "../desktop.js";
import { copyHome } from "../home.js";
import { KEPT_BYTES } from "../app-output.js";
import { advertise } from "../x11/bus-machine.js";
import { Connection } from "../x11/connection.js";
import { drive, type X11Driver } from "../x11/driver.js";
import { remoteMachine } from "./bus-machine.js";
import { remoteEnvironment } from "./environment.js";
import { remoteTail } from "./files.js";
import { Mirror } from "./mirror.js";
import type { Relay, RemoteDesktop } from "./relay.js";
import { RemoteProcesses } from "./remote-processes.js";
import { recordRemotely } from "./remote-recording.js";
import { relayAt, takeTurn } from "./turn.js";

/** The X display of a Cua computer-server. */
export class CuaDesktop implements Desktop {
  readonly #failed = new AbortController();
  readonly signal: AbortSignal = this.#failed.signal;
  /** Until it is open, the app may be there already. */
  attached = true;
  keptDisplay?: string;
  #relay?: Relay;
  #remote?: RemoteDesktop;
  #scope?: Scope;
  #x?: Connection;
  #buses?: Buses;
  #driver?: X11Driver;

  constructor(
    private readonly url: string,
    private readonly options: DesktopOptions,
  ) {}

  async open(signal: AbortSignal): Promise<OpenDesktop> {
    const { app, fromStep = 1, seedHome, onWarning } = this.options;
    const relay = (this.#relay = relayAt(this.url, process.env));
    relay.lost.addEventListener("abort", () => this.#failed.abort(relay.lost.reason));
    await takeTurn(relay, signal);
    // Only a resume goes on with the app that `--keep` left, since that may be an older build.
    const hasStopped = fromStep === 1 && (await relay.call("desktop.stop_kept"));
    const remote = (this.#remote = await relay.call("desktop.open"));
    const cookie = remote.cookie === null ? undefined : Buffer.from(remote.cookie, "hex");
    const x = (this.#x = await Connection.open(remote.env.DISPLAY!, cookie, () => relay.dial()));
    const ownHome = this.#mirror("home", `${remote.folder}/home`);
    const base = remoteEnvironment(remote, process.env);
    const machine = remoteMachine(relay, remote, x, base, (name) => this.#scope!.path(name));
    const buses = (this.#buses = new Buses(machine, this.options));
    const driver = await drive(x, {
      ...{ app, buses, isAlone: false, isPrivate: false },
      processesOf: (own, env) => processesOf({ relay, remote, base, buses }, ownHome, own, env),
      readStderr: async (start, most) =>
        Buffer.from((await relay.call("files.read", `${remote.folder}/app.stderr`, start, most)) ?? "", "base64"),
      beforeLaunch: () => ownHome.push(),
      onFailure: (reason) => this.#failed.abort(reason),
    });
    this.#driver = driver;
    if (hasStopped) await driver.app.windowCloses(signal);

    const running = await driver.app.mainWindow();
    this.attached = running !== undefined || !app?.command;
    if (fromStep > 1 && !this.attached)
      onWarning?.("The app is not running on the Cua desktop: the earlier steps' state is not there.");
    // The pointer may have been left where the app's window is about to open.
    if (!this.attached) await driver.input.park();
    if (remote.wasKept) await ownHome.pull();
    else if (seedHome) await copyHome(seedHome, ownHome.here);
    const itsHome = running?.pid ? await relay.call("desktop.home_of", running.pid) : null;
    const appHome = itsHome && itsHome !== ownHome.there ? this.#mirror("app-home", itsHome) : ownHome;
    return {
      ...driver,
      homes: { own: ownHome.here, app: appHome.here, fetch: (which) => (which === "own" ? ownHome : appHome).pull() },
      record: async (file, stop) => recordRemotely(relay, remote, await x.size(x.root), file, stop),
    };
  }

  async close(): Promise<void> {
    const { keep = false, onAppOutput } = this.options;
    const relay = this.#relay;
    const remote = this.#remote;
    this.#driver?.app.release();
    try {
      if (!relay || !remote) return;
      const endOf = (stream: string): Promise<string> =>
        remoteTail(relay, `${remote.folder}/app.${stream}`, KEPT_BYTES);
      const [stdout, stderr] = await Promise.all([endOf("stdout"), endOf("stderr")]);
      onAppOutput?.({ stdout, stderr });
      await this.#driver?.input.restoreKeyboard().catch(() => undefined);
      const stays = remote.wasKept || (keep && this.#driver !== undefined);
      if (stays) await advertise(this.#x!, this.#buses?.treeAddress).catch(() => undefined);
      await relay.call("desktop.close", stays);
      if (stays) this.keptDisplay = this.url;
    } catch {
      // The server has gone. The relay sees that too, and cleans up by itself.
    } finally {
      this.#buses?.close();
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

function processesOf(
  { relay, remote, base, buses }: { relay: Relay; remote: RemoteDesktop; base: NodeJS.ProcessEnv; buses: Buses },
  home: Mirror,
  app: JourneyApp,
  env: Record<string, string>,
): Processes {
  const added = Object.entries({ ...env, ...app.env }).map(
    ([name, value]) => [name, value && home.translate(value)] as const,
  );
  let bus: string | null | undefined;
  return new RemoteProcesses(relay, remote.folder, app, async () => {
    bus ??= await relay.call("desktop.start_bus", base);
    const switches = bus && (await buses.serve(bus, base));
    return { ...base, ...switches, DBUS_SESSION_BUS_ADDRESS: bus ?? undefined, ...Object.fromEntries(added) };
  });
}
