import path from "node:path";
import { plural } from "../base/text.js";
import type { EventOf, LogEvent, Status } from "../log/events.js";

/** What the outputs of a suite need to know of one run. It is made from the log alone. */
export interface Summary {
  stepfile: string;
  name: string;
  status: Status;
  log: string;
  ms: number;
  /** Seconds since the epoch. */
  startedAt: number;
  judge: string;
  calls: number;
  flaky: boolean;
  /** How many of its steps passed, but proved little. */
  weak: number;
  cutOff: boolean;
  /** Each with the step that it is about, if any. */
  warnings: { step?: number; text: string }[];
  halt?: EventOf<"halt">;
  start?: EventOf<"start">;
}

/** From the best to the worst. A failure outranks a broken run, since it is certain news about the app. */
const RANKED: Status[] = ["passed", "unverified", "broken", "failed"];

export function worst(statuses: readonly Status[]): Status {
  return RANKED.findLast((status) => statuses.includes(status)) ?? "passed";
}

export function summarise(events: readonly LogEvent[], log: string): Summary {
  const start = events.find((each) => each.event === "start");
  const end = events.find((each) => each.event === "end");
  const startedAt = start?.t ?? 0;
  return {
    stepfile: start?.stepfile ?? "",
    name: start?.name ?? start?.stepfile ?? path.basename(log),
    status: end?.status ?? "broken",
    log,
    ms: end?.ms ?? 1000 * ((events.at(-1)?.t ?? startedAt) - startedAt),
    startedAt,
    judge: start?.judge ?? "",
    calls: end?.usage.calls ?? 0,
    flaky: events.some((each) => each.event === "verify" && each.outcome === "flaky"),
    weak: events.filter((each) => each.event === "verify" && isWeakPass(each)).length,
    cutOff: !end,
    warnings: events.flatMap((each) => {
      const step = "step" in each ? each.step : undefined;
      return ("warnings" in each ? (each.warnings ?? []) : []).map((text) => ({ step, text }));
    }),
    halt: events.find((each) => each.event === "halt"),
    start,
  };
}

/** A log from before the field `weak` has only the warning. */
export function isWeakPass({ ok, weak, warnings }: EventOf<"verify">): boolean {
  return ok && (weak !== undefined || warnings.some((text) => text.includes("proves little")));
}

/** Why a run that is failed or broken is so, in a line and then in full. */
export function causeOf({ halt, start }: Summary): { type: string; headline: string; detail: string } {
  if (!halt)
    return { type: "cut-off", headline: "The log has no end", detail: "The runner was killed, or is still running." };
  const goal = start?.goals?.[halt.step - 1];
  const line = start?.rerun && start.places?.[halt.step - 1]?.line;
  return {
    type: halt.reason,
    headline: `Step ${halt.step}${line ? `, line ${line}` : ""}${goal ? ` (${goal})` : ""}: ${halt.reason}`,
    detail: halt.detail,
  };
}

export function isRed({ status }: Summary): boolean {
  return status === "failed" || status === "broken";
}

/** The runs of one command, or of merged shards. */
export interface Suite<Run extends Summary = Summary> {
  runs: Run[];
  /** A sentence for each thing that is wrong with the suite as a whole, such as a lost shard. */
  faults: string[];
  /** Runs that were planned, and left out after `--bail` or an interrupt. */
  notRun: string[];
}

export function statusOf({ runs, faults, notRun }: Suite): Status {
  return worst([...runs.map(({ status }) => status), ...[...faults, ...notRun].map((): Status => "broken")]);
}

/** How many runs had each status, in words. */
export function tallyOf({ runs, notRun }: Suite): string {
  const counts = {
    ...Object.fromEntries(
      ["passed", "unverified", "failed", "broken"].map((status) => [
        status,
        runs.filter((run) => run.status === status).length,
      ]),
    ),
    "of them flaky": runs.filter((run) => run.flaky && !isRed(run)).length,
    "not run": notRun.length,
  };
  const tally = Object.entries(counts).flatMap(([what, count]) => (count > 0 ? [`${count} ${what}`] : []));
  const weak = runs.reduce((sum, run) => sum + run.weak, 0);
  return [...tally, ...(weak > 0 ? [plural(weak, "weak step")] : [])].join(", ") || "none";
}
