import x11, { type XEvent } from "x11";
import { abortable, within } from "../../base/clock.js";
import { unlessGone, type Connection } from "./connection.js";
import { chainFrom, clientOf, focusChain } from "./windows.js";

/** `unknown`: the app has never answered, so its silence says nothing. */
export type Pong = "answered" | "silent" | "unknown";

export interface Limits {
  /** The longest wait for an app that is known to answer. */
  ms: number;
  /** The wait for any other. */
  blindMs: number;
}

/** The usual wait for a busy app before more input is sent. Input queues up in order if it runs out. */
export const CATCH_UP: Limits = { ms: 1000, blindMs: 50 };

/** Away from zero, which means "now" to X, and from the server's own timestamps, which the window manager sends. */
const FIRST_STAMP = 0x7f000000;

/**
 * Asks the window that has the keyboard for a sign of life. An app answers from its event loop, in order, so an
 * answer shows that it has taken all the input sent before.
 *
 * GTK, Qt and Chromium take `_NET_WM_PING`. Tk, FLTK and SDL refuse a request for a selection that they do not
 * own, and the refusal serves as well.
 */
export class Pinger {
  readonly #inbox: number;
  /** The X clients that have answered a request for a selection, however late. */
  readonly #answering = new Set<number>();
  #asked = { stamp: FIRST_STAMP, client: 0, since: FIRST_STAMP };

  constructor(private readonly x: Connection) {
    this.#inbox = x.hiddenWindow();
    // GTK sends its answer to those who select the first of these, and Qt to those who select the second.
    const eventMask = x11.eventMask.SubstructureNotify | x11.eventMask.StructureNotify;
    x.client.ChangeWindowAttributes(x.root, { eventMask });
    x.client.on("event", ({ name, time }: XEvent) => {
      if (name === "SelectionNotify" && time! >= this.#asked.since) this.#answering.add(this.#asked.client);
    });
  }

  /** `window` is asked in place of the one that has the keyboard. */
  async ping({ ms, blindMs }: Limits, signal?: AbortSignal, window?: number): Promise<Pong> {
    const { x } = this;
    const [chain, protocols, pingAtom] = await Promise.all([
      window === undefined ? focusChain(x) : chainFrom(x, window),
      x.atom("WM_PROTOCOLS"),
      x.atom("_NET_WM_PING"),
    ]);
    if (chain.length === 0) return "unknown";
    const able = await Promise.all(chain.map((id) => unlessGone(x.lists(id, "WM_PROTOCOLS", "_NET_WM_PING"))));
    const pingable = chain[able.indexOf(true)];
    const client = clientOf(x, chain[0]!);
    const stamp = this.#asked.stamp + 1;
    this.#asked = { stamp, client, since: client === this.#asked.client ? this.#asked.since : stamp };

    let listener!: (event: XEvent) => void;
    const pong = new Promise<Pong>((resolve) => {
      listener = ({ name, data, time, wid }) => {
        if (name === "ClientMessage" && data?.[0] === pingAtom && data[1] === stamp) resolve("answered");
        if (name === "SelectionNotify" && time === stamp) resolve("answered");
        // The input itself may have closed the window.
        if (name === "UnmapNotify" && chain.includes(wid!)) resolve("unknown");
      };
    });
    x.client.on("event", listener);
    if (pingable) {
      x.client.SendClientMessage(pingable, pingable, protocols, 32, [pingAtom, stamp, pingable], 0);
    } else {
      const what = { selection: pingAtom, target: pingAtom, property: pingAtom };
      x.client.SendEvent(chain[0]!, 0, 0, {
        name: "SelectionRequest",
        time: stamp,
        owner: chain[0]!,
        requestor: this.#inbox,
        ...what,
      });
    }
    try {
      const answer = abortable(pong, signal);
      const early = await within(blindMs, answer, () => undefined);
      if (early || !(pingable || this.#answering.has(client))) return early ?? "unknown";
      return await within(ms - blindMs, answer, (): Pong => "silent");
    } finally {
      x.client.off("event", listener);
    }
  }
}
