import { randomBytes } from "node:crypto";
import { appendFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { UsageError, messageOf } from "../base/errors.js";
import { makeFolders } from "../base/write-output.js";
import { mapStrings } from "../dsl/captures.js";

export interface Usage {
  calls: number;
  /** With those that were read from or written to the cache. */
  input_tokens: number;
  output_tokens: number;
}

export type AuthorEvent =
  | { event: "start"; mode: "author" | "record" | "heal"; source?: string }
  | { event: "sentence"; line?: number; words: string; by: "vocabulary" | "model" }
  | { event: "turn"; turn: number; model: string; ms: number; usage: Usage; cached_tokens: number; said: string }
  | { event: "retry"; turn: number; status: number; retryAfter: string | null }
  | {
      event: "action";
      turn?: number;
      tool?: string;
      input?: unknown;
      actions?: unknown[];
      error?: string;
      ms: number;
      usage?: Usage;
    }
  | { event: "replay"; status: string; log: string }
  | { event: "end"; status: string; reason?: string; detail?: string; usage: Usage };

/** The log of one authoring, and the folder for what it leaves. It is not named `.jsonl`, as it is no run's log. */
export class AuthorLog {
  readonly dir: string;
  readonly file: string;

  constructor(
    runsDir: string,
    name: string,
    readonly mask: (text: string) => string,
    private readonly onEvent: (event: AuthorEvent) => void = () => {},
  ) {
    const time = new Date().toISOString().slice(0, 19).replaceAll(/[-:]/g, "").replace("T", "-");
    this.dir = path.resolve(runsDir, `author-${time}-${name.slice(0, 40)}-${randomBytes(3).toString("hex")}`);
    this.file = path.join(this.dir, "log.ndjson");
    try {
      makeFolders(this.dir);
      writeFileSync(this.file, "");
    } catch (error) {
      throw new UsageError(`Cannot write to the runs folder ${runsDir} (${messageOf(error)}). Try --runs-dir.`);
    }
  }

  write(event: AuthorEvent): void {
    const masked = { ...mapStrings(event, this.mask), event: event.event } as AuthorEvent;
    const line = { v: 1, t: Date.now() / 1000, ...masked };
    appendFileSync(
      this.file,
      `${JSON.stringify(line, (_, value: unknown) => (value instanceof RegExp ? String(value) : value))}\n`,
    );
    this.onEvent(masked);
  }

  /** Stores a file beside the log, and gives its path. */
  attach(name: string, content: string | Buffer): string {
    writeFileSync(path.join(this.dir, name), content);
    return path.join(this.dir, name);
  }
}
