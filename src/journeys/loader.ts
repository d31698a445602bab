import { abortable } from "../base/clock.js";
import { UsageError } from "../base/errors.js";
import type { Journey } from "../runner/journey.js";
import type { Found } from "./discover.js";
import { LoadCrash, StepHost } from "./host/step-host.js";
import { isPlain } from "./scenario.js";
import { Scenarios } from "./scenarios.js";
import type { Filters } from "./select.js";

/** A step file, with its journey or with how it crashed as it was imported. */
export interface LoadedJourney extends Found {
  journey?: Journey;
  crash?: string;
}

/** Imports step files to validate them, all in one process. A file that takes that down costs the others nothing. */
export class JourneyLoader {
  #host?: StepHost;

  constructor(
    private readonly onOutput: (line: string) => void,
    private readonly limits: { signal?: AbortSignal; ms?: number } = {},
  ) {
    this.#host = new StepHost(onOutput);
  }

  /**
   * Throws a UsageError for the first file that is not valid. A plain-language file gives an entry for each scenario,
   * and one that `filters` leave out need not be understood.
   */
  async loadAll(files: readonly Found[], filters: Filters = { tag: [] }): Promise<LoadedJourney[]> {
    const entries: LoadedJourney[] = [];
    const scenarios = new Scenarios(files, filters, this.onOutput);
    for (const file of files) {
      if (isPlain(file.file)) {
        const asked = { line: file.line, unless: scenarios.leftOut(file) };
        const listed = await this.#ask((host, limitMs) => host.loadPlain(file.file, { ...asked, limitMs }));
        entries.push(
          ...(listed instanceof LoadCrash ? [{ ...file, crash: listed.message }] : scenarios.of(file, listed)),
        );
        continue;
      }
      const entry = await this.load(file);
      if (entry.journey || entry.crash) entries.push(entry);
    }
    scenarios.refuseFaults();
    if (entries.length === 0) throw new UsageError("None of those is a journey. A step file exports STEPS.");
    return entries;
  }

  async load(found: Found): Promise<LoadedJourney> {
    const journey = await this.#ask((host, ms) =>
      found.certain ? host.load(found.file, ms) : host.loadIfJourney(found.file, ms),
    );
    return journey instanceof LoadCrash ? { ...found, crash: journey.message } : { ...found, journey };
  }

  async #ask<T>(load: (host: StepHost, ms?: number) => Promise<T>): Promise<T | LoadCrash> {
    const host = (this.#host ??= new StepHost(this.onOutput));
    try {
      return await abortable(load(host, this.limits.ms), this.limits.signal);
    } catch (error) {
      if (!(error instanceof LoadCrash)) throw error;
      await this.close();
      return error;
    }
  }

  /** Hands over the process, with the last file still loaded in it. */
  takeHost(): StepHost | undefined {
    const host = this.#host;
    this.#host = undefined;
    return host;
  }

  async close(): Promise<void> {
    await this.takeHost()?.close();
  }
}
