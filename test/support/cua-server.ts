import type { ChildProcess } from "node:child_process";
import { once } from "node:events";
import { closeSync, openSync, readFileSync, readdirSync } from "node:fs";
import { execa } from "execa";
import { poll } from "../../src/base/clock.js";
import { packaged } from "../../src/base/paths.js";
import { Display } from "../../src/desktop/x11/display.js";

const PYTHON = packaged("node_modules/.cache/cua-server/bin/python");

/** The real cua-computer-server, on loopback, on a private Xvfb. The benchmark uses it too. */
export class CuaHost {
  readonly #session = new Display(() => undefined);
  #server?: ChildProcess;
  #starts = 0;
  port = 0;

  static async start(): Promise<CuaHost> {
    await execa(packaged("scripts/install-cua-server"));
    const host = new CuaHost();
    await host.#session.start({ width: 1440, height: 1080 }, new AbortController().signal);
    await host.startServer().catch(async (error: unknown) => {
      await host.stop();
      throw error;
    });
    return host;
  }

  get url(): string {
    return `http://127.0.0.1:${this.port}`;
  }

  /** What a program needs to open a window there. */
  get env(): NodeJS.ProcessEnv {
    // Nothing else is passed on: with a CONTAINER_NAME, the server would ask Cua's cloud about keys.
    const { PATH, HOME, TMPDIR, DISPLAY, XAUTHORITY } = this.#session.env;
    return { PATH, HOME, TMPDIR, DISPLAY, XAUTHORITY };
  }

  /** On the same port as before, if it has run before. */
  async startServer(env: NodeJS.ProcessEnv = {}): Promise<void> {
    this.#starts += 1;
    const log = openSync(this.#logFile, "a");
    const command = [PYTHON, "-m", "computer_server", "--port", String(this.port), "--log-level", "debug"];
    const server = (this.#server = this.#session.scope!.spawn(command, {
      env: { ...this.env, CUA_TELEMETRY_ENABLED: "false", ...env },
      stdio: ["ignore", log, log],
    }));
    closeSync(log);
    const port = (): string | undefined => /running on http:\/\/127\.0\.0\.1:(\d+)/.exec(this.log())?.[1];
    await poll(60_000, undefined, async () => port() ?? server.exitCode !== null);
    if (!port()) throw new Error(`cua-computer-server did not start:\n${this.log()}`);
    this.port = Number(port());
  }

  async killServer(): Promise<void> {
    if (this.#server!.signalCode) return;
    const exited = once(this.#server!, "exit");
    this.#server!.kill("SIGKILL");
    await exited;
  }

  /** All that the server has said, at its most talkative. */
  log(): string {
    return readFileSync(this.#logFile, "utf8");
  }

  /** The folders that runs have left on the desktop. */
  leftovers(): string[] {
    return readdirSync(this.env.TMPDIR!).filter((name) => !name.endsWith(".lock"));
  }

  stop(): Promise<void> {
    return this.#session.close();
  }

  get #logFile(): string {
    return this.#session.scope!.path(`cua-server-${this.#starts}.log`);
  }
}
