import { Variant } from "@jellybrick/dbus-next";
import { messageOf } from "../../base/errors.js";
import type { DesktopOptions } from "../desktop.js";
import { TREE_ON } from "../environment.js";
import { socketOf, type Bus } from "./bus.js";
import { Notifications } from "./notifications.js";

/** Each comes with its package: at-spi2-core, and libatk-wrapper-java. */
const TREE_BUS_CONFIG = "/usr/share/defaults/at-spi2/accessibility.conf";
const JAVA_BRIDGE = "/usr/share/java/java-atk-wrapper.jar";

const LAUNCHER = { owner: "org.a11y.Bus", path: "/org/a11y/bus" };
export const REGISTRY = { owner: "org.a11y.atspi.Registry", path: "/org/a11y/atspi/accessible/root" };

const JAVA_ON = `-Djavax.accessibility.assistive_technologies=org.GNOME.Accessibility.AtkWrapper -Xbootclasspath/a:${JAVA_BRIDGE}`;

/** The machine that the app runs on, as far as its buses need it. */
export interface BusMachine {
  /** An address that a new bus can listen on. */
  newAddress(): string;
  /** Starts a `dbus-daemon` with these arguments and added variables, and waits until it listens. */
  startDaemon(args: string[], env: Record<string, string>): Promise<void>;
  connect(socket: string): Promise<Bus>;
  /** The start of a file, or nothing if it cannot be read. */
  read(file: string): Promise<string | undefined>;
  /** The accessibility buses that the display names as its own. */
  advertised(): Promise<string[]>;
  /** Names one as the display's own, or with nothing takes that back. */
  publish(address: string | undefined): Promise<void>;
}

/** Whether some run has started the bus at this address. */
export function isOurs(address: string): boolean {
  return /[=/]cuestep-/.test(address);
}

/** What cuestep serves on an app's session bus, and the accessibility buses on which the app may publish its tree. */
export class Buses {
  readonly notifications = new Notifications();
  /** The accessibility bus that apps are sent to. */
  treeAddress?: string;
  /** Why there is none. */
  fault?: string;
  readonly #open = new Map<string, Promise<Bus>>();
  #served?: Promise<Record<string, string>>;
  #isPublished = false;
  #isClosed = false;

  constructor(
    readonly machine: BusMachine,
    private readonly options: Pick<DesktopOptions, "app" | "needs">,
  ) {}

  /** Readies all for an app's start, and gives the variables that turn its tree on. With no tree, a run goes on. */
  async serve(sessionAddress: string, env: NodeJS.ProcessEnv): Promise<Record<string, string>> {
    const switches = await (this.#served ??= this.#serve(sessionAddress, env).catch((error: unknown) => {
      this.fault = `the accessibility bus could not be started (${messageOf(error)})`;
      return {};
    }));
    // Qt 5 often gives up on the bus before it has been told the address, unless its display names it.
    this.#isPublished = isOurs(this.treeAddress ?? "");
    if (this.#isPublished) await this.machine.publish(this.treeAddress);
    return switches;
  }

  /** For a display that others use: once the app has started, nothing else is to be sent to its bus. */
  async unpublish(): Promise<void> {
    if (this.#isPublished) await this.machine.publish(undefined).catch(() => undefined);
    this.#isPublished = false;
  }

  /** The bus that apps are sent to, and then any other that these processes may have found by themselves. */
  async *treeBuses(pids: () => Promise<number[]>): AsyncGenerator<Bus> {
    const own = await this.#reach(this.treeAddress);
    if (own) yield own;
    const ofProcesses = await Promise.all((await pids()).map((pid) => this.#busOf(pid)));
    for (const address of new Set([...(await this.machine.advertised()), ...ofProcesses])) {
      const bus = await this.#reach(address);
      if (bus && bus !== own) yield bus;
    }
  }

  close(): void {
    this.#isClosed = true;
    for (const opening of this.#open.values()) void opening.then((bus) => bus.close()).catch(() => undefined);
  }

  async #serve(sessionAddress: string, env: NodeJS.ProcessEnv): Promise<Record<string, string>> {
    const { app, needs } = this.options;
    const session = await this.#connect(sessionAddress);
    const [address] = await Promise.all([
      app?.tree === false ? undefined : this.#findOrStart(),
      this.notifications.serveOn(session, needs?.notifications ?? true),
    ]);
    if (!address) return {};
    this.treeAddress = address;
    // Some apps behave otherwise for a screen reader, and Java's bridge slows its start. Only widgets are worth that.
    const isNeeded = !needs || needs.tree !== undefined;
    const status = { IsEnabled: new Variant("b", true), ScreenReaderEnabled: new Variant("b", isNeeded) };
    const [hasJava] = await Promise.all([
      isNeeded && this.#exists(JAVA_BRIDGE),
      session.askDaemon("UpdateActivationEnvironment", "a{ss}", TREE_ON),
      session.serve(LAUNCHER, (member, [, name]) => {
        if (member === "GetAddress") return ["s", address];
        if (member === "GetAll") return ["a{sv}", status];
        if (member === "Set") return [""];
        return member === "Get" ? ["v", status[name === "IsEnabled" ? name : "ScreenReaderEnabled"]] : undefined;
      }),
    ]);
    return hasJava ? { ...TREE_ON, JAVA_TOOL_OPTIONS: `${JAVA_ON} ${env.JAVA_TOOL_OPTIONS ?? ""}`.trim() } : TREE_ON;
  }

  /** A toolkit goes to the bus that its display names before it asks for one. */
  async #findOrStart(): Promise<string | undefined> {
    for (const address of await this.machine.advertised()) if (await this.#reach(address)) return address;
    if (!(await this.#exists(TREE_BUS_CONFIG))) {
      this.fault = "at-spi2-core is not installed. On Debian or Ubuntu, run: sudo apt-get install at-spi2-core";
      return undefined;
    }
    const address = this.machine.newAddress();
    // The daemon starts the registry, which finds its way back by this variable.
    await this.machine.startDaemon([`--config-file=${TREE_BUS_CONFIG}`, `--address=${address}`], {
      AT_SPI_BUS_ADDRESS: address,
    });
    // An app waits 25 s for a registry that does not answer, so it is sent only to one that has.
    const answer = await (await this.#connect(address)).ask(REGISTRY, ["org.a11y.atspi.Accessible", "GetChildren"]);
    if (!answer) throw new Error("its registry did not start");
    return address;
  }

  async #busOf(pid: number): Promise<string | undefined> {
    const variables = (await this.machine.read(`/proc/${pid}/environ`))?.split("\0") ?? [];
    const valueOf = (name: string): string | undefined =>
      variables.find((each) => each.startsWith(`${name}=`))?.slice(name.length + 1);
    const given = valueOf("AT_SPI_BUS_ADDRESS");
    if (given) return given;
    const session = await this.#reach(valueOf("DBUS_SESSION_BUS_ADDRESS"));
    return (await session?.ask<[string]>(LAUNCHER, [LAUNCHER.owner, "GetAddress"]).catch(() => undefined))?.[0];
  }

  async #exists(file: string): Promise<boolean> {
    return (await this.machine.read(file)) !== undefined;
  }

  async #reach(address: string | undefined): Promise<Bus | undefined> {
    return address ? this.#connect(address).catch(() => undefined) : undefined;
  }

  #connect(address: string): Promise<Bus> {
    const socket = socketOf(address);
    if (!socket || this.#isClosed) return Promise.reject(new Error(`${address} cannot be connected to`));
    const opening = this.#open.get(socket) ?? this.machine.connect(socket);
    this.#open.set(socket, opening);
    return opening;
  }
}
