import type { Size } from "../../base/boxes.js";
import type { Halt } from "../../base/halt.js";
import { Scope } from "../../process/scope.js";
import { Services } from "../app/services.js";
import { desktopEnvironment } from "../environment.js";
import type { Connection } from "./connection.js";
import { scaleVariables, startServer, startWindowManager } from "./server.js";

/** A private X server, with its session bus and window manager. No part depends on the app, so it can start ahead. */
export class BareDisplay {
  readonly #ended = new AbortController();
  readonly scope = Scope.create();
  readonly env: NodeJS.ProcessEnv = {};
  readonly services = new Services(this.scope, this.env, (halt) => this.#fail(halt), this.#ended.signal);
  /** Resolves once the server and the bus are up. */
  readonly connected: Promise<Connection>;
  /** Resolves once the window manager is. */
  readonly managed: Promise<void>;
  /** Is told when one of its programs ends. */
  onFailure?: (halt: Halt) => void;
  #x?: Connection;

  constructor(size: Size, scale = 1) {
    const server = this.#startServer(size, scale);
    this.connected = server.then((x) => this.services.startBus().then(() => x));
    this.managed = server.then((x) => startWindowManager(this.services, x));
    Promise.all([this.connected, this.managed]).catch((error: unknown) => this.#ended.abort(error));
  }

  get hasEnded(): boolean {
    return this.#ended.signal.aborted;
  }

  async close(): Promise<void> {
    this.#ended.abort(null);
    // A program that started after the scope had closed would be left behind.
    await Promise.allSettled([this.connected, this.managed]);
    this.#x?.close();
    await this.scope.close();
  }

  async #startServer(size: Size, scale: number): Promise<Connection> {
    Object.assign(this.env, desktopEnvironment(this.scope), scaleVariables(scale));
    this.services.require("Xvfb", "openbox", "dbus-daemon");
    this.#x = await startServer(this.services, size, scale);
    return this.#x;
  }

  #fail(halt: Halt): void {
    this.#ended.abort(halt);
    this.onFailure?.(halt);
  }
}
