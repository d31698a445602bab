import { Halt } from "../../base/halt.js";
import { Scope } from "../../process/scope.js";
import { appOutput, appStderr } from "../app-output.js";
import { WindowedApp } from "../app/app-host.js";
import { keepScope } from "../app/kept.js";
import { LocalProcesses } from "../app/local-processes.js";
import { Services } from "../app/services.js";
import { TreeReader } from "../atspi/tree-reader.js";
import { Buses } from "../dbus/buses.js";
import type { Desktop, DesktopOptions, OpenDesktop } from "../desktop.js";
import { desktopEnvironment } from "../environment.js";
import { copyHome } from "../home.js";
import { recordFrames } from "../record-frames.js";
import { Camera } from "./camera.js";
import { Clipboard } from "./clipboard.js";
import { helper, socketsOf, startCompositor } from "./compositor.js";
import { Connection } from "./connection.js";
import { virtualInput } from "./input.js";
import { findKept, type KeptWayland } from "./kept.js";
import { WaylandScreen } from "./screen.js";
import { Windows } from "./windows.js";

/** Not TMPDIR: a socket's path must be short, and under root, sway is another user who must reach it too. */
const PARENT_FOLDER = "/tmp";

const TOOLKITS = {
  GDK_BACKEND: "wayland",
  QT_QPA_PLATFORM: "wayland",
  XDG_SESSION_TYPE: "wayland",
  SDL_VIDEODRIVER: "wayland",
  MOZ_ENABLE_WAYLAND: "1",
  ELECTRON_OZONE_PLATFORM_HINT: "wayland",
};

/** A headless sway of the run's own, or one that an earlier run has kept. */
export class WaylandDesktop implements Desktop {
  readonly #failed = new AbortController();
  readonly signal: AbortSignal = this.#failed.signal;
  readonly attached: boolean;
  keptDisplay?: string;
  /** The desktop's, and that of what ends with the run even if the desktop is kept. */
  #scope?: Scope;
  #runScope?: Scope;
  #facts?: KeptWayland;
  #buses?: Buses;
  #app?: WindowedApp;

  constructor(
    private readonly socket: string | undefined,
    private readonly options: DesktopOptions,
  ) {
    this.attached = socket !== undefined;
  }

  async open(signal: AbortSignal): Promise<OpenDesktop> {
    const { app, seedHome } = this.options;
    const services = await this.#start(signal);
    const { scope, env } = services;
    const { addresses, scale } = this.#facts!;
    const sockets = socketsOf(scope);
    const own = (this.#runScope = Scope.create());
    const wayland = new Connection(
      own.spawn(["python3", ...helper("bridge", sockets.wayland)], { env, stdio: ["pipe", "pipe", "ignore"] }),
    );
    wayland.lost.addEventListener("abort", () => this.#runScope && this.#failed.abort(wayland.lost.reason));
    await wayland.open();

    const windows = new Windows(wayland, sockets, scale, app?.window);
    const screen = new WaylandScreen(new Camera(wayland, own.path("screen")), windows);
    const seat = wayland.bind("wl_seat", 1);
    const clipboard = new Clipboard(wayland, seat);
    const input = virtualInput(wayland, seat, (await screen.observe()).frame, windows, clipboard);
    const ownDesktop = { scope, env, ensureBus: () => Promise.resolve() };
    const host = (this.#app = new WindowedApp(windows, {
      app,
      processesOf: (journeyApp, variables) => new LocalProcesses(ownDesktop, journeyApp, variables),
      readStderr: (start, most) => appStderr(scope, start, most),
      onFailure: (reason) => this.#failed.abort(reason),
    }));
    if (!this.attached) await input.park();
    if (seedHome && !this.attached) await copyHome(seedHome, env.HOME!);
    const buses = this.#buses!;
    return {
      screen,
      input,
      app: host,
      homes: { own: env.HOME!, app: env.HOME! },
      tree: app?.tree === false ? undefined : new TreeReader(buses, { isShared: false, pids: () => host.pids() }),
      readClipboard: () => clipboard.read(),
      notifications: () => buses.notifications.list,
      addresses: () => addresses,
      record: (file) => recordFrames(screen, file),
    };
  }

  async close(): Promise<void> {
    const scope = this.#scope;
    const runScope = this.#runScope;
    this.#scope = this.#runScope = undefined;
    if (!scope) return;
    this.#app?.release();
    this.options.onAppOutput?.(appOutput(scope));
    const isDead = (this.signal.reason as Halt | undefined)?.reason === "desktop-error";
    if (this.#app && !isDead && (this.options.keep || this.attached)) {
      keepScope(scope, { ...this.#facts, treeBus: this.#buses!.treeAddress });
      this.keptDisplay = socketsOf(scope).app;
    }
    this.#buses?.close();
    await Promise.all([runScope?.close(), scope.close()]);
  }

  /** Starts the compositor and the buses, or finds those that were kept. */
  async #start(signal: AbortSignal): Promise<Services> {
    const { socket, options } = this;
    const kept = socket === undefined ? undefined : findKept(socket);
    if (socket && !kept) throw new Halt("desktop-error", `No Wayland desktop was left at ${socket} by --keep.`);
    const scope = (this.#scope = kept?.scope ?? Scope.create(PARENT_FOLDER));
    const env: NodeJS.ProcessEnv = { ...desktopEnvironment(scope), ...TOOLKITS, ...kept?.facts.addresses };
    const services = new Services(scope, env, (halt) => this.#failed.abort(halt), signal);
    const scale = kept?.facts.scale ?? options.scale ?? 1;
    if (!kept) {
      services.require("sway", "python3", "dbus-daemon");
      await startCompositor(services, options.size, scale);
      env.WAYLAND_DISPLAY = socketsOf(scope).app;
      await services.startBus();
    }
    const addresses = {
      WAYLAND_DISPLAY: env.WAYLAND_DISPLAY!,
      DBUS_SESSION_BUS_ADDRESS: env.DBUS_SESSION_BUS_ADDRESS!,
    };
    this.#facts = { addresses, scale };
    const treeBus = kept?.facts.treeBus;
    const advertised = (): Promise<string[]> => Promise.resolve(treeBus ? [treeBus] : []);
    this.#buses = new Buses({ ...services.busMachine, advertised, publish: () => Promise.resolve() }, options);
    Object.assign(env, await this.#buses.serve(addresses.DBUS_SESSION_BUS_ADDRESS, env));
    return services;
  }
}
