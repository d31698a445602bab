import type { Size } from "../../base/boxes.js";
import { Scope } from "../../process/scope.js";
import { Services } from "../app/services.js";
import { desktopEnvironment } from "../environment.js";
import type { Connection } from "./connection.js";
import { scaleVariables, startServer, startWindowManager } from "./server.js";

/** A private X server, with its session bus and window manager. Nothing in it depends on the app, so it can start ahead. */
export class BareDisplay {
  readonly #ended = new AbortController();
  /** Aborts when it is closed, or with a `Halt` when one of its programs ends. */
  readonly signal: AbortSignal = this.#ended.signal;
  readonly scope = Scope.create();
  readonly env: NodeJS.ProcessEnv;
  readonly services: Services;
  /** Once the server and the bus are up. */
  readonly connected: Promise<Connection>;
  /** Once the window manager is too. */
  readonly managed: Promise<void>;
  readonly #server: Promise<Connection>;

  constructor(size: Size, scale = 1) {
    this.env = { ...desktopEnvironment(this.scope), ...scaleVariables(scale) };
    this.services = new Services(this.scope, this.env, (halt) => this.#ended.abort(halt), this.signal);
    this.#server = startServer(this.services, size, scale);
    this.connected = this.#server.then((x) => this.services.startBus().then(() => x));
    this.managed = this.#server.then((x) => startWindowManager(this.services, x));
    for (const start of [this.connected, this.managed]) start.catch((error: unknown) => this.#ended.abort(error));
  }

  async close(): Promise<void> {
    this.#ended.abort(null);
    // A program that started after the scope had closed would be left behind.
    await Promise.allSettled([this.connected, this.managed]);
    await this.#server.then(
      (x) => x.close(),
      () => undefined,
    );
    await this.scope.close();
  }
}
