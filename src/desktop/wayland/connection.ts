import type { ChildProcess } from "node:child_process";
import { createInterface } from "node:readline";
import { abortable, seconds, within } from "../../base/clock.js";
import { Halt } from "../../base/halt.js";

const ANSWER_LIMIT_MS = 10_000;
const HEADER_BYTES = 8;
const DISPLAY = { id: 1, sync: 0, getRegistry: 1, deleteId: 1 };
const REGISTRY = { bind: 0, global: 0 };

/** Is given an event's number and its arguments. */
export type OnEvent = (event: number, body: Buffer) => void;

/** What `libexec/wayland/bridge.py` takes beside a request. */
interface Extra {
  file?: string;
  text?: string;
  pipe?: number;
  copied?: string;
}

interface FromBridge {
  events?: string;
  pipe?: number;
  data?: string | null;
}

/** A client of the compositor, in Wayland's wire format. */
export class Connection {
  readonly #lost = new AbortController();
  /** Aborts, with a `Halt`, when the compositor has gone. */
  readonly lost: AbortSignal = this.#lost.signal;
  readonly #objects = new Map<number, OnEvent | undefined>();
  readonly #globals = new Map<string, number>();
  readonly #pipes = new Map<number, (data: Buffer | undefined) => void>();
  #lastPipe = 0;
  #unread = Buffer.alloc(0);
  #registry = 0;

  constructor(private readonly bridge: ChildProcess) {
    bridge.stdin!.on("error", () => undefined);
    this.#objects.set(DISPLAY.id, (event, body) => {
      if (event === DISPLAY.deleteId) this.#objects.delete(body.readUInt32LE());
      else this.#fail(`The compositor refused a request: ${textIn(body, 8)}.`);
    });
    createInterface({ input: bridge.stdout! })
      .on("line", (line) => this.#take(JSON.parse(line) as FromBridge))
      .on("close", () => this.#fail("The compositor (sway) has gone."));
  }

  async open(): Promise<void> {
    this.#registry = this.newObject((event, body) => {
      if (event === REGISTRY.global) this.#globals.set(textIn(body, 4), body.readUInt32LE());
    });
    this.send(DISPLAY.id, DISPLAY.getRegistry, [this.#registry]);
    await this.sync();
  }

  /** The id for an object that the next request makes. The compositor refuses one that leaves a gap. */
  newObject(onEvent?: OnEvent): number {
    let id = DISPLAY.id;
    while (this.#objects.has(id)) id++;
    this.#objects.set(id, onEvent);
    return id;
  }

  /** For an object that the compositor has made. */
  follow(id: number, onEvent: OnEvent): void {
    this.#objects.set(id, onEvent);
  }

  bind(name: string, version: number): number {
    const global = this.#globals.get(name);
    if (global === undefined) throw new Halt("desktop-error", `This sway lacks the protocol ${name}.`);
    const id = this.newObject();
    this.send(this.#registry, REGISTRY.bind, [global, name, version, id]);
    return id;
  }

  send(object: number, request: number, args: (number | string)[] = [], extra: Extra = {}): void {
    const body = Buffer.concat(args.map(encode));
    const header = [object, ((HEADER_BYTES + body.length) << 16) | request].map(encode);
    this.bridge.stdin!.write(
      `${JSON.stringify({ request: Buffer.concat([...header, body]).toString("base64"), ...extra })}\n`,
    );
  }

  /** Sends a request that ends with a pipe, and gives all that is written to it, unless that is too much. */
  receive(object: number, request: number, args: string[]): Promise<Buffer | undefined> {
    const pipe = ++this.#lastPipe;
    this.send(object, request, args, { pipe });
    return new Promise((resolve) => this.#pipes.set(pipe, resolve));
  }

  /** Waits until the compositor has carried out all requests so far. */
  sync(): Promise<void> {
    return this.answer(
      new Promise<void>((resolve) => this.send(DISPLAY.id, DISPLAY.sync, [this.newObject(() => resolve())])),
    );
  }

  /** Waits for something that a live compositor soon gives. */
  answer<T>(work: Promise<T>): Promise<T> {
    return within(ANSWER_LIMIT_MS, abortable(work, this.lost), () => {
      this.#fail(`The compositor (sway) has not answered for ${seconds(ANSWER_LIMIT_MS)}.`);
      throw this.lost.reason;
    });
  }

  #fail(detail: string): void {
    this.#lost.abort(new Halt("desktop-error", detail));
  }

  #take({ events, pipe, data }: FromBridge): void {
    if (pipe !== undefined) {
      this.#pipes.get(pipe)!(typeof data === "string" ? Buffer.from(data, "base64") : undefined);
      this.#pipes.delete(pipe);
      return;
    }
    let unread = Buffer.concat([this.#unread, Buffer.from(events!, "base64")]);
    while (unread.length >= HEADER_BYTES && unread.length >= unread.readUInt16LE(6)) {
      const size = unread.readUInt16LE(6);
      this.#objects.get(unread.readUInt32LE())?.(unread.readUInt16LE(4), unread.subarray(HEADER_BYTES, size));
      unread = unread.subarray(size);
    }
    this.#unread = unread;
  }
}

/** A text has its length before it, and ends with a NUL. Everything fills whole 32-bit words. */
function encode(value: number | string): Buffer {
  if (typeof value === "number") return Buffer.from(Uint32Array.of(value).buffer);
  const text = Buffer.from(`${value}\0`);
  return Buffer.concat([encode(text.length), text], 4 + 4 * Math.ceil(text.length / 4));
}

export function textIn(body: Buffer, at = 0): string {
  return body.toString("utf8", at + 4, at + 3 + body.readUInt32LE(at));
}
