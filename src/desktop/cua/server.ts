import { once } from "node:events";
import http, { type IncomingMessage } from "node:http";
import https from "node:https";
import { createInterface } from "node:readline";
import { text } from "node:stream/consumers";
import WebSocket from "ws";
import { seconds } from "../../base/clock.js";
import { messageOf } from "../../base/errors.js";
import { Halt } from "../../base/halt.js";

/** A server that checks keys asks Cua's cloud before each answer. */
const ANSWER_LIMIT_MS = 10_000;

export interface Credentials {
  key?: string;
  container?: string;
}

/** The server is there, and said no. To ask again would not help. */
export class Refusal extends Halt {
  constructor(
    readonly status: number,
    detail: string,
  ) {
    super("desktop-error", detail);
  }
}

type Reply = Record<string, unknown>;
export type PtyEvent = { type: "output"; data: string } | { type: "exit"; code: number };

/** The parts of the computer-server protocol that the driver uses. It follows no redirect, which could take the key. */
export class CuaServer {
  constructor(
    readonly url: string,
    private readonly credentials: Credentials,
  ) {}

  /** A halt whose sentence starts with this server. */
  fault(predicate: string): Halt {
    return new Halt("desktop-error", `The Cua server at ${this.url} ${predicate}`);
  }

  /** Sends one request, once, and gives the JSON object of its answer. */
  async ask(method: string, route: string, body: Reply | undefined, signal: AbortSignal): Promise<Reply> {
    const limit = AbortSignal.timeout(ANSWER_LIMIT_MS);
    let answer: string;
    try {
      answer = await text(await this.#request(method, route, body, AbortSignal.any([signal, limit])));
    } catch (error) {
      signal.throwIfAborted();
      if (limit.aborted) throw this.fault(`did not answer in ${seconds(ANSWER_LIMIT_MS)}.`);
      throw error instanceof Halt ? error : this.#unreachable(error);
    }
    const reply = objectIn(answer);
    if (!reply) throw this.#stranger(`${method} ${route} was not answered with JSON`);
    return reply;
  }

  async checkIsLinux(signal: AbortSignal): Promise<void> {
    const { os_type: system } = await this.ask("GET", "/status", undefined, signal).catch((error: unknown) => {
      throw error instanceof Refusal && error.status === 404 ? this.#stranger("it has no /status") : error;
    });
    if (typeof system !== "string") throw this.#stranger("its /status names no system");
    if (system !== "linux") throw this.fault(`is on ${system}. cuestep drives Linux desktops only.`);
  }

  /** Tells a terminal's events until `signal` aborts. Gives a promise for the stream's end once it is open. */
  async follow(pid: number, onEvent: (event: PtyEvent) => void, signal: AbortSignal): Promise<[Promise<unknown>]> {
    const response = await this.#request("GET", `/pty/${pid}/stream`, undefined, signal);
    const lines = createInterface({ input: response }).on("error", () => undefined);
    lines.on("line", (line) => {
      const event = objectIn(line.slice("data: ".length));
      if (event) onEvent(event as PtyEvent);
    });
    return [new Promise((resolve) => response.once("close", resolve))];
  }

  /** Opens /ws, which checks the key once and not for each command. It closes when `signal` aborts. */
  async socket(signal: AbortSignal): Promise<WebSocket> {
    const { key, container } = this.credentials;
    const socket = new WebSocket(`${this.url.replace(/^http/, "ws")}/ws`, {
      headers: this.#headers(),
      perMessageDeflate: false,
    });
    socket.on("error", () => undefined);
    signal.addEventListener("abort", () => socket.terminate());
    await once(socket, "open", { signal });
    if (key === undefined) return socket;
    socket.send(JSON.stringify({ command: "authenticate", params: { api_key: key, container_name: container } }));
    const [answer] = (await once(socket, "message", { signal })) as [Buffer];
    const { success, error } = objectIn(answer.toString()) ?? {};
    // A server that wants no key does not know the command.
    if (success || String(error).startsWith("Unknown command")) return socket;
    throw this.#refusal(401, "/ws", String(error));
  }

  async #request(method: string, route: string, body: unknown, signal: AbortSignal): Promise<IncomingMessage> {
    const headers = { "Content-Type": "application/json", ...this.#headers() };
    const client = this.url.startsWith("https:") ? https : http;
    const request = client.request(this.url + route, { method, headers, signal, agent: false });
    request.on("error", () => undefined).end(JSON.stringify(body));
    const [response] = (await once(request, "response")) as [IncomingMessage];
    if (response.statusCode === 200) return response;
    const { detail, error } = objectIn(await text(response)) ?? {};
    const said = [detail, error, response.statusMessage].find((each) => typeof each === "string");
    throw this.#refusal(response.statusCode!, route, said ?? "");
  }

  #headers(): Record<string, string> {
    const { key, container } = this.credentials;
    return { ...(key && { "X-API-Key": key }), ...(container && { "X-Container-Name": container }) };
  }

  #refusal(status: number, route: string, said: string): Refusal {
    const isAboutKey = status === 401 || status === 403;
    const aboutKey = this.credentials.key ? `refused the key (${said}). Check` : `wants a key (${said}). Set`;
    const predicate = isAboutKey
      ? `${aboutKey} CUA_API_KEY and CUA_CONTAINER_NAME.`
      : `answered ${route} with HTTP ${status} (${said}).`;
    return new Refusal(status, this.fault(predicate).message);
  }

  #unreachable(error: unknown): Halt {
    const causes: Record<string, string> = {
      ECONNREFUSED: "nothing listens there",
      ENOTFOUND: "there is no such host",
      ECONNRESET: "it closed the connection",
    };
    const { code = "" } = error as NodeJS.ErrnoException;
    return this.fault(`cannot be reached: ${causes[code] ?? (messageOf(error).trim() || code)}.`);
  }

  #stranger(sign: string): Halt {
    return new Halt("desktop-error", `${this.url} is not a Cua computer-server: ${sign}.`);
  }
}

export function objectIn(json: string): Reply | undefined {
  try {
    const value: unknown = JSON.parse(json);
    return typeof value === "object" && value !== null ? (value as Reply) : undefined;
  } catch {
    return undefined;
  }
}
