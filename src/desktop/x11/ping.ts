import x11, { type XEvent } from "x11";
import { abortable, within } from "../../clock.js";
import { unlessGone, type Connection } from "./connection.js";
import { focusChain } from "./windows.js";

export type Pong = "answered" | "silent" | "unsupported";

/** Away from zero, which means "now" to X, and from the server's own timestamps, which the window manager sends. */
let stamp = 0x7f000000;

/**
 * Sends `_NET_WM_PING` to the window that has the keyboard. An app answers from its event loop, in order, so an
 * answer shows that it has taken all the input sent before.
 */
export async function ping(x: Connection, limitMs: number, signal?: AbortSignal): Promise<Pong> {
  const chain = await focusChain(x);
  const able = await Promise.all(chain.map((id) => unlessGone(x.lists(id, "WM_PROTOCOLS", "_NET_WM_PING"))));
  const window = chain[able.indexOf(true)];
  if (window === undefined) return "unsupported";

  const [protocols, pingAtom] = await Promise.all([x.atom("WM_PROTOCOLS"), x.atom("_NET_WM_PING")]);
  const sent = ++stamp;
  let listener!: (event: XEvent) => void;
  const pong = new Promise<Pong>((resolve) => {
    listener = ({ name, data, wid }) => {
      if (name === "ClientMessage" && data?.[0] === pingAtom && data[1] === sent) resolve("answered");
      // The input itself may have closed the window.
      if (name === "UnmapNotify" && chain.includes(wid!)) resolve("unsupported");
    };
  });
  x.client.on("event", listener);
  x.client.ChangeWindowAttributes(x.root, { eventMask: x11.eventMask.SubstructureNotify });
  x.client.SendClientMessage(window, window, protocols, 32, [pingAtom, sent, window], 0);
  try {
    return await within(limitMs, abortable(pong, signal), (): Pong => "silent");
  } finally {
    x.client.off("event", listener);
  }
}
