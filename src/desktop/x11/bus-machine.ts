import { readFile } from "node:fs/promises";
import { Bus } from "../dbus/bus.js";
import type { BusMachine } from "../dbus/buses.js";
import type { Connection } from "./connection.js";
import type { Services } from "./services.js";

/** Properties of the root window: the one that `--keep` leaves, and the one that a desktop session sets. */
const KEPT_BUS = "_CUESTEP_TREE_BUS";
const SESSION_BUS = "AT_SPI_BUS";

/** This machine, for an app's buses. */
export function localMachine(x: Connection, services: Services): BusMachine {
  return {
    newAddress: () => services.newBusAddress(),
    startDaemon: (args, env) => services.startTreeBus(args, env),
    connect: (socket) => Bus.open(socket),
    read: (file) => readFile(file, "utf8").catch(() => undefined),
    advertised: () => advertisedOn(x),
  };
}

export async function advertisedOn(x: Connection): Promise<string[]> {
  const addresses = await Promise.all([SESSION_BUS, KEPT_BUS].map((name) => x.property(x.root, name)));
  return addresses.map(String).filter((address) => address !== "");
}

/** Lets a later run find the accessibility bus of a desktop that is kept. */
export async function advertise(x: Connection, address: string | undefined): Promise<void> {
  if (!address) return;
  x.client.ChangeProperty(0, x.root, await x.atom(KEPT_BUS), await x.atom("UTF8_STRING"), 8, Buffer.from(address));
  await x.sync();
}
