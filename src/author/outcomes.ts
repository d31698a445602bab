import { readFileSync } from "node:fs";
import path from "node:path";
import { messageOf } from "../base/errors.js";
import { Halt, STATUS_OF } from "../base/halt.js";
import { shortPath } from "../base/paths.js";
import { oneLine } from "../base/text.js";
import { writeOutput } from "../base/write-output.js";
import { encodeView } from "../evidence/image.js";
import { artefact } from "../outputs/story.js";
import { causeOf } from "../outputs/summary.js";
import type { FinishedRun } from "../suite/reporter.js";
import type { Result } from "./authoring.js";
import { bugReport, type BugFacts } from "./bug-report.js";
import { Bug, Stopped } from "./endings.js";
import type { AuthorLog } from "./log.js";
import type { Trail } from "./trail.js";

type Journeyed = Pick<BugFacts, "title" | "sentences" | "expected">;

/** The result of an error on a live app: a bug report if the app is at fault. */
export async function resultOfError(error: unknown, facts: Journeyed, log: AuthorLog, trail?: Trail): Promise<Result> {
  const actual = log.mask(messageOf(error));
  if (error instanceof Bug || (error instanceof Halt && STATUS_OF[error.reason] === "failed")) {
    return reportBug(
      { ...facts, actual, screen: trail?.view.screen ?? "" },
      log,
      await (trail && encodeView(trail.view)),
    );
  }
  if (!(error instanceof Halt || error instanceof Stopped)) throw error;
  return { status: "broken", reason: error.reason, detail: `Nothing was written. ${actual}` };
}

/** The result of a replay that halted on a check, which only a replay asks. */
export function resultOfCheck(run: FinishedRun, facts: Journeyed, log: AuthorLog): Result {
  const shot = artefact(run, run.halt!.shot);
  return reportBug(
    { ...facts, actual: run.halt!.detail, screen: run.halt!.screen },
    log,
    shot ? readFileSync(shot) : undefined,
  );
}

/** Writes the step file if both replays passed. Otherwise its text is put by the log, so that no work is lost. */
export function keepIfPassed(file: string, text: string, runs: readonly FinishedRun[], log: AuthorLog): Result {
  if (runs.length === 2 && runs.every(({ status }) => status === "passed")) {
    writeOutput(file, text);
    return { status: "written", stepfile: file, detail: `Wrote ${shortPath(file)}. It passed both replays.` };
  }
  const draft = log.attach(`${path.basename(file)}.txt`, text);
  const { status, why } = whyNotPassed(runs);
  return { status, draft, detail: `${shortPath(file)} was not written: ${why}\nThe draft is ${shortPath(draft)}` };
}

/** What the replays warned of, such as a weak step or a traceback. */
export function warningsIn(runs: readonly FinishedRun[]): string[] {
  const all = runs.flatMap(({ warnings }) => warnings.map(({ step, text }) => (step ? `Step ${step}: ${text}` : text)));
  return [...new Set(all)];
}

export function whyNotPassed(runs: readonly FinishedRun[]): { status: Result["status"]; why: string } {
  const at = runs.findIndex(({ status }) => status !== "passed");
  const run = runs[at];
  if (!run) return { status: "broken", why: "the replays were cut short." };
  const cause = run.halt ? `${causeOf(run).headline}. ${run.halt.detail}` : "A step has nothing to verify.";
  return {
    status: run.status === "broken" ? "broken" : "not-kept",
    why: `replay ${at + 1} of 2 was ${run.status}. ${cause}`,
  };
}

function reportBug(facts: BugFacts, log: AuthorLog, picture?: Buffer): Result {
  const shot = picture && path.basename(log.attach("bug.png", picture));
  const report = log.attach("bug.md", log.mask(bugReport({ ...facts, shot })));
  const place = facts.sentences.at(-1)?.place;
  const detail = [
    `The app does not do what the journey expects${place ? `, at ${shortPath(place.file)}:${place.line}` : ""}. Nothing was written.`,
    `  Expected: ${oneLine(log.mask(facts.expected))}`,
    `  Actual:   ${oneLine(facts.actual)}`,
    `Bug report: ${shortPath(report)}`,
  ];
  return { status: "bug", report, detail: detail.join("\n") };
}
