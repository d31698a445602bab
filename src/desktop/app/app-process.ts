import { clock, poll } from "../../base/clock.js";
import { AppExit, Halt } from "../../base/halt.js";
import { describeExit } from "../../process/scope.js";

const FOLLOW_MS = 50;
/** An app that restarts itself has no window for a while. A helper that merely outlives the app never opens one. */
const WINDOWLESS_MS = 5000;
/** Of an app that the run did not start, only its windows are known. */
const ADOPTED_WINDOWLESS_MS = 1500;
const STOP_GRACE_MS = 3000;

/** How the process that was started ended, or why it never ran. */
export type Ending = { code: number | null; signal: string | null } | Halt;

/** The app's processes, on whichever machine they run. */
export interface Processes {
  start(onEnd: (ending: Ending) => void, signal: AbortSignal): Promise<void>;
  areRunning(): Promise<boolean>;
  pids(): Promise<number[]>;
  kill(signal: "SIGTERM" | "SIGKILL"): Promise<void>;
  /** The end of their stderr, as a paragraph to append to a message. */
  lastWords(): Promise<string>;
}

export function cannotStart(cause: string): Halt {
  return new Halt("setup", `The app cannot be started: ${cause}.`);
}

export interface Surroundings {
  hasWindow: () => Promise<boolean>;
  /** `isClean`: nothing says that the app failed. */
  onExit: (halt: Halt, isClean: boolean) => Promise<unknown>;
}

/** The app's life. It goes on past a launcher that forks and exits with status 0. */
export class AppProcess {
  hasExited = false;
  /** Its window has opened in this life. Until then, `startMs` is the only limit on a launcher's children. */
  hasShown = false;
  /** Aborts when this life of the app is no longer of interest. */
  #life = new AbortController();

  constructor(
    private readonly processes: Processes,
    private readonly around: Surroundings,
  ) {}

  async start(signal: AbortSignal): Promise<void> {
    this.#life = new AbortController();
    this.hasExited = false;
    this.hasShown = false;
    const life = this.#life.signal;
    await this.processes.start((ending) => {
      if (life.aborted) return;
      if (ending instanceof Halt) void this.around.onExit(ending, false);
      else if (ending.code === 0) this.#follow(life, true);
      else void this.#exited(life, `The app ${describeExit(ending.code, ending.signal)}.`, false, ending.signal);
    }, signal);
  }

  /** Watches an app that was running before the run. */
  adopt(): void {
    this.#follow(this.#life.signal, false);
  }

  async stop(): Promise<void> {
    this.release();
    for (const signal of ["SIGTERM", "SIGKILL"] as const) {
      await this.processes.kill(signal);
      if (await poll(STOP_GRACE_MS, undefined, async () => !(await this.processes.areRunning()))) return;
    }
  }

  lastWords(): Promise<string> {
    return this.processes.lastWords().catch(() => "");
  }

  /** Stops watching. */
  release(): void {
    this.#life.abort(null);
  }

  #follow(life: AbortSignal, wasStarted: boolean): void {
    const follow = async (): Promise<void> => {
      let windowAt = this.hasShown ? clock.now() : Infinity;
      let outlivedLauncher = false;
      for (; ; await clock.sleep(FOLLOW_MS, life)) {
        if (await this.around.hasWindow()) {
          windowAt = clock.now();
          outlivedLauncher ||= wasStarted && (await this.processes.areRunning());
          continue;
        }
        const isRunning = await this.processes.areRunning();
        life.throwIfAborted();
        outlivedLauncher ||= isRunning;
        const patience = isRunning ? WINDOWLESS_MS : wasStarted ? -Infinity : ADOPTED_WINDOWLESS_MS;
        if (clock.now() - windowAt >= patience) break;
      }
      const how = wasStarted && !outlivedLauncher ? "exited with status 0" : "has closed its last window";
      await this.#exited(life, `The app ${how}.`, true);
    };
    // It ends with an error only when released, or when the display has gone, which is reported by itself.
    follow().catch(() => undefined);
  }

  async #exited(life: AbortSignal, sentence: string, isClean: boolean, killedBy?: string | null): Promise<void> {
    await this.around.onExit(
      new AppExit(sentence + (await this.lastWords()), !isClean && killedBy !== "SIGTERM"),
      isClean,
    );
    // Only now, or a step that expects an exit could pass on a crash whose news is still on its way.
    if (life === this.#life.signal) this.hasExited = true;
  }
}
