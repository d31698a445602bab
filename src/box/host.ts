import { spawn, type ChildProcessWithoutNullStreams } from "node:child_process";
import { Readable } from "node:stream";
import { text } from "node:stream/consumers";
import { UsageError } from "../base/errors.js";
import { shellLine } from "../base/text.js";

/** A host that is down or goes silent ends the command, in 15 s or 60 s. */
const SSH_LIMITS = ["-o", "ConnectTimeout=15", "-o", "ServerAliveInterval=15", "-o", "ServerAliveCountMax=4"];
const SSH_FAILED = 255;
const NOT_FOUND = 127;

export interface HostFlags {
  /** An ssh destination. Without one, the host is this machine. */
  host?: string;
  sshConfig?: string;
  dryRun?: boolean;
}

/** A command's stdin. A dry run prints `about`, and never opens it. */
export interface Input {
  about: string;
  open(): Readable;
}

export function inputOf(about: string, content: string | Buffer): Input {
  return { about, open: () => Readable.from([content]) };
}

export class CommandFailed extends Error {
  constructor(
    message: string,
    readonly status: number | null,
  ) {
    super(message);
  }
}

export interface Started {
  child: ChildProcessWithoutNullStreams;
  /** The exit status, or null after a signal. */
  ended: Promise<number | null>;
}

/** The machine that has Docker. Every word of a command reaches it as it is. */
export class Host {
  constructor(readonly flags: HostFlags) {}

  get name(): string {
    return this.flags.host || "this machine";
  }

  /** In a dry run, prints the command and gives true. */
  pretends(words: string[], about?: string): boolean {
    if (this.flags.dryRun) process.stdout.write(`${shellLine(this.#argv(words))}${about ? `  # < ${about}` : ""}\n`);
    return this.flags.dryRun ?? false;
  }

  start(words: string[]): Started {
    const [program, ...args] = this.#argv(words);
    const child = spawn(program!, args);
    // A command that fails early closes its stdin, and its status says more than that does.
    child.stdin.on("error", () => undefined);
    const ended = new Promise<number | null>((resolve, reject) => {
      child.once("close", resolve).once("error", (error: NodeJS.ErrnoException) => {
        reject(error.code === "ENOENT" ? new UsageError(this.#notInstalled(program!)) : error);
      });
    });
    return { child, ended };
  }

  /** Gives its stdout, or nothing in a dry run. Its stderr goes into the error, if it fails. */
  async ask(words: string[], input?: Input): Promise<string | undefined> {
    if (this.pretends(words, input?.about)) return undefined;
    const { child, ended } = this.start(words);
    const [status, stdout, stderr, fault] = await Promise.all([
      ended,
      text(child.stdout),
      text(child.stderr),
      feed(child, input),
    ]);
    if (fault) throw fault;
    if (status !== 0) throw this.failure(words, status, stderr);
    return stdout;
  }

  /** For a long command: all that it prints is shown as it comes. */
  async show(words: string[], input?: Input): Promise<void> {
    if (this.pretends(words, input?.about)) return;
    const { child, ended } = this.start(words);
    for (const stream of [child.stdout, child.stderr]) stream.pipe(process.stderr, { end: false });
    const [status, fault] = await Promise.all([ended, feed(child, input)]);
    if (fault) throw fault;
    if (status !== 0) throw this.failure(words, status, "");
  }

  failure(words: string[], status: number | null, stderr: string): CommandFailed {
    const said = stderr.trim().replace(/^error: /m, "");
    const after = said ? `: ${said}` : ".";
    if (this.flags.host && status === SSH_FAILED)
      return new CommandFailed(`ssh to ${this.name} failed${after}`, status);
    if (status === NOT_FOUND && said.includes(`${words[0]}:`))
      return new CommandFailed(this.#notInstalled(words[0]!), status);
    const ending = status === null ? "was stopped" : `ended with status ${status}`;
    return new CommandFailed(said || `${shellLine(words)} ${ending} on ${this.name}.`, status);
  }

  #argv(words: string[]): string[] {
    const { host, sshConfig } = this.flags;
    if (!host) return words;
    return ["ssh", "-T", ...(sshConfig ? ["-F", sshConfig] : []), ...SSH_LIMITS, "--", host, shellLine(words)];
  }

  #notInstalled(program: string): string {
    if (program === "ssh") return "ssh is not installed on this machine.";
    return `${program} is not installed on ${this.name}. Name another host with --host, or run \`cuestep box setup\`.`;
  }
}

/** Gives the error, if the input could not be read. The command is then ended, so that it does not take a part for all. */
function feed(child: ChildProcessWithoutNullStreams, input?: Input): Promise<Error | undefined> {
  const source = input?.open() ?? Readable.from([]);
  return new Promise((resolve) => {
    source.once("error", (error) => {
      resolve(error);
      child.kill();
      child.stdin.destroy();
    });
    child.once("close", () => {
      resolve(undefined);
      source.destroy();
    });
    source.pipe(child.stdin);
  });
}
