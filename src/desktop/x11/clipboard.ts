import type { XEvent } from "x11";
import { abortable, within } from "../../base/clock.js";
import type { Copied } from "../../evidence/observation.js";
import { GIVE_LIMIT_MS, NOT_GIVEN, SECRET_TYPE, TAKE_LIMIT_MS, TEXT_TYPES, TOO_LONG } from "../copying.js";
import type { Connection } from "./connection.js";

const ATOM = 4;
const [REPLACE, APPEND] = [0, 2] as const;
/** Under the 256 KB that one X request can hold. */
const CHUNK_BYTES = 200_000;
const MOST_READ_LONGS = 1 << 20;
const RECEIVED = "_CUESTEP_CLIPBOARD";

/** Reads the clipboard, or owns it and serves its text to the app. The text is in no file and no process's arguments. */
export class Clipboard {
  readonly #owner: number;
  #serve?: (request: XEvent) => void;
  #receive?: (answer: XEvent) => void;

  constructor(private readonly x: Connection) {
    this.#owner = x.hiddenWindow();
    x.client.on("event", (event: XEvent) => {
      if (event.name === "SelectionRequest") this.#serve?.(event);
      if (event.name === "SelectionNotify") this.#receive?.(event);
    });
  }

  /** What the app has copied. `isApp` tells whether a window is the app's. */
  async read(isApp: (window: number) => boolean): Promise<Copied> {
    const { x } = this;
    const selection = await x.atom("CLIPBOARD");
    const owner = await x.ask<number>((client, reply) => client.GetSelectionOwner(selection, reply));
    // What `paste` has put there is no evidence of the app.
    if (owner === 0 || owner === this.#owner) return { text: "" };
    if (!isApp(owner)) return { unknown: "another program holds the clipboard" };
    const types = await this.#convert(selection, "TARGETS");
    const text = types && (await this.#convert(selection, "UTF8_STRING"));
    if (!text) return NOT_GIVEN;
    if (text.type === (await x.atom("INCR"))) return TOO_LONG;
    const offered = Array.from({ length: types.data.length >> 2 }, (_, at) => types.data.readUInt32LE(4 * at));
    return { text: text.data.toString(), isSecret: offered.includes(await x.atom(SECRET_TYPE)) };
  }

  /** Nothing if the owner is silent. */
  async #convert(selection: number, type: string): Promise<{ type: number; data: Buffer } | undefined> {
    const { x } = this;
    const [target, property] = await Promise.all([x.atom(type), x.atom(RECEIVED)]);
    const answered = new Promise<XEvent>((resolve) => {
      this.#receive = (answer) => answer.target === target && resolve(answer);
    });
    x.client.ConvertSelection(this.#owner, selection, target, property);
    const answer = await within(GIVE_LIMIT_MS, answered, () => undefined);
    if (!answer) return undefined;
    if (!answer.property) return { type: 0, data: Buffer.alloc(0) };
    return x.ask((client, reply) => client.GetProperty(0, this.#owner, property, 0, 0, MOST_READ_LONGS, reply));
  }

  /** Puts text on the clipboard, calls `paste`, and waits for the app to take the text. */
  async offer(text: string, paste: () => Promise<void>, signal: AbortSignal): Promise<void> {
    const { x } = this;
    const [clipboard, targets, ...types] = await Promise.all(
      ["CLIPBOARD", "TARGETS", ...TEXT_TYPES].map((name) => x.atom(name)),
    );
    const bytes = Buffer.from(text);
    const taken = new Promise<void>((resolve) => {
      this.#serve = ({ time = 0, requestor = 0, selection = 0, target = 0, property }) => {
        let into = property || target;
        if (target === targets) {
          x.client.ChangeProperty(REPLACE, requestor, into, ATOM, 32, [targets, ...types]);
        } else if (types.includes(target)) {
          for (let at = 0; at === 0 || at < bytes.length; at += CHUNK_BYTES) {
            x.client.ChangeProperty(
              at === 0 ? REPLACE : APPEND,
              requestor,
              into,
              target,
              8,
              bytes.subarray(at, at + CHUNK_BYTES),
            );
          }
          resolve();
        } else {
          into = 0;
        }
        x.client.SendEvent(requestor, 0, 0, {
          name: "SelectionNotify",
          time,
          requestor,
          selection,
          target,
          property: into,
        });
      };
    });
    x.client.SetSelectionOwner(this.#owner, clipboard!);
    await paste();
    await within(TAKE_LIMIT_MS, abortable(taken, signal), () => undefined);
  }
}
