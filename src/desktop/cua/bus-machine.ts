import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { createServer, type Socket } from "node:net";
import { Bus } from "../dbus/bus.js";
import type { BusMachine } from "../dbus/buses.js";
import { onDisplay } from "../x11/bus-machine.js";
import type { Connection } from "../x11/connection.js";
import type { Relay, RemoteDesktop } from "./relay.js";

/** Enough for the list of a large process's libraries. */
const MOST_READ_BYTES = 1 << 20;

/** A Cua desktop, for an app's buses. `pathOf` names a file in a private folder on this machine. */
export function remoteMachine(
  relay: Relay,
  { uid }: RemoteDesktop,
  x: Connection,
  env: NodeJS.ProcessEnv,
  pathOf: (name: string) => string,
): BusMachine {
  return {
    newAddress: () => `unix:abstract=cuestep-${randomBytes(8).toString("hex")}`,
    async startDaemon(args, added) {
      if (!(await relay.call("desktop.start_bus", { ...env, ...added }, args))) throw new Error("it did not start");
    },
    // The D-Bus client connects only to an address, so it is given one here that leads there.
    async connect(socket) {
      const name = `bus-${randomBytes(4).toString("hex")}`;
      const here = process.platform === "win32" ? String.raw`\\.\pipe\cuestep-` + name : pathOf(name);
      const server = createServer((client) => carry(client, relay, socket, uid)).listen(here);
      await once(server, "listening");
      return Bus.open(here).finally(() => server.close());
    },
    async read(file) {
      const bytes = await relay.call("files.read", file, 0, MOST_READ_BYTES).catch(() => null);
      return bytes === null ? undefined : Buffer.from(bytes, "base64").toString();
    },
    ...onDisplay(x),
  };
}

/** A client says which user it is, and the bus checks that against the relay's own user. */
function carry(client: Socket, relay: Relay, socket: string, uid: number): void {
  const there = relay.dial(socket);
  const introduction = `AUTH EXTERNAL ${Buffer.from(String(uid)).toString("hex")}`;
  let isIntroduced = false;
  client.on("data", (data: Buffer) => {
    const text = isIntroduced ? "" : data.toString("latin1");
    isIntroduced ||= text.includes("AUTH EXTERNAL");
    there.write(text ? Buffer.from(text.replace(/AUTH EXTERNAL \w*/, introduction), "latin1") : data);
  });
  there.pipe(client);
  for (const event of ["close", "error"]) {
    client.on(event, () => there.destroy());
    there.on(event, () => client.destroy());
  }
}
