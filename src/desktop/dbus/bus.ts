import type { EventEmitter } from "node:events";
import { DBusError, Message, MessageFlag, NameFlag, sessionBus, type MessageBus } from "@jellybrick/dbus-next";
import { abortable, within } from "../../base/clock.js";

/** A bus daemon answers in milliseconds, however busy its clients are. */
export const DAEMON_LIMIT_MS = 5000;

/** An object on a bus. */
export interface Ref {
  owner: string;
  path: string;
}

/** A method's interface, then its name, then the signature of its arguments. */
export type Method = readonly [iface: string, member: string, signature?: string];

/** The signature and the values of an answer, or nothing for a method that is not served. */
export type Served = (member: string, args: unknown[]) => [signature: string, ...values: unknown[]] | undefined;

export const DAEMON: Ref = { owner: "org.freedesktop.DBus", path: "/org/freedesktop/DBus" };

/** The Unix socket of a bus address, as Node names one. Other kinds of address can run a program, and give nothing. */
export function socketOf(address: string): string | undefined {
  const [, kind, name] = /^unix:(?:[^;]*,)?(path|abstract)=([^,;]+)/.exec(address) ?? [];
  return name && `${kind === "abstract" ? "\0" : ""}${unescape(name)}`;
}

function unescape(name: string): string {
  return name.replaceAll(/%([\da-f]{2})/gi, (_, code: string) => String.fromCharCode(parseInt(code, 16)));
}

/** A connection to a D-Bus daemon. */
export class Bus {
  readonly #closed = new AbortController();

  private constructor(private readonly client: MessageBus) {
    (client as EventEmitter).on("error", (error: unknown) => this.#closed.abort(error));
  }

  static async open(socket: string): Promise<Bus> {
    const busAddress = socket.startsWith("\0") ? `unix:abstract=${socket.slice(1)}` : `unix:path=${socket}`;
    const bus = new Bus(sessionBus({ busAddress }));
    await bus.askDaemon("GetId").catch((error: unknown) => {
      bus.close();
      throw error;
    });
    return bus;
  }

  /** May never end. Gives nothing if the other side answers with an error, as for an object that has gone. */
  async call<Values extends unknown[]>(
    { owner, path }: Ref,
    [iface, member, signature = ""]: Method,
    ...body: unknown[]
  ): Promise<Values | undefined> {
    this.#closed.signal.throwIfAborted();
    const flags = owner === "org.a11y.Bus" ? MessageFlag.NO_AUTO_START : 0;
    const message = new Message({ destination: owner, path, interface: iface, member, signature, body, flags });
    try {
      return (await this.client.call(message))?.body as Values;
    } catch (error) {
      if (error instanceof DBusError) return undefined;
      throw error;
    }
  }

  /** The same, for what answers at once. */
  ask<Values extends unknown[]>(ref: Ref, method: Method, ...body: unknown[]): Promise<Values | undefined> {
    return within(DAEMON_LIMIT_MS, abortable(this.call<Values>(ref, method, ...body), this.#closed.signal), () => {
      throw new Error(`${ref.owner} does not answer`);
    });
  }

  askDaemon<Values extends unknown[]>(member: string, signature = "", ...body: unknown[]): Promise<Values | undefined> {
    return this.ask<Values>(DAEMON, [DAEMON.owner, member, signature], ...body);
  }

  /** Answers calls to an object under its name. False if another program has that name. */
  async serve({ owner, path }: Ref, served: Served): Promise<boolean> {
    this.client.addMethodHandler((call: Message) => {
      const answer = call.path === path ? served(call.member, call.body) : undefined;
      if (!answer) return false;
      const [signature, ...values] = answer;
      this.client.send(Message.newMethodReturn(call, signature, values));
      return true;
    });
    const reply = await this.askDaemon<[number]>("RequestName", "su", owner, NameFlag.DO_NOT_QUEUE);
    return reply?.[0] === 1;
  }

  close(): void {
    this.#closed.abort(new Error("its connection is closed"));
    this.client.disconnect();
  }
}
