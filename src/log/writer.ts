import { randomBytes } from "node:crypto";
import { appendFileSync, mkdirSync, writeFileSync } from "node:fs";
import path from "node:path";
import { UsageError, messageOf } from "../base/errors.js";
import { Halt } from "../base/halt.js";
import { makeFolders } from "../base/write-output.js";
import type { LogEvent, NewEvent } from "./events.js";

/** Fields that programs act on. A secret that happens to be "demo" or "passed" must not garble them. */
const STRUCTURAL = new Set(
  [
    "event run stepfile judge id table type keys shot reason status outcome weak name places lock role suite diff",
    "video traceId commit cwd flags rerun",
  ].flatMap((names) => names.split(" ")),
);

export interface WriterOptions {
  /** Removes secrets from a text. */
  mask: (text: string) => string;
  /** Is given each event, even one that could not be stored. */
  onEvent: (event: LogEvent) => void;
}

/** Writes one run's log, and the files that the log points to. */
export class LogWriter {
  readonly run: string;
  readonly file: string;
  readonly runDir: string;

  constructor(
    runsDir: string,
    journeyName: string,
    private readonly options: WriterOptions,
  ) {
    const time = new Date().toISOString().slice(0, 19).replaceAll(/[-:]/g, "").replace("T", "-");
    const name = journeyName.replaceAll(/[^\p{L}\p{N}_-]+/gu, "-").slice(0, 40);
    this.run = `${time}-${name}-${randomBytes(3).toString("hex")}`;
    this.runDir = path.resolve(runsDir, this.run);
    this.file = `${this.runDir}.jsonl`;
    try {
      makeFolders(path.resolve(runsDir));
      mkdirSync(this.runDir);
      writeFileSync(this.file, "", { flag: "wx" });
    } catch (error) {
      throw new UsageError(`Cannot write to the runs folder ${runsDir} (${messageOf(error)}). Try --runs-dir.`);
    }
  }

  write(event: NewEvent): void {
    const line = JSON.stringify(this.#masked({ v: 1, t: Date.now() / 1000, run: this.run, ...event }));
    try {
      this.#store(() => appendFileSync(this.file, `${line}\n`));
    } finally {
      this.options.onEvent(JSON.parse(line) as LogEvent);
    }
  }

  /** Stores a file in the run's folder, and gives its path as the log writes it. */
  attach(name: string, content: Buffer | string): string {
    this.#store(() => writeFileSync(path.join(this.runDir, name), content));
    return `${this.run}/${name}`;
  }

  #store(write: () => void): void {
    try {
      write();
    } catch (error) {
      throw new Halt("setup", `The runs folder can no longer be written: ${messageOf(error)}`);
    }
  }

  #masked(value: unknown): unknown {
    if (typeof value === "string" || value instanceof RegExp) return this.options.mask(String(value));
    if (Array.isArray(value)) return value.map((item) => this.#masked(item));
    if (typeof value !== "object" || value === null) return value;
    return Object.fromEntries(
      Object.entries(value).map(([key, item]) => [key, STRUCTURAL.has(key) ? item : this.#masked(item)]),
    );
  }
}
