import { readdirSync } from "node:fs";
import path from "node:path";
import { oneLine, without } from "../../base/text.js";
import { haltedStep, readStory, type StepStory, type Story } from "../story.js";

const MOST_LOGS_READ = 200;

/** How the screen at a halt differs from the same step's in a run that passed. */
export interface Difference {
  passing: Story;
  shot: string | null;
  gone: string[];
  added: string[];
}

export function linesOf(text: string): string[] {
  return text.split("\n").map(oneLine).filter(Boolean);
}

/** Against the last run that passed this step. */
export function differenceFromPassing(story: Story): Difference | undefined {
  const pass = lastPassOf(story);
  if (!pass) return undefined;
  const { screen, shot } = pass.step.tries.at(-1)!.verify!;
  const then = linesOf(screen);
  const now = linesOf(haltedStep(story)!.halt!.screen);
  return { passing: pass.story, shot, gone: without(then, now), added: without(now, then) };
}

/** The latest earlier run in the same folder that passed the step which this one halted on. */
export function lastPassOf(story: Story): { story: Story; step: StepStory } | undefined {
  const halted = haltedStep(story);
  if (!halted) return undefined;
  for (const passing of earlierRuns(story)) {
    const step = passing.steps.find(({ number, goal }) => number === halted.number && goal === halted.goal);
    if (passing.status === "passed" && step?.tries.at(-1)?.verify?.ok) return { story: passing, step };
  }
  return undefined;
}

function* earlierRuns({ log, name, startedAt }: Story): Generator<Story> {
  const folder = path.dirname(log);
  // A log's name is its time, its journey and a random part, so other journeys' logs need not be read.
  const journeyIn = (file: string): string | undefined => /^\d{8}-\d{6}-(.*)-\w{6}\.jsonl$/.exec(file)?.[1];
  const own = journeyIn(path.basename(log));
  const files = readdirSync(folder).filter(
    (file) => file.endsWith(".jsonl") && (!own || (journeyIn(file) ?? own) === own),
  );
  for (const file of files.sort().reverse().slice(0, MOST_LOGS_READ)) {
    try {
      const other = readStory(path.join(folder, file));
      if (other.name === name && other.startedAt < startedAt) yield other;
    } catch {
      continue;
    }
  }
}
