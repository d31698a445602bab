import { closeSync, statSync } from "node:fs";
import { clock, poll } from "../../clock.js";
import type { JourneyApp } from "../../dsl/journey.js";
import { Halt } from "../../halt.js";
import { whyNotRunnable } from "../../process/programs.js";
import { describeExit, type Scope } from "../../process/scope.js";
import { allProcesses, variableOf } from "../../process/stat.js";
import { appLastWords, openAppOutput } from "./app-output.js";

/** Tells the app's processes from the rest of the desktop's, after the one that was started has gone. */
const MARK = "CUESTEP_APP";
const FOLLOW_MS = 50;
/** An app that restarts itself has no window for a while. A helper that merely outlives the app never opens one. */
const WINDOWLESS_MS = 5000;
/** Of an app that the run did not start, only its windows are known. */
const ADOPTED_WINDOWLESS_MS = 1500;
const STOP_GRACE_MS = 3000;

export interface Surroundings {
  env: () => NodeJS.ProcessEnv;
  hasWindow: () => Promise<boolean>;
  /** `isClean`: nothing says that the app failed. */
  onExit: (halt: Halt, isClean: boolean) => unknown;
}

/** The app's life. It goes on past a launcher that forks and exits with status 0. */
export class AppProcess {
  hasExited = false;
  /** Its window has opened in this life. Until then, `startMs` is the only limit on a launcher's children. */
  hasShown = false;
  #session?: number;
  /** Aborts when this life of the app is no longer of interest. */
  #life = new AbortController();

  constructor(
    private readonly scope: Scope,
    private readonly app: JourneyApp,
    private readonly around: Surroundings,
  ) {}

  start(): void {
    const { command = [], cwd } = this.app;
    const env: NodeJS.ProcessEnv = { ...this.around.env(), PWD: cwd, [MARK]: this.scope.dir };
    const refuse = (cause: string): Halt => new Halt("setup", `The app cannot be started: ${cause}.`);
    const fault = whyNotRunnable(command[0]!, env.PATH);
    if (fault) throw refuse(`${command[0]} ${fault}`);
    if (!statSync(cwd, { throwIfNoEntry: false })?.isDirectory()) throw refuse(`its cwd, ${cwd}, is no folder`);

    const files = openAppOutput(this.scope);
    const child = this.scope.spawn(command, { env, cwd, stdio: ["ignore", ...files] });
    files.forEach(closeSync);
    [this.#session, this.#life, this.hasExited, this.hasShown] = [child.pid, new AbortController(), false, false];
    const life = this.#life.signal;
    child.once("error", ({ code, message }: NodeJS.ErrnoException) => {
      const cause = code === "ENOENT" ? `the interpreter of ${command[0]} is missing (see its #! line)` : message;
      this.around.onExit(refuse(cause), false);
    });
    child.once("exit", (code, signal) => {
      if (life.aborted) return;
      if (code === 0) this.#follow(life, true);
      else this.#exited(`The app ${describeExit(code, signal)}.`, false);
    });
  }

  /** Watches an app that was running before the run. */
  adopt(): void {
    this.#follow(this.#life.signal, false);
  }

  async stop(): Promise<void> {
    this.release();
    for (const signal of ["SIGTERM", "SIGKILL"]) {
      for (const pid of this.#pids()) tryKill(pid, signal);
      if (await poll(STOP_GRACE_MS, undefined, () => Promise.resolve(this.#pids().length === 0))) return;
    }
  }

  /** Stops watching. */
  release(): void {
    this.#life.abort(null);
  }

  #follow(life: AbortSignal, wasStarted: boolean): void {
    const follow = async (): Promise<void> => {
      let [windowAt, outlivedLauncher] = [this.hasShown ? clock.now() : Infinity, false];
      for (; ; await clock.sleep(FOLLOW_MS, life)) {
        if (await this.around.hasWindow()) {
          windowAt = clock.now();
          outlivedLauncher ||= this.#pids().length > 0;
          continue;
        }
        life.throwIfAborted();
        const isRunning = this.#pids().length > 0;
        outlivedLauncher ||= isRunning;
        const patience = isRunning ? WINDOWLESS_MS : wasStarted ? -Infinity : ADOPTED_WINDOWLESS_MS;
        if (clock.now() - windowAt >= patience) break;
      }
      const how = wasStarted && !outlivedLauncher ? "exited with status 0" : "has closed its last window";
      this.#exited(`The app ${how}.`, true);
    };
    // It ends with an error only when released, or when the display has gone, which is reported by itself.
    follow().catch(() => undefined);
  }

  #exited(sentence: string, isClean: boolean): void {
    this.hasExited = true;
    this.around.onExit(new Halt("app-exited", sentence + appLastWords(this.scope)), isClean);
  }

  #pids(): number[] {
    const isOwn = (pid: number): boolean => variableOf(pid, MARK) === this.scope.dir;
    return allProcesses().flatMap(({ pid, session }) => (session === this.#session || isOwn(pid) ? [pid] : []));
  }
}

function tryKill(pid: number, signal: string): void {
  try {
    process.kill(pid, signal);
  } catch {
    // It has ended since it was listed.
  }
}
