// The process behind a `WorkerLane`.
import { UsageError, explanationOf } from "../../errors.js";
import { Halt } from "../../halt.js";
import { secretsOf, type Job, type News, type Settings } from "./job.js";
import { LocalLane } from "./local-lane.js";

export type Order = { job: Job; settings: Settings } | { abort: "first" | "second"; detail: string };
export type Word = News | { kind: "ready" } | { kind: "done"; error?: string; isUsage?: boolean };

const aborts = { first: new AbortController(), second: new AbortController() };
const say = (word: Word): void => void process.send?.(word, undefined, undefined, () => undefined);
let lane: LocalLane | undefined;

process.on("message", (order: Order) => {
  if ("abort" in order) return aborts[order.abort].abort(new Halt("interrupted", order.detail));
  lane ??= new LocalLane(
    order.settings,
    { first: aborts.first.signal, second: aborts.second.signal },
    secretsOf(order.settings).maskOutput,
  );
  lane.run(order.job, say).then(
    () => say({ kind: "done" }),
    (error) => say({ kind: "done", error: explanationOf(error), isUsage: error instanceof UsageError }),
  );
});
say({ kind: "ready" });
