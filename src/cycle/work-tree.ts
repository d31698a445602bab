import { cpSync, existsSync, rmSync } from "node:fs";
import path from "node:path";
import { messageOf } from "../base/errors.js";
import { isInside } from "../base/paths.js";
import { askGit, filesKnownToGit, git, pathsIn } from "../process/git.js";

const NAMELESS = { NAME: "cuestep", EMAIL: "cuestep@localhost" };

/** All that is in the working tree at one moment, committed or not. */
export interface Snapshot {
  head?: string;
  /** A git tree. */
  tree: string;
  /** Changes inside submodules, which a tree does not show. */
  nested: string;
}

/** A repository that an agent works in. Nothing here writes to a file of the working tree. */
export class WorkTree {
  constructor(
    readonly root: string,
    /** A folder for an index of our own. */
    private readonly scratch: string,
    /** What cuestep itself writes to. */
    private readonly leaveOut: string,
  ) {}

  async snapshot(): Promise<Snapshot> {
    const env = { GIT_INDEX_FILE: path.join(this.scratch, "index") };
    // With a copy of the real index, git reads only the files that have changed.
    const real = path.resolve(this.root, await this.#git("rev-parse", "--git-path", "index"));
    rmSync(env.GIT_INDEX_FILE, { force: true });
    if (existsSync(real)) cpSync(real, env.GIT_INDEX_FILE, { preserveTimestamps: true });
    const known = (await filesKnownToGit(this.root)) ?? [];
    const files = known.filter(
      (file) => this.leaveOut === this.root || !isInside(path.join(this.root, file), this.leaveOut),
    );
    const input = files.map((file) => `${file}\0`).join("");
    await git(this.root, ["update-index", "--add", "--remove", "--replace", "-z", "--stdin"], { env, input });
    const inside = "git diff HEAD && git status --porcelain --untracked-files=all";
    return {
      head: await this.head(),
      tree: await git(this.root, ["write-tree"], { env }),
      nested: existsSync(path.join(this.root, ".gitmodules"))
        ? await this.#git("submodule", "--quiet", "foreach", "--recursive", inside)
        : "",
    };
  }

  head(): Promise<string | undefined> {
    return askGit(this.root, "rev-parse", "--verify", "--quiet", "HEAD");
  }

  /** The paths that differ between two trees or commits. With no `from`, all of them. */
  async between(from: string | undefined, to: string): Promise<string[]> {
    const args = from ? ["diff-tree", "-r", "-z", "--name-only", from, to] : ["ls-tree", "-r", "-z", "--name-only", to];
    return pathsIn(await this.#git(...args));
  }

  /** Stores a snapshot as a commit that no branch has, and that git never collects. */
  async store(ref: string, { head, tree }: Snapshot): Promise<void> {
    await this.#git(
      "update-ref",
      ref,
      await this.#commitOf(tree, head, "Uncommitted work from before a cuestep cycle"),
    );
  }

  async forget(ref: string): Promise<void> {
    await askGit(this.root, "update-ref", "-d", ref);
  }

  /** Ties a commit that someone else made to its cause, without rewriting it. */
  async annotate(commit: string, text: string): Promise<void> {
    await git(this.root, ["notes", "append", "-m", text, commit], { env: await this.#identity() });
  }

  /**
   * Commits what was done to `paths` between two snapshots, and none of the work that was uncommitted in the first.
   * Gives nothing if there is nothing to commit, and throws, with all left as it was, if the two cannot be told apart.
   */
  async commit(
    before: Snapshot,
    after: Snapshot,
    paths: readonly string[],
    message: string,
  ): Promise<string | undefined> {
    const { head } = after;
    if (!head) throw new Error("the repository has no commit yet");
    if (await askGit(this.root, "rev-parse", "--verify", "--quiet", "MERGE_HEAD"))
      throw new Error("a merge is under way");
    const pending = new Set(await this.between(head, after.tree));
    const users = new Set(await this.between(before.head, before.tree));
    const due = paths.filter((file) => pending.has(file));
    if (due.length === 0) return undefined;
    const clean = due.filter((file) => !users.has(file));
    const shared = due.filter((file) => users.has(file));
    const patches = [
      await this.#patch("clean", head, after.tree, clean),
      await this.#patch("shared", before.tree, after.tree, shared),
    ];
    const apply = ["apply", "--cached", "--whitespace=nowarn", "--allow-empty"];

    const env = { GIT_INDEX_FILE: path.join(this.scratch, "commit-index") };
    await git(this.root, ["read-tree", head], { env });
    try {
      await git(this.root, [...apply, ...patches], { env });
      if (shared.length > 0) await this.#git(...apply, patches[1]!);
    } catch (error) {
      throw new Error(
        shared.length > 0 ? `it overlaps your uncommitted work in ${shared.join(", ")}` : messageOf(error),
      );
    }
    const commit = await this.#commitOf(await git(this.root, ["write-tree"], { env }), head, message);
    await this.#git("update-ref", "-m", "cuestep cycle", "HEAD", commit, head);
    if (clean.length > 0) await this.#git("--literal-pathspecs", "reset", "--quiet", commit, "--", ...clean);
    return commit;
  }

  /** By way of a file, since a patch need not be UTF-8. */
  async #patch(name: string, from: string, to: string, paths: string[]): Promise<string> {
    const file = path.join(this.scratch, `${name}.patch`);
    const range = paths.length > 0 ? [from, to, "--", ...paths] : [to, to];
    await this.#git(
      "--literal-pathspecs",
      "diff-tree",
      "-r",
      "--patch",
      "--binary",
      "--unified=1",
      `--output=${file}`,
      ...range,
    );
    return file;
  }

  async #commitOf(tree: string, parent: string | undefined, input: string): Promise<string> {
    return git(this.root, ["commit-tree", tree, ...(parent ? ["-p", parent] : [])], {
      input,
      env: await this.#identity(),
    });
  }

  /** A CI machine often has no name set. */
  async #identity(): Promise<Record<string, string>> {
    if (await askGit(this.root, "var", "GIT_COMMITTER_IDENT")) return {};
    const roles = ["AUTHOR", "COMMITTER"];
    return Object.fromEntries(
      roles.flatMap((role) => Object.entries(NAMELESS).map(([part, value]) => [`GIT_${role}_${part}`, value])),
    );
  }

  #git(...args: string[]): Promise<string> {
    return git(this.root, args);
  }
}
