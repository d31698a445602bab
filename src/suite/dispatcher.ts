import { messageOf } from "../base/errors.js";
import { portOf } from "../base/urls.js";
import { setupsOf } from "../journeys/discover.js";
import { needsHost, type LoadedJourney } from "../journeys/loader.js";
import type { LogEvent } from "../log/events.js";
import type { Journey } from "../runner/journey.js";
import { causeOf, isRed, summarise } from "../outputs/summary.js";
import { Scope } from "../process/scope.js";
import type { FolderSetups } from "./folder-setups.js";
import type { Lane, RunRequest } from "./lane.js";
import type { FinishedRun, Reporter, RunUpdate } from "./reporter.js";

export interface Dispatch {
  reporter: Reporter;
  folders: FolderSetups;
  /** The folders above a step file's own in which a `_setup` file counts. */
  roots: string[];
  homes: ReadonlyMap<string, LoadedJourney>;
  inParallel: boolean;
}

/** Sees to what a journey needs first, its folder's SETUP and its home, then runs it on a lane. */
export class Dispatcher {
  readonly #madeHomes = new Map<string, Promise<string>>();
  readonly #lastOnPort = new Map<number, Promise<void>>();
  #homesScope?: Scope;

  constructor(private readonly parts: Dispatch) {}

  async run(
    entry: LoadedJourney,
    lane: Lane,
    more: Pick<RunRequest, "slot" | "saveHome" | "isFollowed" | "isFollowedByCode">,
  ): Promise<FinishedRun> {
    const request: RunRequest = {
      file: entry.file,
      name: entry.name,
      line: entry.line,
      env: {},
      blocked: entry.crash,
      ...more,
    };
    try {
      if (!request.blocked) request.env = await this.parts.folders.enter(setupsOf(entry.file, this.parts.roots));
      request.seedHome = await this.#homeFor(entry, lane, needsHost(entry) || more.isFollowedByCode);
      request.journey = await journeyIfConstant(entry);
    } catch (error) {
      request.blocked = messageOf(error);
    }

    const events: LogEvent[] = [];
    let log = "";
    let display: string | undefined;
    const reporter = this.parts.reporter.beginRun(this.parts.inParallel);
    const onUpdate = (update: RunUpdate): void => {
      if (update.kind === "event") {
        events.push(update.event);
        log = update.log;
      }
      if (update.kind === "kept") display = update.display;
      reporter.update(update);
    };
    await this.#inTurn(entry, () => lane.run(request, onUpdate));
    const finished = { ...summarise(events, log), display };
    reporter.end?.(finished);
    return finished;
  }

  async close(): Promise<void> {
    await this.#homesScope?.close();
  }

  /** Runs that start a server on the same port take turns. */
  #inTurn({ journey }: LoadedJourney, work: () => Promise<void>): Promise<void> {
    const { url, command } = journey?.app ?? {};
    if (!url || !command) return work();
    const done = Promise.allSettled([this.#lastOnPort.get(portOf(url))]).then(work);
    this.#lastOnPort.set(portOf(url), done);
    return done;
  }

  #homeFor({ journey }: LoadedJourney, lane: Lane, isFollowedByCode?: boolean): Promise<string> | string | undefined {
    const home = journey?.app?.home;
    const maker = home === undefined ? undefined : this.parts.homes.get(home);
    if (!maker) return home;
    if (!this.#madeHomes.has(maker.file))
      this.#madeHomes.set(maker.file, this.#makeHome(maker, lane, isFollowedByCode));
    return this.#madeHomes.get(maker.file);
  }

  async #makeHome(maker: LoadedJourney, lane: Lane, isFollowedByCode?: boolean): Promise<string> {
    const saveHome = (this.#homesScope ??= Scope.create()).path(
      String([...this.parts.homes.keys()].indexOf(maker.file)),
    );
    const ran = await this.run(maker, lane, { saveHome, isFollowed: true, isFollowedByCode });
    if (!isRed(ran)) return saveHome;
    throw new Error(
      `Its home comes from ${maker.name}, which is ${ran.status}. ${causeOf(ran).headline}. See ${ran.log}`,
    );
  }
}

/** A file may have been changed since it was validated, by a person or by a SETUP. */
async function journeyIfConstant(entry: LoadedJourney): Promise<Journey | undefined> {
  if (needsHost(entry)) return undefined;
  const { digestIfConstant } = await import("../journeys/constant.js");
  return digestIfConstant(entry.file) === entry.digest ? structuredClone(entry.journey) : undefined;
}
