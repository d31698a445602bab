import type { ChildProcess } from "node:child_process";
import { closeSync, openSync } from "node:fs";
import { within } from "../base/clock.js";
import { UsageError } from "../base/errors.js";
import { nodeCommand } from "../base/paths.js";
import { Scope, describeExit } from "../process/scope.js";
import { lastWords } from "../process/tail.js";
import { withoutSecrets } from "../secrets/load.js";
import type { Lane, RunRequest } from "./lane.js";
import { logBlocked } from "./logs.js";
import type { RunUpdate } from "./reporter.js";
import type { Interrupts, Settings } from "./settings.js";
import type { WorkerMessage, WorkerRequest } from "./worker.js";

const CLOSE_LIMIT_MS = 15_000;

/** Runs requests in a process of its own, so that one desktop's frames never wait for another's to be read. */
export class WorkerLane implements Lane {
  readonly #scope = Scope.create();
  #worker?: { child: ChildProcess; ready: Promise<void> };

  constructor(
    private readonly settings: Settings,
    interrupts: Interrupts,
  ) {
    for (const abort of ["signal", "forceQuitSignal"] as const) {
      const signal = interrupts[abort];
      signal.addEventListener("abort", () => this.#send({ abort, detail: (signal.reason as Error).message }));
    }
  }

  run(request: RunRequest, onUpdate: (update: RunUpdate) => void): Promise<void> {
    const { child } = (this.#worker ??= this.#start());
    this.#send({ request, settings: this.settings });
    let hasLog = false;
    return new Promise<string | undefined>((resolve, reject) => {
      const onExit = (code: number | null, signal: string | null): void => {
        this.#worker = undefined;
        resolve(`The worker process ${describeExit(code, signal)}.${lastWords(this.#scope.path("stderr"))}`);
      };
      const onMessage = (message: WorkerMessage): void => {
        hasLog ||= message.kind === "event";
        if (message.kind === "ready") return;
        if (message.kind !== "done") return onUpdate(message);
        child.off("message", onMessage).off("exit", onExit);
        if (message.error === undefined) resolve(undefined);
        else reject(message.isUsage ? new UsageError(message.error) : new Error(message.error));
      };
      child.on("message", onMessage).once("exit", onExit);
    }).then((cause) => {
      if (cause && hasLog) onUpdate({ kind: "abandoned", cause });
      else if (cause) logBlocked(request, cause, this.settings.flags, onUpdate);
    });
  }

  /** Only the worker knows what it has started ahead, and can wait until that has gone. */
  async close(): Promise<void> {
    const child = this.#worker?.child;
    if (child?.connected) {
      this.#send({ close: true });
      await within(CLOSE_LIMIT_MS, new Promise((resolve) => child.once("exit", resolve)), () => undefined);
    }
    await this.#scope.close();
  }

  #start(): { child: ChildProcess; ready: Promise<void> } {
    const stderr = openSync(this.#scope.path("stderr"), "w");
    const child = this.#scope.spawn(nodeCommand("suite/worker"), {
      env: withoutSecrets(process.env),
      stdio: ["ignore", "ignore", stderr],
      ipc: true,
    });
    closeSync(stderr);
    return { child, ready: new Promise((resolve) => child.once("message", () => resolve())) };
  }

  #send(request: WorkerRequest): void {
    const worker = this.#worker;
    // A send fails only when the process has gone, and its exit says more about that.
    void worker?.ready.then(() => worker.child.send(request, () => undefined));
  }
}
