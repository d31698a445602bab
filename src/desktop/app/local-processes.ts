import { closeSync, statSync } from "node:fs";
import { withHome } from "../../base/paths.js";
import type { JourneyApp } from "../../dsl/valid.js";
import { whyNotRunnable } from "../../process/programs.js";
import type { Scope } from "../../process/scope.js";
import { allProcesses, variableOf } from "../../process/stat.js";
import { appLastWords, openAppOutput } from "../app-output.js";
import { cannotStart, type Ending, type Processes } from "./app-process.js";

/** Tells the app's processes from the rest of the desktop's, after the one that was started has gone. */
const MARK = "CUESTEP_APP";

/** What an app is started with. */
export interface LocalDesktop {
  readonly scope?: Scope;
  readonly env: NodeJS.ProcessEnv;
  ensureBus(signal: AbortSignal): Promise<void>;
}

export class LocalProcesses implements Processes {
  #leader?: number;

  constructor(
    private readonly session: LocalDesktop,
    private readonly app: JourneyApp,
    private readonly env: Record<string, string>,
  ) {}

  async start(onEnd: (ending: Ending) => void, signal: AbortSignal): Promise<void> {
    const { session, app } = this;
    await session.ensureBus(signal);
    const scope = session.scope!;
    const { command = [] } = app;
    const cwd = withHome(app.cwd, session.env.HOME!);
    const env: NodeJS.ProcessEnv = { ...session.env, ...this.env, ...app.env, PWD: cwd, [MARK]: scope.dir };
    const fault = whyNotRunnable(command[0]!, env.PATH);
    if (fault) throw cannotStart(`${command[0]} ${fault}`);
    if (!statSync(cwd, { throwIfNoEntry: false })?.isDirectory()) throw cannotStart(`its cwd, ${cwd}, is no folder`);

    const files = openAppOutput(scope);
    const child = scope.spawn(command, { env, cwd, stdio: ["ignore", ...files] });
    files.forEach(closeSync);
    this.#leader = child.pid;
    child.once("error", ({ code, message }: NodeJS.ErrnoException) => {
      onEnd(cannotStart(code === "ENOENT" ? `the interpreter of ${command[0]} is missing (see its #! line)` : message));
    });
    child.once("exit", (code, killedBy) => onEnd({ code, signal: killedBy }));
  }

  areRunning(): Promise<boolean> {
    return Promise.resolve(this.#pids().length > 0);
  }

  pids(): Promise<number[]> {
    return Promise.resolve(this.#pids());
  }

  kill(signal: string): Promise<void> {
    for (const pid of this.#pids()) tryKill(pid, signal);
    return Promise.resolve();
  }

  lastWords(): Promise<string> {
    return Promise.resolve(appLastWords(this.session.scope!));
  }

  #pids(): number[] {
    const isOwn = (pid: number): boolean => variableOf(pid, MARK) === this.session.scope!.dir;
    return allProcesses().flatMap(({ pid, session }) => (session === this.#leader || isOwn(pid) ? [pid] : []));
  }
}

function tryKill(pid: number, signal: string): void {
  try {
    process.kill(pid, signal);
  } catch {
    // It has ended since it was listed.
  }
}
