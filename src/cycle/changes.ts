import { messageOf } from "../base/errors.js";
import type { RunLink } from "./chain.js";
import type { Snapshot, WorkTree } from "./work-tree.js";

/** What the agent has done to the repository since the last run, kept apart from the user's own work. */
export class Changes {
  #start?: Snapshot;
  #latest?: Snapshot;
  readonly #paths = new Set<string>();
  #nested = false;
  /** Those that the user had changed, and not committed, before the cycle. */
  #users?: string[];
  readonly #touched = new Set<string>();

  constructor(
    private readonly tree: WorkTree,
    /** Where the user's uncommitted work is stored. */
    private readonly ref: string,
  ) {}

  get any(): boolean {
    return this.#paths.size > 0 || this.#nested;
  }

  /** Watches one turn of the agent, and tells which files it changed, however it ends. */
  async during<T>(turn: () => Promise<T>, onChanged: (paths: string[]) => void): Promise<T> {
    const before = await this.tree.snapshot();
    this.#start ??= before;
    if (!this.#users) {
      this.#users = await this.tree.between(before.head, before.tree);
      if (this.#users.length > 0) await this.tree.store(this.ref, before);
    }
    try {
      return await turn();
    } finally {
      const after = (this.#latest = await this.tree.snapshot());
      // The tests and the app write files too, but not during a turn.
      const changed = await this.tree.between(before.tree, after.tree);
      const sinceRun = new Set(await this.tree.between(this.#start.tree, after.tree));
      for (const file of [...changed, ...this.#paths]) this.#paths[sinceRun.has(file) ? "add" : "delete"](file);
      for (const file of changed) this.#touched.add(file);
      this.#nested = after.nested !== this.#start.nested;
      onChanged(changed);
    }
  }

  /** Commits the changes with a trailer that names the halt, and gives the commit that holds them. */
  async commit(
    { run, halt }: RunLink,
    subject: string,
    mayCommit: boolean,
    warn: (text: string) => void,
  ): Promise<string | undefined> {
    const start = this.#start!;
    const latest = this.#latest!;
    const trailers = `Cuestep-Run: ${run}\nCuestep-Halt: step ${halt!.step}, ${halt!.reason}`;
    let commit = latest.head === start.head ? undefined : latest.head;
    try {
      if (commit) await this.tree.annotate(commit, trailers);
      if (mayCommit)
        commit = (await this.tree.commit(start, latest, [...this.#paths], `${subject}\n\n${trailers}\n`)) ?? commit;
    } catch (error) {
      warn(`The agent's change is in the working tree but is not committed: ${messageOf(error)}.`);
    }
    return commit;
  }

  /** The app has run as it now is. */
  reset(): void {
    this.#start = undefined;
    this.#nested = false;
    this.#paths.clear();
  }

  /** Drops the copy of the user's work, unless the agent changed some of that. Then it says where the copy is. */
  async close(): Promise<string | undefined> {
    const shared = this.#users?.filter((file) => this.#touched.has(file)) ?? [];
    if (shared.length === 0) return void (await this.tree.forget(this.ref));
    const listed = `${shared.slice(0, 5).join(", ")}${shared.length > 5 ? " and more" : ""}`;
    return `The agent changed files that held your uncommitted work: ${listed}. To get one back as it was: git restore --source ${this.ref} FILE`;
  }
}
