import { existsSync } from "node:fs";
import { createConnection } from "node:net";
import type { Duplex } from "node:stream";
import x11, { type Callback, type Client, type ClientOptions, type Display, type Geometry, type XError } from "x11";
import { abortable, seconds, within } from "../../base/clock.js";
import { messageOf } from "../../base/errors.js";
import { Halt } from "../../base/halt.js";

/** An X server answers in milliseconds, however busy its clients are. */
const ANSWER_LIMIT_MS = 10_000;
const BAD_WINDOW = 3;
const BAD_DRAWABLE = 9;

/** A window closed between two requests about it. */
export class WindowGone extends Error {}

/** A connection to an X server, whose requests are promises that cannot hang. */
export class Connection {
  readonly client: Client;
  readonly root: number;
  readonly #lost = new AbortController();
  readonly #atoms = new Map<string, Promise<number>>();

  private constructor(
    readonly name: string,
    readonly display: Display,
    private readonly cookie?: Buffer,
    private readonly dial?: () => Duplex,
  ) {
    this.client = display.client;
    // The package shares one atom cache between all its connections, but each server numbers atoms its own way.
    this.client.atoms = {};
    const screen = display.screen[Number(x11.parseDisplay(name).screenNum)];
    if (!screen || screen.root_depth < 24) throw new Error("it has no such screen with 24-bit colour");
    this.root = screen.root;
    const { stream } = this.client;
    stream?.on("close", () => {
      this.#lose(stream.errored instanceof Halt ? stream.errored.message : `The X server of display ${name} has gone.`);
    });
  }

  /** Without a cookie, the user's Xauthority file is asked for one. `dial` leads to another machine's display. */
  static async open(name: string, cookie?: Buffer, dial?: () => Duplex): Promise<Connection> {
    const { host, displayNum } = x11.parseDisplay(name);
    const options: ClientOptions = {
      display: name,
      // Left to itself, the package tries a TCP port when the socket is missing.
      stream: dial?.() ?? (host === "" ? createConnection(socketOf(displayNum)) : undefined),
      auth: cookie && { name: "MIT-MAGIC-COOKIE-1", data: cookie.toString("latin1") },
      shm: false,
    };
    const connected = new Promise<Display>((resolve, reject) => {
      // Once connected, this listener absorbs errors about windows that have closed.
      x11.createClient(options, (error, display) => (error ? reject(error) : resolve(display))).on("error", reject);
    });
    try {
      const display = await within(ANSWER_LIMIT_MS, connected, () => {
        throw new Error("it does not answer");
      });
      return new Connection(name, display, cookie, dial);
    } catch (error) {
      options.stream?.destroy();
      const missing = ["ENOENT", "ECONNREFUSED"].includes((error as NodeJS.ErrnoException).code ?? "");
      const cause = missing ? "no X server is running there" : messageOf(error).trim();
      throw new Halt("desktop-error", `Cannot connect to display ${name}: ${cause}.`);
    }
  }

  /** A second connection to the same server, which closes with this one. */
  async another(): Promise<Connection> {
    const other = await Connection.open(this.name, this.cookie, this.dial);
    this.lost.addEventListener("abort", () => other.close());
    return other;
  }

  /** Aborts when the server is gone or has stopped answering. */
  get lost(): AbortSignal {
    return this.#lost.signal;
  }

  async ask<T>(send: (client: Client, reply: Callback<T>) => void): Promise<T> {
    this.lost.throwIfAborted();
    const answer = new Promise<T>((resolve, reject) => {
      send(this.client, (error, value) => {
        if (error) reject(translate(error));
        else resolve(value);
        return true;
      });
    });
    const silent = (): void => this.#lose(`Display ${this.name} has not answered for ${seconds(ANSWER_LIMIT_MS)}.`);
    const timer = setTimeout(silent, ANSWER_LIMIT_MS);
    try {
      return await abortable(answer, this.lost);
    } finally {
      clearTimeout(timer);
    }
  }

  /** The window that has the keyboard. The answer also shows that the server has handled all earlier requests. */
  async inputFocus(): Promise<number> {
    return (await this.ask<{ focus: number }>((client, reply) => client.GetInputFocus(reply))).focus;
  }

  async sync(): Promise<void> {
    await this.inputFocus();
  }

  atom(name: string): Promise<number> {
    const atom = this.#atoms.get(name) ?? this.ask<number>((client, reply) => client.InternAtom(false, name, reply));
    this.#atoms.set(name, atom);
    return atom;
  }

  /** A window's property, which is empty if it is not set. */
  async property(window: number, name: string): Promise<Buffer> {
    const atom = await this.atom(name);
    const { data } = await this.ask<{ type: number; data: Buffer }>((client, reply) =>
      client.GetProperty(0, window, atom, 0, 0, 65_536, reply),
    );
    return data;
  }

  /** A property that is a list of windows, atoms or numbers. */
  async numbers(window: number, name: string): Promise<number[]> {
    const data = await this.property(window, name);
    return Array.from({ length: data.length >> 2 }, (_, index) => data.readUInt32LE(index * 4));
  }

  async lists(window: number, property: string, atom: string): Promise<boolean> {
    return (await this.numbers(window, property)).includes(await this.atom(atom));
  }

  /** A window that is never shown, to own a selection or be sent answers. */
  hiddenWindow(): number {
    const id = this.client.AllocID();
    this.client.CreateWindow(id, this.root, 0, 0, 1, 1);
    return id;
  }

  size(window: number): Promise<Geometry> {
    return this.ask((client, reply) => client.GetGeometry(window, reply));
  }

  close(): void {
    this.client.stream?.destroy();
  }

  #lose(detail: string): void {
    this.#lost.abort(new Halt("desktop-error", detail));
  }
}

/** A server that may not write to /tmp/.X11-unix, as in WSL or a container, listens only on the abstract socket. */
function socketOf(displayNumber: string): string {
  const file = `/tmp/.X11-unix/X${displayNumber}`;
  return existsSync(file) ? file : `\0${file}`;
}

function translate(error: XError): Error {
  if (error.error === BAD_WINDOW || error.error === BAD_DRAWABLE) return new WindowGone();
  return new Halt("desktop-error", `The X server refused a request: ${error.message}.`);
}

export async function unlessGone<T>(work: Promise<T>): Promise<T | undefined> {
  try {
    return await work;
  } catch (error) {
    if (error instanceof WindowGone) return undefined;
    throw error;
  }
}
