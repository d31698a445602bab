import { clock } from "../base/clock.js";
import type { JourneyApp } from "../dsl/valid.js";
import type { FinishedRun } from "../suite/reporter.js";
import { runQuietly } from "../suite/run-suite.js";
import type { Interrupts, Settings } from "../suite/settings.js";
import type { Lead } from "./start.js";
import type { Folder } from "./write/folder.js";
import { stepFileOf, type Draft } from "./write/step-file.js";
import { startStep } from "./write/steps.js";

export interface Subject {
  app: JourneyApp;
  lead?: Lead;
  /** Cues for the first screen. */
  firstCues: string[];
}

/** Writes step files, and runs them as a user would, each on a fresh desktop. */
export class Replays {
  constructor(
    readonly folder: Folder,
    private readonly subject: Subject,
    private readonly settings: Settings,
    private readonly interrupts: Interrupts,
    /** By the clock. `interrupts.signal` aborts then. */
    private readonly deadline: number,
  ) {}

  get isOver(): boolean {
    return this.interrupts.signal.aborted;
  }

  get msLeft(): number {
    return this.deadline - clock.now();
  }

  write(draft: Omit<Draft, "app" | "lead">): void {
    const { app, lead, firstCues } = this.subject;
    const steps = lead ? draft.steps : [startStep(firstCues), ...draft.steps];
    this.folder.writeSteps(draft.file, stepFileOf({ ...draft, app, lead, steps }));
  }

  /** Gives each file's run, unless that was cut short or never began. */
  async run(files: string[], onRun?: (run: FinishedRun) => void): Promise<Map<string, FinishedRun>> {
    if (files.length === 0 || this.isOver) return new Map();
    const runs = await runQuietly(files, this.settings, this.interrupts, onRun);
    return new Map(runs.filter(({ halt }) => halt?.reason !== "interrupted").map((run) => [run.stepfile, run]));
  }
}
