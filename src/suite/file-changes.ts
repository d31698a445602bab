import { existsSync } from "node:fs";
import path from "node:path";
import { watch, type FSWatcher } from "chokidar";
import { clock } from "../base/clock.js";
import { messageOf } from "../base/errors.js";
import { isInside } from "../base/paths.js";
import { askGit, git, pathsIn } from "../process/git.js";

/** A build or a save writes several files. */
const QUIET_MS = 200;
/** A file that never stops growing must not hold the next run back for ever. */
const LONGEST_WAIT_MS = 10_000;
const NOISE =
  /(^|\/)(\.git|\.hg|\.svn|node_modules|__pycache__)(\/|$)|(\.sw[a-p]|~|\.tmp|\.draft)$|(^|\/)(\.#[^/]*|4913)$/;

/** Collects the changes under some folders, other than to what git ignores. */
export class FileChanges {
  readonly #changed = new Set<string>();
  readonly #named = new Set<string>();
  #lastAt = 0;
  #watcher!: FSWatcher;

  private constructor(private readonly folders: string[]) {}

  static async under(folders: string[], leaveOut: string[], warn: (text: string) => void): Promise<FileChanges> {
    const changes = new FileChanges(folders);
    const ignored = new Set<string>();
    for (const folder of folders) {
      const listed = await askGit(
        folder,
        "ls-files",
        "-z",
        "--others",
        "--ignored",
        "--exclude-standard",
        "--directory",
      );
      for (const name of pathsIn(listed)) ignored.add(path.resolve(folder, name));
    }
    const isLeftOut = (file: string): boolean => {
      if ([...changes.#named].some((named) => isInside(named, file))) return false;
      const own = path.relative(folders.find((folder) => isInside(file, folder)) ?? "/", file);
      return NOISE.test(own) || ignored.has(file) || leaveOut.some((each) => isInside(file, each));
    };
    const watcher = (changes.#watcher = watch(folders, {
      ignored: isLeftOut,
      ignoreInitial: true,
      ignorePermissionErrors: true,
      followSymlinks: false,
    }));
    watcher.on("all", (event, file) => {
      if (event.endsWith("Dir")) return;
      changes.#changed.add(file);
      changes.#lastAt = clock.now();
    });
    watcher
      .once("error", (error) => warn(`Some files cannot be watched: ${messageOf(error)}`))
      .on("error", () => undefined);
    await new Promise<void>((resolve) => watcher.once("ready", resolve));
    return changes;
  }

  /** Also watches these files, wherever they are and whatever git says: the app's program is often built. */
  include(files: string[]): void {
    const fresh = files.filter((file) => !this.#named.has(file) && existsSync(file));
    for (const file of fresh) this.#named.add(file);
    this.#watcher.add(fresh);
  }

  /** The files that have changed since the last call, once all is quiet. There may be none. */
  async take(signal: AbortSignal): Promise<string[]> {
    const deadline = clock.now() + LONGEST_WAIT_MS;
    do await clock.sleep(QUIET_MS, signal);
    while (clock.now() - this.#lastAt < QUIET_MS && clock.now() < deadline);
    const files = [...this.#changed];
    this.#changed.clear();
    const ignored = new Set<string>();
    for (const folder of this.folders) {
      const input = files
        .filter((file) => isInside(file, folder))
        .map((file) => `${file}\0`)
        .join("");
      const listed = input && (await git(folder, ["check-ignore", "-z", "--stdin"], { input }).catch(() => ""));
      for (const file of pathsIn(listed)) ignored.add(file);
    }
    return files.filter((file) => this.#named.has(file) || !ignored.has(file));
  }

  close(): Promise<void> {
    return this.#watcher.close();
  }
}
