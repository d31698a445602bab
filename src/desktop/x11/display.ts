import { homedir } from "node:os";
import path from "node:path";
import type { Size } from "../../base/boxes.js";
import type { Halt } from "../../base/halt.js";
import { Scope } from "../../process/scope.js";
import { Services } from "../app/services.js";
import { Buses } from "../dbus/buses.js";
import type { DesktopOptions } from "../desktop.js";
import { advertise, onDisplay } from "./bus-machine.js";
import { Connection } from "./connection.js";
import { desktopEnvironment } from "../environment.js";
import { findKept, keepDesktop } from "./kept.js";
import { scaleVariables, startServer, startWindowManager } from "./server.js";

/** A display, and the home, bus and environment that an app gets on it. */
export class Display {
  x!: Connection;
  buses!: Buses;
  scope?: Scope;
  env: NodeJS.ProcessEnv = {};
  /** An earlier run left this desktop up, and it outlives this one. */
  wasKept = false;
  /** Those that any app on this display needs. */
  #variables: NodeJS.ProcessEnv = {};

  constructor(
    private readonly onFailure: (halt: Halt) => void,
    private readonly options: Pick<DesktopOptions, "app" | "needs" | "scale"> = {},
  ) {}

  /** Starts a desktop of the run's own. */
  async start(size: Size, signal: AbortSignal): Promise<void> {
    const services = this.#services(Scope.create(), signal);
    services.require("Xvfb", "openbox", "dbus-daemon");
    const { scale = 1 } = this.options;
    this.#variables = scaleVariables(scale);
    Object.assign(this.env, this.#variables);
    this.x = await startServer(services, size, scale);
    this.buses = new Buses({ ...services.busMachine, ...onDisplay(this.x) }, this.options);
    await Promise.all([this.ensureBus(signal), startWindowManager(services, this.x)]);
  }

  async attach(display: string, signal: AbortSignal): Promise<void> {
    this.x = await Connection.open(display);
    const kept = await findKept(this.x);
    this.wasKept = kept !== undefined;
    const services = this.#services(kept?.scope ?? Scope.create(), signal);
    this.buses = new Buses({ ...services.busMachine, ...onDisplay(this.x) }, this.options);
    const XAUTHORITY = process.env.XAUTHORITY ?? path.join(homedir(), ".Xauthority");
    this.#variables = kept?.facts ?? { DISPLAY: display, XAUTHORITY };
    Object.assign(this.env, this.#variables);
    if (this.env.DBUS_SESSION_BUS_ADDRESS) await this.ensureBus(signal);
  }

  /** On another's display, a bus is needed only if the run starts the app. */
  async ensureBus(signal: AbortSignal): Promise<void> {
    if (!this.env.DBUS_SESSION_BUS_ADDRESS) {
      const services = new Services(this.scope!, this.env, this.onFailure, signal);
      services.require("dbus-daemon");
      await services.startBus();
    }
    Object.assign(this.env, await this.buses.serve(this.env.DBUS_SESSION_BUS_ADDRESS!, this.env));
  }

  /** The variables that lead another program to this desktop. */
  get addresses(): Record<string, string> {
    const names = ["DISPLAY", "XAUTHORITY", "DBUS_SESSION_BUS_ADDRESS"].filter((name) => this.env[name]);
    return Object.fromEntries(names.map((name) => [name, this.env[name]!]));
  }

  async keep(): Promise<void> {
    await advertise(this.x, this.buses.treeAddress);
    await keepDesktop(this.x, this.scope!, { ...this.#variables, ...this.addresses });
  }

  async close(): Promise<void> {
    (this.buses as Buses | undefined)?.close();
    (this.x as Connection | undefined)?.close();
    await this.scope?.close();
  }

  #services(scope: Scope, signal: AbortSignal): Services {
    this.scope = scope;
    this.env = desktopEnvironment(scope);
    return new Services(scope, this.env, this.onFailure, signal);
  }
}
