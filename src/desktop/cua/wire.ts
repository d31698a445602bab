import type WebSocket from "ws";
import { abortable, clock, seconds, within } from "../../base/clock.js";
import { messageOf } from "../../base/errors.js";
import { Halt } from "../../base/halt.js";
import { relayTerminal } from "./bootstrap.js";
import { Link } from "./link.js";
import { Refusal, objectIn, type CuaServer, type PtyEvent } from "./server.js";

const START_LIMIT_MS = 20_000;
const BEAT_MS = 500;
/** Silence is counted in beats, so that a runner that was itself held up does not blame the server. */
const BEATS_TO_RECONNECT = 8;
/** Under the limit of an X request, whose message would not name the server. */
const BEATS_TO_GIVE_UP = 16;
const RETRY_MS = 100;
/** The server takes WebSocket messages of up to 10 MB. */
const BATCH_CHARS = 2_000_000;
const NEWLINE = { data: Buffer.from("\n").toString("base64") };

/**
 * Keeps a link to the relay up. Lines go out as `write_bytes` commands on /ws, into a pipe that the relay reads,
 * and come back as its terminal's output.
 */
export class Wire {
  readonly link: Link;
  readonly #ended = new AbortController();
  /** Aborts, with a `Halt`, when the link is lost for good or closed. */
  readonly lost: AbortSignal = this.#ended.signal;
  #connection = new AbortController();
  #socket?: WebSocket;
  #pid?: number;
  #inbox?: string;
  #greeting = "";
  #greeted?: () => void;
  #batch = "";
  #silentBeats = 0;

  constructor(
    private readonly server: CuaServer,
    deliver: (channel: number, data: Buffer) => void,
  ) {
    this.link = new Link((lines) => this.#write(lines), deliver);
    this.lost.addEventListener("abort", () => this.#connection.abort(this.lost.reason));
  }

  async open(signal: AbortSignal): Promise<void> {
    const { server } = this;
    await server.checkIsLinux(signal);
    const { pid } = await server.ask("POST", "/pty", relayTerminal(), signal).catch((error: unknown) => {
      if (!(error instanceof Refusal) || error.status !== 404) throw error;
      throw server.fault("is too old: it has no /pty. Upgrade its cua-computer-server.");
    });
    this.#pid = Number(pid);
    const start = async (): Promise<void> => {
      const greeted = new Promise<void>((resolve) => (this.#greeted = resolve));
      const [dropped] = await this.#connect();
      await server.ask("POST", `/pty/${this.#pid}/stdin`, NEWLINE, this.lost);
      await Promise.race([greeted, dropped]);
      if (!this.#inbox) throw new Error("it closed the connection");
      void this.#stayConnected(dropped);
    };
    const explained = start().catch((error: unknown) => {
      throw error instanceof Halt ? error : server.fault(`did not start cuestep's relay: ${messageOf(error)}.`);
    });
    await within(START_LIMIT_MS, abortable(explained, AbortSignal.any([signal, this.lost])), () => {
      throw server.fault(`did not start cuestep's relay in ${seconds(START_LIMIT_MS)}.`);
    });
    const timer = setInterval(() => this.#beat(), BEAT_MS);
    this.lost.addEventListener("abort", () => clearInterval(timer));
  }

  async close(): Promise<void> {
    const wasUp = !this.lost.aborted && this.#pid !== undefined;
    this.#lose("is no longer connected.");
    // The relay also ends by itself, once it has heard nothing for a while.
    if (wasUp) await this.server.ask("DELETE", `/pty/${this.#pid}`, undefined, AbortSignal.timeout(2000)).catch(ignore);
  }

  /** Gives a promise for the end of the new connection. */
  async #connect(): Promise<[Promise<unknown>]> {
    const connection = (this.#connection = new AbortController());
    const { signal } = connection;
    this.link.interrupt();
    const [socket, [streamEnded]] = await Promise.all([
      this.server.socket(signal),
      this.server.follow(this.#pid!, (event) => signal.aborted || this.#hear(event), signal),
    ]);
    socket.on("message", (answer: Buffer) => {
      const { success, error } = objectIn(answer.toString()) ?? {};
      if (success === false) this.#lose(`cannot reach cuestep's relay any more: ${String(error)}.`);
    });
    this.#socket = socket;
    return [Promise.race([streamEnded, new Promise((resolve) => socket.once("close", resolve))])];
  }

  async #stayConnected(dropped: Promise<unknown>): Promise<void> {
    await dropped;
    for (;;) {
      this.#socket = undefined;
      this.#connection.abort();
      await clock.sleep(RETRY_MS);
      if (this.lost.aborted) return;
      try {
        const signal = (this.#connection = new AbortController()).signal;
        // A server that has been restarted would stream an unknown terminal in silence.
        await this.server.ask("GET", `/pty/${this.#pid}`, undefined, signal);
        const [next] = await this.#connect();
        this.link.resume();
        await next;
      } catch (error) {
        if (error instanceof Refusal && error.status === 404) this.#lose("was restarted in the middle of the run.");
        // A proxy answers 502 while the server is away.
        else if (error instanceof Refusal && error.status < 500) this.#ended.abort(error);
      }
    }
  }

  #hear(event: PtyEvent): void {
    this.#silentBeats = 0;
    if (event.type === "exit") {
      const said = this.#inbox ? "" : ` ${this.#greeting.trim().split("\n").at(-1)}`;
      return this.#lose(`reports that cuestep's relay ended with status ${event.code}.${said}`);
    }
    const text = Buffer.from(event.data, "base64").toString("latin1");
    if (this.#inbox) return this.#take(text);
    this.#greeting += text;
    this.#inbox = /^@inbox (\S+)\n/m.exec(this.#greeting)?.[1];
    if (this.#inbox) this.#greeted!();
  }

  #take(text: string): void {
    try {
      this.link.take(text);
    } catch (error) {
      this.#lose(`sent something that cannot be read: ${messageOf(error)}.`);
    }
  }

  /** What is written together travels together, so a key is never left down by a connection that drops. */
  #write(lines: string): void {
    if (this.#batch.length > BATCH_CHARS) this.#flush();
    if (this.#batch === "") queueMicrotask(() => this.#flush());
    this.#batch += lines;
  }

  #flush(): void {
    const params = { path: this.#inbox, content_b64: Buffer.from(this.#batch).toString("base64"), append: true };
    if (this.#batch !== "") this.#socket?.send(JSON.stringify({ command: "write_bytes", params }));
    this.#batch = "";
  }

  #beat(): void {
    this.#silentBeats += 1;
    if (this.#silentBeats === BEATS_TO_RECONNECT) this.#connection.abort();
    if (this.#silentBeats < BEATS_TO_GIVE_UP) return this.link.beat();
    this.#lose(`went away, and did not come back in ${seconds(BEATS_TO_GIVE_UP * BEAT_MS)}.`);
  }

  #lose(predicate: string): void {
    this.#ended.abort(this.server.fault(predicate));
  }
}

function ignore(): void {}
