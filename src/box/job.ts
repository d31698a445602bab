import { cp, mkdir, mkdtemp, readFile, readdir, rm, writeFile } from "node:fs/promises";
import path from "node:path";
import { text } from "node:stream/consumers";
import { UsageError, messageOf } from "../base/errors.js";
import { unpack } from "./archive.js";
import type { Box } from "./box.js";

/** A folder on the box, with a copy of the project and the runs made from it. */
export class Job {
  /** Its path there, once `locate` has asked. */
  #folder = "";

  constructor(
    private readonly box: Box,
    readonly id: string,
    private readonly runsDir: string,
  ) {}

  words(verb: string, ...args: string[]): string[] {
    return ["box-job", verb, this.id, ...args];
  }

  /** `verb` is one that prints the folder's path. */
  async locate(verb: "receive" | "path", input?: Parameters<Box["ask"]>[1]): Promise<void> {
    if (!this.box.flags.dryRun) {
      await mkdir(this.runsDir, { recursive: true }).catch((error: unknown) => {
        throw new UsageError(`Cannot make the runs folder: ${messageOf(error)}`);
      });
    }
    this.#folder = (await this.box.ask(this.words(verb), input))?.split("\n").at(-1) ?? "";
  }

  /** Turns the box's paths in a text into those that the same files have here. */
  localize(line: string, form: "text" | "json"): string {
    const here = (folder: string): string => (form === "json" ? inJson(path.resolve(folder)) : folder);
    const there = form === "json" ? inJson(this.#folder) : this.#folder;
    return line
      .replaceAll(`${there}/runs`, () => here(this.runsDir))
      .replaceAll(`${there}/project`, () => here(process.cwd()));
  }

  /** The box keeps its copy until this one is whole. Gives the logs' paths. */
  async bringBack(): Promise<string[]> {
    const send = this.box.inside(this.words("send"));
    const logs = this.box.host.pretends(send) ? [] : await this.#receive(send);
    await this.box.ask(this.words("remove"));
    return logs.map((name) => path.join(this.runsDir, name));
  }

  async #receive(send: string[]): Promise<string[]> {
    const draft = await mkdtemp(path.join(this.runsDir, ".fetching-"));
    try {
      const { child, ended } = this.box.host.start(send);
      child.stdin.end();
      const unpacked = unpack(child.stdout, draft).finally(() => child.stdout.destroy());
      const [status, stderr, fault] = await Promise.all([ended, text(child.stderr), unpacked]);
      if (status !== 0 || fault) throw this.box.host.failure(send, status, stderr || (fault ?? ""));
      const entries = await readdir(draft, { withFileTypes: true });
      const logs = entries.filter((each) => each.isFile() && each.name.endsWith(".jsonl")).map(({ name }) => name);
      for (const file of logs.map((name) => path.join(draft, name))) {
        await writeFile(file, this.localize(await readFile(file, "utf8"), "json"));
      }
      for (const { name } of entries)
        await cp(path.join(draft, name), path.join(this.runsDir, name), { recursive: true });
      return logs;
    } finally {
      await rm(draft, { recursive: true, force: true });
    }
  }
}

export async function fetchJob(box: Box, id: string, runsDir: string): Promise<void> {
  const job = new Job(box, id, runsDir);
  await job.locate("path");
  for (const log of await job.bringBack()) process.stdout.write(`${log}\n`);
}

function inJson(value: string): string {
  return JSON.stringify(value).slice(1, -1);
}
