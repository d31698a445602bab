// The process behind a `WorkerLane`.
import { UsageError, explanationOf } from "../base/errors.js";
import { Halt } from "../base/halt.js";
import { tuneV8 } from "../base/v8.js";
import type { RunRequest } from "./lane.js";
import { LocalLane } from "./local-lane.js";
import type { RunUpdate } from "./reporter.js";
import { secretsOf, type Interrupts, type Settings } from "./settings.js";

export type WorkerRequest =
  { request: RunRequest; settings: Settings } | { abort: keyof Interrupts; detail: string } | { close: true };
export type WorkerMessage = RunUpdate | { kind: "ready" } | { kind: "done"; error?: string; isUsage?: boolean };

const aborts = { signal: new AbortController(), forceQuitSignal: new AbortController() };
const interrupts = { signal: aborts.signal.signal, forceQuitSignal: aborts.forceQuitSignal.signal };
const send = (message: WorkerMessage): void => void process.send?.(message, undefined, undefined, () => undefined);
let lane: LocalLane | undefined;

tuneV8();
process.on("message", (message: WorkerRequest) => {
  if ("abort" in message) return aborts[message.abort].abort(new Halt("interrupted", message.detail));
  if ("close" in message) return void Promise.allSettled([lane?.close()]).then(() => process.exit());
  lane ??= new LocalLane(message.settings, interrupts, secretsOf(message.settings).maskOutput);
  lane.run(message.request, send).then(
    () => send({ kind: "done" }),
    (error) => send({ kind: "done", error: explanationOf(error), isUsage: error instanceof UsageError }),
  );
});
send({ kind: "ready" });
