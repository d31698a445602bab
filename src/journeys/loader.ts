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
  /** That of its text, if it is made of constants alone. */
  digest?: string;
}

/** Whether a run of it must import its file again, in a process of its own. */
export function needsHost({ journey, digest }: LoadedJourney): boolean {
  return !digest || !journey || Boolean(journey.hasHooks) || journey.steps.some(({ hasCheck }) => hasCheck);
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
   * and one that `filters` leave out need not be understood. Those that `digestOf` finds constant keep their digest.
   */
  async loadAll(
    files: readonly Found[],
    filters: Filters = { tag: [] },
    digestOf?: (file: string) => string | undefined,
  ): Promise<LoadedJourney[]> {
    const scenarios = new Scenarios(files, filters, this.onOutput);
    const digests = new Map(files.map((found) => [found, digestOf?.(found.file)]));
    // Constants go first, since other code may change the values of a module that it shares with them.
    const inOrder = [...files.filter((found) => digests.get(found)), ...files.filter((found) => !digests.get(found))];
    const loaded = new Map<Found, LoadedJourney[]>();
    for (const found of inOrder) loaded.set(found, await this.#entriesOf(found, scenarios));
    scenarios.refuseFaults();
    const entries = files.flatMap((found) =>
      loaded.get(found)!.map((entry) => ({ ...entry, digest: digests.get(found) })),
    );
    if (entries.length === 0) throw new UsageError("None of those is a journey. A step file exports STEPS.");
    return entries;
  }

  async load(found: Found): Promise<LoadedJourney> {
    const journey = await this.#ask((host, ms) =>
      found.certain ? host.load(found.file, ms) : host.loadIfJourney(found.file, ms),
    );
    return journey instanceof LoadCrash ? { ...found, crash: journey.message } : { ...found, journey };
  }

  async #entriesOf(found: Found, scenarios: Scenarios): Promise<LoadedJourney[]> {
    if (!isPlain(found.file)) {
      const entry = await this.load(found);
      return entry.journey || entry.crash ? [entry] : [];
    }
    const asked = { line: found.line, unless: scenarios.leftOut(found) };
    const listed = await this.#ask((host, limitMs) => host.loadPlain(found.file, { ...asked, limitMs }));
    return listed instanceof LoadCrash ? [{ ...found, crash: listed.message }] : scenarios.of(found, listed);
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
