import type { ChildProcess } from "node:child_process";
import { closeSync, openSync } from "node:fs";
import { UsageError } from "../../errors.js";
import { nodeCommand } from "../../paths.js";
import { Scope, describeExit } from "../../process/scope.js";
import { lastWords } from "../../process/tail.js";
import type { Interrupts } from "./interrupts.js";
import type { Job, Lane, News, Settings } from "./job.js";
import { logBlocked } from "./logs.js";
import type { Order, Word } from "./worker.js";

/** Runs jobs in a process of its own, so that one desktop's frames never wait for another's to be read. */
export class WorkerLane implements Lane {
  readonly #scope = Scope.create();
  #worker?: { child: ChildProcess; ready: Promise<void> };

  constructor(
    private readonly settings: Settings,
    interrupts: Interrupts,
  ) {
    for (const abort of ["first", "second"] as const) {
      const signal = interrupts[abort];
      signal.addEventListener("abort", () => this.#send({ abort, detail: (signal.reason as Error).message }));
    }
  }

  run(job: Job, tell: (news: News) => void): Promise<void> {
    const { child } = (this.#worker ??= this.#start());
    this.#send({ job, settings: this.settings });
    let hasLog = false;
    return new Promise<string | undefined>((resolve, reject) => {
      const onExit = (code: number | null, signal: string | null): void => {
        this.#worker = undefined;
        resolve(`The worker process ${describeExit(code, signal)}.${lastWords(this.#scope.path("stderr"))}`);
      };
      const onWord = (word: Word): void => {
        hasLog ||= word.kind === "event";
        if (word.kind === "ready") return;
        if (word.kind !== "done") return tell(word);
        child.off("message", onWord).off("exit", onExit);
        if (word.error === undefined) resolve(undefined);
        else reject(word.isUsage ? new UsageError(word.error) : new Error(word.error));
      };
      child.on("message", onWord).once("exit", onExit);
    }).then((cause) => {
      if (cause && hasLog) tell({ kind: "abandoned", cause });
      else if (cause) logBlocked(job, cause, this.settings.flags, tell);
    });
  }

  close(): Promise<void> {
    return this.#scope.close();
  }

  #start(): { child: ChildProcess; ready: Promise<void> } {
    const stderr = openSync(this.#scope.path("stderr"), "w");
    const child = this.#scope.spawn(nodeCommand("cli/run/worker"), {
      env: process.env,
      stdio: ["ignore", "ignore", stderr],
      ipc: true,
    });
    closeSync(stderr);
    return { child, ready: new Promise((resolve) => child.once("message", () => resolve())) };
  }

  #send(order: Order): void {
    const worker = this.#worker;
    // A send fails only when the process has gone, and its exit says more about that.
    void worker?.ready.then(() => worker.child.send(order, () => undefined));
  }
}
