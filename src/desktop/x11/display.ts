import { homedir } from "node:os";
import path from "node:path";
import type { Size } from "../../base/boxes.js";
import { abortable } from "../../base/clock.js";
import type { Halt } from "../../base/halt.js";
import { Scope } from "../../process/scope.js";
import { Services } from "../app/services.js";
import { Buses } from "../dbus/buses.js";
import type { DesktopOptions } from "../desktop.js";
import { BareDisplay } from "./bare-display.js";
import { advertise, onDisplay } from "./bus-machine.js";
import { Connection } from "./connection.js";
import { desktopEnvironment } from "../environment.js";
import { findKept, keepDesktop } from "./kept.js";
import { scaleVariables } from "./server.js";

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
  #bare?: BareDisplay;

  constructor(
    private readonly onFailure: (halt: Halt) => void,
    private readonly options: Pick<DesktopOptions, "app" | "needs" | "scale"> = {},
  ) {}

  /** Starts a desktop of the run's own, or goes on from a spare. */
  async start(size: Size, signal: AbortSignal, spare?: BareDisplay): Promise<void> {
    const { scale = 1 } = this.options;
    const bare = (this.#bare = spare ?? new BareDisplay(size, scale));
    this.scope = bare.scope;
    this.env = bare.env;
    this.#variables = scaleVariables(scale);
    bare.onFailure = this.onFailure;
    this.x = await abortable(bare.connected, signal);
    this.buses = new Buses({ ...bare.services.busMachine, ...onDisplay(this.x) }, this.options);
    await abortable(Promise.all([this.ensureBus(signal), bare.managed]), signal);
  }

  async attach(display: string, signal: AbortSignal): Promise<void> {
    this.x = await Connection.open(display);
    const kept = await findKept(this.x);
    this.wasKept = kept !== undefined;
    this.scope = kept?.scope ?? Scope.create();
    this.env = desktopEnvironment(this.scope);
    const services = new Services(this.scope, this.env, this.onFailure, signal);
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
    await (this.#bare ?? this.scope)?.close();
  }
}
