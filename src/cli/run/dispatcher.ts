import type { Command } from "commander";
import { messageOf } from "../../errors.js";
import type { LogEvent } from "../../log/events.js";
import { causeOf, isRed, summarise, type Summary } from "../../outputs/summary.js";
import type { Terminal } from "../../outputs/terminal/terminal.js";
import { Scope } from "../../process/scope.js";
import { setupsOf } from "../../suite/discover.js";
import type { Slot } from "../../suite/shard.js";
import type { Entry } from "../survey.js";
import type { FolderSetups } from "./folder-setups.js";
import type { Job, Lane, News } from "./job.js";
import { sayWhatNext } from "./resume.js";

export interface Dispatch {
  command: Command;
  terminal: Terminal;
  folders: FolderSetups;
  /** The folders above a step file's own in which a `_setup` file counts. */
  roots: string[];
  homes: ReadonlyMap<string, Entry>;
  /** Runs are under way at once, so each is shown only when it has ended. */
  inParallel: boolean;
}

export type Ran = Summary & { display?: string };

/** Sees to what a journey needs first, its folder's SETUP and its home, then runs it on a lane and shows it. */
export class Dispatcher {
  readonly #madeHomes = new Map<string, Promise<string>>();
  #homesScope?: Scope;
  #shown = 0;

  constructor(private readonly parts: Dispatch) {}

  async run(entry: Entry, lane: Lane, more: { slot?: Slot; saveHome?: string }): Promise<Ran> {
    const job: Job = { file: entry.file, name: entry.name, line: entry.line, env: {}, blocked: entry.crash, ...more };
    try {
      if (!job.blocked) job.env = await this.parts.folders.enter(setupsOf(entry.file, this.parts.roots));
      job.seedHome = await this.#homeFor(entry, lane);
    } catch (error) {
      job.blocked = messageOf(error);
    }

    const events: LogEvent[] = [];
    const held: News[] = [];
    let [log, display]: [string, string?] = [""];
    await lane.run(job, (news) => {
      if (news.kind === "event") log = (events.push(news.event), news.log);
      if (news.kind === "kept") display = news.display;
      if (this.parts.inParallel) held.push(news);
      else this.#show(news);
    });
    for (const news of held) this.#show(news);
    const ran = { ...summarise(events, log), display };
    // What `author` replays is a draft, which will not be there to resume.
    if (this.parts.command.name() !== "author")
      sayWhatNext(this.parts.terminal, this.parts.command.opts(), ran, display);
    return ran;
  }

  async close(): Promise<void> {
    await this.#homesScope?.close();
  }

  #homeFor({ journey }: Entry, lane: Lane): Promise<string> | string | undefined {
    const home = journey?.app?.home;
    const maker = home === undefined ? undefined : this.parts.homes.get(home);
    if (!maker) return home;
    if (!this.#madeHomes.has(maker.file)) this.#madeHomes.set(maker.file, this.#makeHome(maker, lane));
    return this.#madeHomes.get(maker.file);
  }

  async #makeHome(maker: Entry, lane: Lane): Promise<string> {
    const saveHome = (this.#homesScope ??= Scope.create()).path(
      String([...this.parts.homes.keys()].indexOf(maker.file)),
    );
    const ran = await this.run(maker, lane, { saveHome });
    if (!isRed(ran)) return saveHome;
    throw new Error(
      `Its home comes from ${maker.name}, which is ${ran.status}. ${causeOf(ran).headline}. See ${ran.log}`,
    );
  }

  #show(news: News): void {
    const { terminal } = this.parts;
    if (news.kind === "output") terminal.print(news.line);
    if (news.kind === "abandoned") terminal.abandon(news.cause);
    if (news.kind !== "event") return;
    if (news.event.event === "start" && this.#shown++ > 0) terminal.print("");
    terminal.show(news.event, news.log);
  }
}
