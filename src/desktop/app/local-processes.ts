import type { ChildProcess } from "node:child_process";
import { closeSync, statSync } from "node:fs";
import { execa } from "execa";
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
  #leader?: ChildProcess;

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
    const child = scope.spawn(command, { env, cwd, windowsHide: false, stdio: ["ignore", ...files] });
    files.forEach(closeSync);
    this.#leader = child;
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

  async kill(signal: string): Promise<void> {
    for (const pid of this.#pids()) {
      // Without /f, Windows asks the app to close, which may ask to save.
      if (process.platform === "win32") await execa("taskkill", ["/pid", String(pid), "/t", "/f"], { reject: false });
      else tryKill(process.platform === "linux" ? pid : -pid, signal);
    }
  }

  lastWords(): Promise<string> {
    return Promise.resolve(appLastWords(this.session.scope!));
  }

  /** Only Linux tells which processes the app has started. Elsewhere they end with the first. */
  #pids(): number[] {
    const { pid: leader, exitCode, signalCode } = this.#leader ?? {};
    if (process.platform !== "linux") return leader && exitCode === null && signalCode === null ? [leader] : [];
    const isOwn = (pid: number): boolean => variableOf(pid, MARK) === this.session.scope!.dir;
    return allProcesses().flatMap(({ pid, session }) => (session === leader || isOwn(pid) ? [pid] : []));
  }
}

function tryKill(pid: number, signal: string): void {
  try {
    process.kill(pid, signal);
  } catch {
    // It has ended since it was listed.
  }
}
