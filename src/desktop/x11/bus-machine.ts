import { isOurs, type BusMachine } from "../dbus/buses.js";
import type { Connection } from "./connection.js";

/** Properties of the root window: the one that `--keep` leaves, and the one that a desktop session sets. */
const KEPT_BUS = "_CUESTEP_TREE_BUS";
const SESSION_BUS = "AT_SPI_BUS";

export function onDisplay(x: Connection): Pick<BusMachine, "advertised" | "publish"> {
  return {
    async advertised() {
      const [session = "", kept = ""] = (
        await Promise.all([SESSION_BUS, KEPT_BUS].map((name) => x.property(x.root, name)))
      ).map(String);
      // Another run's bus ends with that run.
      return [isOurs(session) ? "" : session, kept].filter((address) => address !== "");
    },
    publish: (address) => setProperty(x, SESSION_BUS, address),
  };
}

/** Lets a later run find the accessibility bus of a desktop that is kept. */
export async function advertise(x: Connection, address: string | undefined): Promise<void> {
  if (address) await setProperty(x, KEPT_BUS, address);
}

async function setProperty(x: Connection, name: string, text: string | undefined): Promise<void> {
  const [property, type] = await Promise.all([x.atom(name), x.atom("STRING")]);
  if (text === undefined) x.client.DeleteProperty(x.root, property);
  else x.client.ChangeProperty(0, x.root, property, type, 8, Buffer.from(text));
  await x.sync();
}
