import { once } from "node:events";
import { createConnection } from "node:net";
import { createInterface } from "node:readline";
import type { Box } from "../../base/boxes.js";
import { Halt } from "../../base/halt.js";

/** From sway-ipc(7). */
const MAGIC = Buffer.from("i3-ipc");
const HEADER_BYTES = MAGIC.length + 8;
export const SWAY = { runCommand: 0, getOutputs: 3, getTree: 4 };

/** A window as `libexec/wayland/proxy.py` knows it. Its `box` is measured from the corner of its shadow. */
export interface ProxiedWindow {
  title: string;
  box: Partial<Box>;
  isDialog: boolean;
  menus: Box[];
}

export async function askSway<T>(path: string, type: number, text = ""): Promise<T> {
  const payload = Buffer.from(text);
  const socket = createConnection(path);
  socket.write(Buffer.concat([MAGIC, Buffer.from(Uint32Array.of(payload.length, type).buffer), payload]));
  let answer = Buffer.alloc(0);
  try {
    for await (const chunk of socket) {
      answer = Buffer.concat([answer, chunk as Buffer]);
      if (answer.length >= HEADER_BYTES && answer.length >= HEADER_BYTES + answer.readUInt32LE(MAGIC.length))
        return JSON.parse(answer.toString("utf8", HEADER_BYTES)) as T;
    }
  } catch {
    // A socket that fails and one that closes mean the same.
  }
  throw new Halt("desktop-error", "The compositor (sway) has gone.");
}

/** Gives up when the signal aborts. */
export async function askProxy<T>(path: string, question: "windows" | "ping", signal: AbortSignal): Promise<T> {
  const socket = createConnection(path);
  socket.write(`${question}\n`);
  try {
    const [line] = (await once(createInterface({ input: socket }), "line", { signal })) as [string];
    return JSON.parse(line) as T;
  } catch {
    signal.throwIfAborted();
    throw new Halt("desktop-error", "The Wayland proxy has gone.");
  } finally {
    socket.destroy();
  }
}
