import { createReadStream } from "node:fs";
import { chmod, lstat, mkdir, readdir, readlink, rm, symlink, utimes } from "node:fs/promises";
import path from "node:path";
import { messageOf } from "../../base/errors.js";
import { Halt } from "../../base/halt.js";
import { CHUNK_BYTES, download } from "./files.js";
import type { Entry, Relay } from "./relay.js";

const MB = 1024 * 1024;
/** More than this to fetch for one check is someone's real home, not an app's state. */
const MOST_BYTES = 256 * MB;
const FILES_AT_ONCE = 16;

/** A folder on this machine that stands for one on the Cua desktop, so that a step file's code can use `ctx.home`. */
export class Mirror {
  /** For each file, the stamps of both copies when it was fetched. */
  readonly #fetched = new Map<string, string>();
  #latest: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly relay: Relay,
    readonly here: string,
    readonly there: string,
  ) {}

  /** Turns the paths of this folder in a text into those of the remote one. */
  translate(text: string): string {
    return text.replaceAll(this.here, () => this.there);
  }

  /** Sends what was written here since the last fetch. */
  push(): Promise<void> {
    return this.#inTurn("to", () => this.#push(""));
  }

  /** Makes this folder the same as the remote one. */
  pull(): Promise<void> {
    return this.#inTurn("from", async () => {
      const entries = await this.relay.call("files.walk", this.there);
      await this.#prune("", new Map(entries.map((entry) => [entry.path, entry])));
      const stale: Entry[] = [];
      for (const entry of entries) {
        if (entry.kind === "folder") await mkdir(this.#local(entry.path), { recursive: true });
        else if (!entry.stamp || this.#fetched.get(entry.path) !== `${entry.stamp}|${await this.#stamp(entry.path)}`)
          stale.push(entry);
      }
      const bytes = stale.reduce((sum, { size }) => sum + size, 0);
      if (bytes > MOST_BYTES)
        throw new Error(`it holds ${Math.ceil(bytes / MB)} MB, over the ${MOST_BYTES / MB} allowed`);
      await inBatches(stale, (entry) => this.#fetch(entry));
    });
  }

  #inTurn(direction: string, work: () => Promise<void>): Promise<void> {
    const done = this.#latest.then(work).catch((error: unknown) => {
      if (error instanceof Halt) throw error;
      throw new Halt("setup", `The home could not be copied ${direction} the Cua desktop: ${messageOf(error)}.`);
    });
    this.#latest = done.catch(() => undefined);
    return done;
  }

  async #push(folder: string): Promise<void> {
    const { relay } = this;
    await inBatches(await readdir(this.#local(folder), { withFileTypes: true }), async (item) => {
      const name = path.posix.join(folder, item.name);
      const from = this.#local(name);
      const to = `${this.there}/${name}`;
      if (item.isSymbolicLink()) return relay.call("files.make", to, "link", this.translate(await readlink(from)));
      const { mode, mtimeMs } = await lstat(from);
      if (item.isDirectory()) {
        await relay.call("files.make", to, "folder", null);
        await this.#push(name);
      } else if (item.isFile() && !this.#fetched.get(name)?.endsWith(`|${await this.#stamp(name)}`)) {
        await relay.call("files.make", to, "file", null);
        for await (const chunk of createReadStream(from, { highWaterMark: CHUNK_BYTES })) {
          await relay.call("files.append", to, (chunk as Buffer).toString("base64"));
        }
      } else return;
      await relay.call("files.finish", to, mode & 0o7777, mtimeMs / 1000);
    });
  }

  /** Removes what the app has, and every link, so that nothing is ever written through one. */
  async #prune(folder: string, remote: ReadonlyMap<string, Entry>): Promise<void> {
    for (const item of await readdir(this.#local(folder), { withFileTypes: true })) {
      const name = path.posix.join(folder, item.name);
      const kind = remote.get(name)?.kind;
      if (item.isDirectory() && kind === "folder") await this.#prune(name, remote);
      else if (!item.isFile() || kind !== "file") await rm(this.#local(name), { recursive: true, force: true });
    }
  }

  async #fetch({ path: name, kind, target = "", mode, modified, stamp }: Entry): Promise<void> {
    const file = this.#local(name);
    await rm(file, { force: true });
    if (kind === "link") {
      const there = path.posix.resolve(this.there, path.posix.dirname(name), target);
      const inside = path.posix.relative(this.there, there);
      // One that leaves the home would show a check this machine's file in the place of the desktop's.
      if (inside.split("/")[0] !== "..")
        await symlink(path.relative(path.dirname(file), this.#local(inside)) || ".", file);
      return;
    }
    if ((await download(this.relay, `${this.there}/${name}`, file)) === undefined) return;
    await chmod(file, mode & 0o777);
    await utimes(file, modified, modified);
    this.#fetched.set(name, `${stamp}|${await this.#stamp(name)}`);
  }

  #stamp(name: string): Promise<string> {
    return lstat(this.#local(name), { bigint: true }).then(
      ({ size, mtimeNs, ctimeNs }) => `${size} ${mtimeNs} ${ctimeNs}`,
      () => "missing",
    );
  }

  #local(name: string): string {
    if (name.split("/").includes("..")) throw new Error(`${name} is outside it`);
    return path.join(this.here, name);
  }
}

async function inBatches<T>(items: readonly T[], work: (item: T) => Promise<void>): Promise<void> {
  for (let at = 0; at < items.length; at += FILES_AT_ONCE) {
    await Promise.all(items.slice(at, at + FILES_AT_ONCE).map(work));
  }
}
