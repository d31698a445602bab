import { abortable } from "../clock.js";
import { LoadCrash, StepHost } from "../dsl/host/step-host.js";
import type { Journey } from "../dsl/journey.js";
import { UsageError } from "../errors.js";
import type { Found } from "../suite/discover.js";

/** A step file, with its journey or with how it crashed as it was imported. */
export interface Entry extends Found {
  journey?: Journey;
  crash?: string;
}

/** Imports step files to validate them, all in one process. A file that takes that down costs the others nothing. */
export class Survey {
  #host?: StepHost;

  constructor(
    private readonly onOutput: (line: string) => void,
    private readonly limits: { signal?: AbortSignal; ms?: number } = {},
  ) {
    this.#host = new StepHost(onOutput);
  }

  /** Throws a UsageError for the first file that is not valid. */
  async loadAll(files: readonly Found[]): Promise<Entry[]> {
    const entries: Entry[] = [];
    for (const file of files) {
      const entry = await this.load(file);
      if (entry.journey || entry.crash) entries.push(entry);
    }
    if (entries.length === 0) throw new UsageError("None of those is a journey. A step file exports STEPS.");
    return entries;
  }

  async load(found: Found): Promise<Entry> {
    const host = (this.#host ??= new StepHost(this.onOutput));
    const { signal, ms } = this.limits;
    try {
      const loading = found.certain ? host.load(found.file, ms) : host.loadIfJourney(found.file, ms);
      return { ...found, journey: await abortable(loading, signal) };
    } catch (error) {
      if (!(error instanceof LoadCrash)) throw error;
      await this.close();
      return { ...found, crash: error.message };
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
