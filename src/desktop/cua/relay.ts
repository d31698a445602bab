import { Duplex } from "node:stream";
import { abortable, seconds, within } from "../../base/clock.js";
import type { CuaServer } from "./server.js";
import { Wire } from "./wire.js";

const CALLS = 0;
const CALL_LIMIT_MS = 30_000;

export interface Exit {
  code: number | null;
  signal: string | null;
}

/** What the relay knows of its machine. */
export interface RemoteDesktop {
  /** Holds the app's home and output. */
  folder: string;
  /** A folder that is never kept. */
  scratch: string;
  wasKept: boolean;
  env: Record<string, string>;
  cookie: string | null;
  uid: number;
}

export interface Entry {
  path: string;
  kind: "folder" | "file" | "link";
  size: number;
  mode: number;
  modified: number;
  target?: string;
  /** Stays the same only while the file does. */
  stamp?: string | null;
}

/** The functions of libexec/relay/, by module and name. Bytes are in base64. */
interface Calls {
  "desktop.take_turn"(): boolean;
  "desktop.stop_kept"(): boolean;
  "desktop.open"(): RemoteDesktop;
  "desktop.start_bus"(env: NodeJS.ProcessEnv, args?: string[]): string | null;
  "desktop.start_app"(command: readonly string[], env: NodeJS.ProcessEnv, cwd: string): string | null;
  "desktop.app_is_running"(): boolean;
  "desktop.app_pids"(): number[];
  "desktop.kill_app"(signal: string): void;
  "desktop.home_of"(pid: number): string | null;
  "desktop.start_recorder"(command: string[], log: string): void;
  "desktop.stop_recorder"(): void;
  "desktop.now"(): number;
  "desktop.close"(keep: boolean): void;
  "files.walk"(root: string): Entry[];
  "files.read"(path: string, start: number, most: number): string | null;
  "files.append"(path: string, data: string): void;
  "files.make"(path: string, kind: Entry["kind"], target: string | null): void;
  "files.finish"(path: string, mode: number, modified: number): void;
}

type Answer = { id: number; value?: unknown; error?: string };

/**
 * A small program that runs beside the Cua server for the length of a run. It carries X and D-Bus connections, so that one
 * driver serves both desktops. The server's own commands cannot wait for the app: `type_text` typed 日本語 as 日本本.
 */
export class Relay {
  readonly #wire: Wire;
  readonly #channels = new Map<number, Duplex>();
  readonly #waiting = new Map<number, (answer: Answer) => void>();
  #lastId = 0;

  constructor(readonly server: CuaServer) {
    this.#wire = new Wire(server, (channel, data) => this.#deliver(channel, data));
    this.lost.addEventListener("abort", () =>
      this.#channels.forEach((each) => each.destroy(this.lost.reason as Error)),
    );
  }

  get lost(): AbortSignal {
    return this.#wire.lost;
  }

  open(signal: AbortSignal): Promise<void> {
    return this.#wire.open(signal);
  }

  call<Name extends keyof Calls>(name: Name, ...args: Parameters<Calls[Name]>): Promise<ReturnType<Calls[Name]>> {
    return within(CALL_LIMIT_MS, this.#call<ReturnType<Calls[Name]>>(name, args), () => {
      throw this.server.fault(`did not finish ${name} in ${seconds(CALL_LIMIT_MS)}.`);
    });
  }

  /** Has no time limit. */
  exitOf(program: "app" | "recorder"): Promise<Exit> {
    return this.#call("desktop.wait", [program]);
  }

  /** A new connection to the desktop's X server, or to a Unix socket there. */
  dial(socket?: string): Duplex {
    const { link } = this.#wire;
    const channel = ++this.#lastId;
    const stream = new Duplex({
      read: () => undefined,
      write(data: Buffer, _, done) {
        if (data.length > 0) link.send(channel, data);
        done();
      },
      destroy(error, done) {
        link.send(channel, Buffer.alloc(0));
        done(error);
      },
    });
    this.#channels.set(channel, stream);
    link.send(channel, Buffer.from(JSON.stringify(socket ?? null)));
    return stream;
  }

  close(): Promise<void> {
    return this.#wire.close();
  }

  async #call<T>(name: string, args: unknown[]): Promise<T> {
    const id = ++this.#lastId;
    const answer = new Promise<Answer>((resolve) => this.#waiting.set(id, resolve));
    this.#wire.link.send(CALLS, Buffer.from(JSON.stringify({ id, name, args })));
    const { value, error } = await abortable(answer, this.lost).finally(() => this.#waiting.delete(id));
    if (error !== undefined) throw this.server.fault(`could not do its part (${name}): ${error}.`);
    return value as T;
  }

  #deliver(channel: number, data: Buffer): void {
    if (channel === CALLS) {
      const answer = JSON.parse(data.toString()) as Answer;
      this.#waiting.get(answer.id)?.(answer);
    } else if (data.length > 0) this.#channels.get(channel)?.push(data);
    else this.#channels.get(channel)?.destroy();
  }
}
