import { realpathSync, statSync } from "node:fs";
import path from "node:path";
import { UsageError } from "../base/errors.js";
import { isInside } from "../base/paths.js";
import type { CueState, EventOf, LogEvent } from "../log/events.js";
import { readLog } from "../log/reader.js";
import { isWeakPass, summarise, type Summary } from "./summary.js";

/** The events of one try. A halt can come before the second or the third. */
export interface Try {
  choice: EventOf<"choice">;
  act?: EventOf<"act">;
  verify?: EventOf<"verify">;
}

export type StepOutcome = "passed" | "flaky" | "unverified" | "skipped" | "halted" | "cut off" | "not run";

export interface StepStory {
  number: number;
  goal: string;
  place?: { file: string; line: number };
  outcome: StepOutcome;
  /** It let the run go on, but proves little or nothing. */
  weak: boolean;
  tries: Try[];
  popups: EventOf<"popup">[];
  skip?: EventOf<"skip">;
  halt?: EventOf<"halt">;
  ms: number;
  tokens: number;
}

/** A run's log, sorted into steps and tries. */
export interface Story extends Summary {
  run: string;
  events: LogEvent[];
  steps: StepStory[];
  secretShown: boolean;
  /** Only if its file is there. */
  recording?: { file: string; firstFrame: number };
}

export function readStory(log: string): Story {
  return storyOf(readLog(log).events, log);
}

/** For an output that has nothing to say of a log with no events. */
export function readWholeStory(log: string): Story {
  const story = readStory(log);
  if (story.events.length === 0) throw new UsageError(`The log ${log} is empty: the run ended before it began.`);
  return story;
}

export function storyOf(events: LogEvent[], log: string): Story {
  const summary = summarise(events, log);
  const { start } = summary;
  const byStep = new Map<number, LogEvent[]>((start?.goals ?? []).map((_, at) => [at + 1, []]));
  for (const event of events) if ("step" in event) byStep.set(event.step, [...(byStep.get(event.step) ?? []), event]);
  const secretShown = events.some(
    (each) => (each.event === "end" && each.secretShown) || ("screen" in each && each.screen.includes("[secret]")),
  );
  const recorded = events.find((each) => each.event === "recording");
  const file = secretShown ? undefined : artefact({ log }, recorded?.video);
  return {
    ...summary,
    run: events[0]?.run ?? path.parse(log).name,
    events,
    steps: [...byStep].sort(([a], [b]) => a - b).map(([number, own]) => stepOf(number, own, start)),
    secretShown,
    recording: file ? { file, firstFrame: recorded!.firstFrame } : undefined,
  };
}

function stepOf(number: number, events: LogEvent[], start?: EventOf<"start">): StepStory {
  const tries: Try[] = [];
  for (const event of events) {
    if (event.event === "choice") tries.push({ choice: event });
    if (event.event === "act" || event.event === "verify") Object.assign(tries.at(-1) ?? {}, { [event.event]: event });
  }
  const skip = events.find((each) => each.event === "skip");
  const halt = events.find((each) => each.event === "halt");
  const last = events.findLast((each) => each.event === "verify");
  const outcome = halt ? "halted" : skip ? "skipped" : outcomeOf(last, events.length > 0);
  const usages = events.flatMap((each) => ("usage" in each && each.usage) || []);
  return {
    number,
    goal: start?.goals?.[number - 1] ?? tries[0]?.choice.goal ?? "",
    place: start?.places?.[number - 1] ?? undefined,
    outcome,
    weak: outcome === "unverified" || (!halt && last !== undefined && isWeakPass(last)),
    ...{ tries, skip, halt },
    popups: events.filter((each) => each.event === "popup"),
    ms: skip?.ms ?? last?.ms ?? 1000 * ((events.at(-1)?.t ?? 0) - (events[0]?.t ?? 0)),
    tokens: usages.reduce((sum, { input_tokens = 0, output_tokens = 0 }) => sum + input_tokens + output_tokens, 0),
  };
}

function outcomeOf(last: EventOf<"verify"> | undefined, hasBegun: boolean): StepOutcome {
  if (!last?.ok) return hasBegun ? "cut off" : "not run";
  if (last.outcome && last.outcome !== "unmet") return last.outcome;
  return last.p === null ? "unverified" : last.try > 1 ? "flaky" : "passed";
}

/** A file that a log names, if it is there. A log may be anyone's, so it can name none outside its own folder. */
export function artefact({ log }: Pick<Summary, "log">, name: string | null | undefined): string | undefined {
  if (!name) return undefined;
  try {
    const folder = realpathSync(path.dirname(log));
    const file = realpathSync(path.resolve(folder, name));
    return isInside(file, folder) && statSync(file).isFile() ? file : undefined;
  } catch {
    return undefined;
  }
}

export function haltedStep({ steps }: Story): StepStory | undefined {
  return steps.find(({ halt }) => halt);
}

/** The cues as they stood when the step last looked. */
export function lastCues({ halt, tries }: StepStory): CueState[] {
  return halt?.cues?.length ? halt.cues : (tries.findLast(({ verify }) => verify)?.verify!.cues ?? []);
}

/** The screenshot from before a step's first action. */
export function shotBefore(story: Story, step: StepStory): string | null | undefined {
  const earlier = story.steps.findLast(({ number, tries }) => number < step.number && tries.at(-1)?.verify);
  return step.tries[0]?.choice.shot ?? earlier?.tries.at(-1)!.verify!.shot;
}

/** When a try first sent the app input, in seconds since the epoch. */
export function inputTime({ choice, act }: Try): number {
  return act ? act.t - (act.ms - (act.leadMs ?? 0)) / 1000 : choice.t;
}

/** A file's path from the folder that the run was started in, if it is inside that. */
export function fromCwd({ start }: Summary, file: string): string {
  const relative = start?.cwd && path.relative(start.cwd, path.resolve(start.cwd, file));
  return relative && !relative.startsWith("..") ? relative : file;
}

/** The folder that holds a run's artefacts. */
export function runDirOf({ log }: Pick<Summary, "log">): string {
  return path.join(path.dirname(log), path.basename(log, ".jsonl"));
}
