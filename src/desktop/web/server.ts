import { once } from "node:events";
import { closeSync } from "node:fs";
import { connect } from "node:net";
import { poll, seconds } from "../../base/clock.js";
import { AppExit, Halt } from "../../base/halt.js";
import { statOrNothing, withHome } from "../../base/paths.js";
import { portOf } from "../../base/urls.js";
import type { JourneyApp } from "../../dsl/valid.js";
import { whyNotRunnable } from "../../process/programs.js";
import { Scope, describeExit } from "../../process/scope.js";
import { appLastWords, openAppOutput } from "../app-output.js";
import { appEnvironment } from "../environment.js";

const CONNECT_LIMIT_MS = 1000;

/** A web app's server, which its `command` starts. */
export class Server {
  readonly #scope = Scope.create();
  #isStopped = false;

  /** Its stdout and stderr go in `output`, or else nowhere that outlasts it. */
  constructor(
    private readonly app: JourneyApp,
    private readonly onExit: (halt: Halt) => void,
    private readonly output?: Scope,
  ) {}

  /** Waits until it takes connections. `inherited` has its `HOME`. */
  async start(inherited: NodeJS.ProcessEnv, signal: AbortSignal): Promise<void> {
    const { command = [], url, startMs } = this.app;
    const { host, protocol } = new URL(url!);
    const output = this.output ?? this.#scope;
    const cwd = withHome(this.app.cwd, inherited.HOME!);
    // Some development servers would open a browser of their own.
    const env = {
      ...inherited,
      PORT: String(portOf(url!)),
      BROWSER: "none",
      ...this.app.env,
      PWD: cwd,
    } as NodeJS.ProcessEnv;
    const refuse = (cause: string): Halt => new Halt("setup", `The app's server cannot be started: ${cause}.`);
    const fault = whyNotRunnable(command[0]!, env.PATH);
    if (fault) throw refuse(`${command[0]} ${fault}`);
    if (protocol === "file:") throw refuse("the APP's url is a file. Give the server's address, or no command");
    if (!statOrNothing(cwd)?.isDirectory()) throw refuse(`its cwd, ${cwd}, is no folder`);
    // That may be an older build, which would be tested in place of this one.
    if (await answers(url!))
      throw refuse(`another program is listening at ${host}. Stop it, or leave the command out to test that one`);

    const files = openAppOutput(output);
    const child = this.#scope.spawn(command, { env, cwd, stdio: ["ignore", ...files] });
    files.forEach(closeSync);
    child.once("error", ({ message }) => this.onExit(refuse(message)));
    child.once("exit", (code, killedBy) => {
      // With status 0, it has left the server running behind it.
      if (this.#isStopped || code === 0) return;
      const detail = `The app's server ${describeExit(code, killedBy)}.${appLastWords(output)}`;
      this.onExit(new AppExit(detail, killedBy !== "SIGTERM"));
    });
    if (await poll(startMs, signal, () => answers(url!))) return;
    throw new Halt("timeout", `Nothing listened at ${host} in ${seconds(startMs)}.${appLastWords(output)}`);
  }

  async stop(): Promise<void> {
    if (this.#isStopped) return;
    this.#isStopped = true;
    await this.#scope.close();
  }
}

export async function startServerAlone(
  app: JourneyApp,
  home: string,
  env: Record<string, string>,
  signal: AbortSignal,
): Promise<Server> {
  const exited = new AbortController();
  const server = new Server(app, (halt) => exited.abort(halt));
  try {
    await server.start(
      { ...appEnvironment(process.env), HOME: home, ...env },
      AbortSignal.any([signal, exited.signal]),
    );
    return server;
  } catch (error) {
    await server.stop();
    throw error;
  }
}

async function answers(url: string): Promise<boolean> {
  const socket = connect({ host: new URL(url).hostname.replaceAll(/[[\]]/g, ""), port: portOf(url) });
  try {
    await once(socket, "connect", { signal: AbortSignal.timeout(CONNECT_LIMIT_MS) });
    return true;
  } catch {
    return false;
  } finally {
    socket.destroy();
  }
}
