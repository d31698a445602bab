import { homedir } from "node:os";
import path from "node:path";
import type { Size } from "../../base/boxes.js";
import type { Halt } from "../../base/halt.js";
import { Scope } from "../../process/scope.js";
import { Connection } from "./connection.js";
import { desktopEnvironment } from "./environment.js";
import { findKept, keepDesktop } from "./kept.js";
import { Services } from "./services.js";

/** A display, and the home, bus and environment that an app gets on it. */
export class Display {
  x!: Connection;
  scope?: Scope;
  env: NodeJS.ProcessEnv = {};
  /** An earlier run left this desktop up, and it outlives this one. */
  wasKept = false;

  constructor(private readonly onFailure: (halt: Halt) => void) {}

  /** Starts a desktop of the run's own. */
  async start(size: Size, signal: AbortSignal): Promise<void> {
    const services = this.#services(Scope.create(), signal);
    services.require("Xvfb", "openbox", "dbus-daemon");
    this.x = await services.startServer(size);
    await Promise.all([services.startBus(), services.startWindowManager(this.x)]);
  }

  async attach(display: string, signal: AbortSignal): Promise<void> {
    this.x = await Connection.open(display);
    const kept = await findKept(this.x);
    this.wasKept = kept !== undefined;
    this.#services(kept?.scope ?? Scope.create(), signal);
    const XAUTHORITY = process.env.XAUTHORITY ?? path.join(homedir(), ".Xauthority");
    Object.assign(this.env, kept?.addresses ?? { DISPLAY: display, XAUTHORITY });
  }

  /** On another's display, a bus is needed only if the run starts the app. */
  async ensureBus(signal: AbortSignal): Promise<void> {
    if (this.env.DBUS_SESSION_BUS_ADDRESS) return;
    const services = new Services(this.scope!, this.env, this.onFailure, signal);
    services.require("dbus-daemon");
    await services.startBus();
  }

  keep(): Promise<void> {
    return keepDesktop(this.x, this.scope!, this.env);
  }

  async close(): Promise<void> {
    (this.x as Connection | undefined)?.close();
    await this.scope?.close();
  }

  #services(scope: Scope, signal: AbortSignal): Services {
    this.scope = scope;
    this.env = desktopEnvironment(scope);
    return new Services(scope, this.env, this.onFailure, signal);
  }
}
