import path from "node:path";
import { abortable } from "../../clock.js";
import { StepHost } from "../../dsl/host/step-host.js";
import type { Journey } from "../../dsl/journey.js";
import { messageOf } from "../../errors.js";
import { scenariosAt } from "../../suite/scenarios.js";
import type { RunFlags } from "./command.js";
import type { Interrupts } from "./interrupts.js";
import type { Job, Lane, News, Settings } from "./job.js";
import { logBlocked } from "./logs.js";
import { plan, type Plan } from "./plan.js";
import { Readers } from "./readers.js";
import { runOne } from "./run-one.js";

/** Runs jobs in this process, with one warm reader. Each job's step file gets a process that no other has run in. */
export class LocalLane implements Lane {
  readonly #readers = new Readers();
  /** For the only job of a command: the process that validated its step file, which saves starting another. */
  loaded?: { host: StepHost; journey: Journey };

  constructor(
    private readonly settings: Settings,
    private readonly interrupts: Interrupts,
    private readonly mask: (text: string) => string,
  ) {}

  async run(job: Job, tell: (news: News) => void): Promise<void> {
    const { interrupts, loaded, mask } = this;
    // What was asked for the journeys is not meant for a run that only prepares their home.
    const asked = job.slot ? this.settings.flags : { ...this.settings.flags, fromStep: undefined, keep: false };
    const flags = job.line === undefined ? asked : withNoModel(asked);
    if (job.blocked) return logBlocked(job, mask(job.blocked), flags, tell);

    const host = loaded?.host ?? new StepHost((line) => tell({ kind: "output", line: mask(line) }), job.env);
    try {
      let planned: Plan;
      try {
        const journey = loaded?.journey ?? (await abortable(journeyOf(job, host), interrupts.first));
        planned = await plan(job.file, journey, { ...this.settings, flags });
      } catch (error) {
        return logBlocked(job, mask(messageOf(error)), flags, tell);
      }
      const reader = await this.#readers.get(path.dirname(job.file), planned.journey.app?.lang);
      await runOne(job, planned, { flags, hooks: host, reader, interrupts, tell });
    } finally {
      await host.close();
    }
  }

  async close(): Promise<void> {
    await Promise.all([this.#readers.close(), this.loaded?.host.close()]);
  }
}

/** A sentence has one meaning, so there is nothing for a model to pick, and no answer to lock. */
function withNoModel(flags: RunFlags): RunFlags {
  return { ...flags, judge: flags.judge === "mock" ? "mock" : "cues", lock: false, frozen: false };
}

async function journeyOf({ file, line }: Job, host: StepHost): Promise<Journey> {
  if (line === undefined) return host.load(file);
  const { journey, faults, unknown } = scenariosAt({ file, line }, await host.loadPlain(file, { line }))[0]!;
  if (!journey) throw new Error([...faults, ...unknown].join("\n"));
  return journey;
}
