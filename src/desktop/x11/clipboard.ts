import type { XEvent } from "x11";
import { abortable, within } from "../../base/clock.js";
import type { Connection } from "./connection.js";

const TEXT_TYPES = ["UTF8_STRING", "text/plain;charset=utf-8"];
const ATOM = 4;
const [REPLACE, APPEND] = [0, 2] as const;
/** Under the 256 KB that one X request can hold. */
const CHUNK_BYTES = 200_000;
/** An app that ignores Ctrl+V never asks. That is for the step's cues to find. */
const TAKE_LIMIT_MS = 2000;

/** Owns the clipboard, and serves its text to the app. The text is in no file and no process's arguments. */
export class Clipboard {
  readonly #owner: number;
  #serve?: (request: XEvent) => void;

  constructor(private readonly x: Connection) {
    this.#owner = x.hiddenWindow();
    x.client.on("event", (event: XEvent) => event.name === "SelectionRequest" && this.#serve?.(event));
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
