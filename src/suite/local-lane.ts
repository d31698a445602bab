import path from "node:path";
import { abortable } from "../base/clock.js";
import { messageOf } from "../base/errors.js";
import { SpareDisplays, isPrivateX11, preloadDesktop } from "../desktop/registry.js";
import type { StepHost } from "../journeys/host/step-host.js";
import { scenariosAt } from "../journeys/scenarios.js";
import type { Journey } from "../runner/journey.js";
import { Hosts } from "./hosts.js";
import type { Lane, RunRequest } from "./lane.js";
import { logBlocked } from "./logs.js";
import { plan, type Plan } from "./plan.js";
import { Readers } from "./readers.js";
import type { RunUpdate } from "./reporter.js";
import { runOne, type Follow } from "./run-one.js";
import type { Interrupts, RunFlags, Settings } from "./settings.js";

/** Runs requests in this process, with one warm reader. A step file's code gets a process that no other has run in. */
export class LocalLane implements Lane {
  readonly #readers = new Readers();
  readonly #hosts = new Hosts();
  readonly #spares: SpareDisplays;
  /** For the only request of a command: the process that validated its step file, which saves starting another. */
  loaded?: { host: StepHost; journey: Journey };

  constructor(
    private readonly settings: Settings,
    private readonly interrupts: Interrupts,
    private readonly mask: (text: string) => string,
    private readonly follow?: Follow,
  ) {
    this.#spares = new SpareDisplays(settings.flags);
  }

  /** Gets the first run's desktop under way, while the step files load. */
  async warmUp(isWeb: boolean): Promise<void> {
    await this.#startDisplays(1, isWeb);
    await preloadDesktop(this.settings.flags, isWeb);
  }

  async run(request: RunRequest, onUpdate: (update: RunUpdate) => void): Promise<void> {
    const { interrupts, loaded, mask } = this;
    // What was asked for the journeys is not meant for a run that only prepares their home.
    const asked = request.slot ? this.settings.flags : { ...this.settings.flags, fromStep: undefined, keep: false };
    const flags = request.line === undefined ? asked : withNoModel(asked);
    if (request.blocked) return logBlocked(request, mask(request.blocked), flags, onUpdate);

    const onOutput = (line: string): void => onUpdate({ kind: "output", line: mask(line) });
    const host = loaded?.host ?? (request.journey ? undefined : await this.#hosts.take(request.env, onOutput));
    try {
      let planned: Plan;
      try {
        const journey =
          loaded?.journey ?? request.journey ?? (await abortable(journeyOf(request, host!), interrupts.signal));
        planned = await plan(request.file, journey, { ...this.settings, flags });
      } catch (error) {
        return logBlocked(request, mask(messageOf(error)), flags, onUpdate);
      }
      const reader = await this.#readers.get(path.dirname(request.file), planned.journey.app?.lang);
      if (request.isFollowed) await this.#startDisplays(2, planned.journey.app?.url !== undefined);
      if (request.isFollowedByCode) this.#hosts.prepare(request.env);
      const follower = this.follow?.(request, planned);
      await runOne(request, planned, { flags, host, reader, spares: this.#spares, interrupts, onUpdate, follower });
    } finally {
      await host?.close();
    }
  }

  async close(): Promise<void> {
    await Promise.all([this.#readers.close(), this.#hosts.close(), this.#spares.close(), this.loaded?.host.close()]);
  }

  async #startDisplays(count: number, isWeb: boolean): Promise<void> {
    if (!isWeb && isPrivateX11(this.settings.flags)) await this.#spares.fill(count);
  }
}

/** A sentence has one meaning, so there is nothing for a model to pick, and no answer to lock. */
function withNoModel(flags: RunFlags): RunFlags {
  return { ...flags, judge: flags.judge === "mock" ? "mock" : "cues", lock: false, frozen: false };
}

async function journeyOf({ file, line }: RunRequest, host: StepHost): Promise<Journey> {
  if (line === undefined) return host.load(file);
  const { journey, faults, unknown } = scenariosAt({ file, line }, await host.loadPlain(file, { line }))[0]!;
  if (!journey) throw new Error([...faults, ...unknown].join("\n"));
  return journey;
}
