import { WindowedApp, type AppHostOptions } from "../app/app-host.js";
import { TreeReader } from "../atspi/tree-reader.js";
import type { Buses } from "../dbus/buses.js";
import type { OpenDesktop } from "../desktop.js";
import { AppWindows } from "./app-windows.js";
import { Camera } from "./camera.js";
import type { Connection } from "./connection.js";
import { hostWindows } from "./host-windows.js";
import { X11Input } from "./input.js";
import { Observer } from "./observer.js";
import { Pinger } from "./pinger.js";
import { Tray } from "./tray.js";

/** The parts of a desktop that need only an X connection and its buses, on whichever machine its display is. */
export interface X11Driver extends Pick<OpenDesktop, "screen" | "tree" | "readClipboard" | "notifications"> {
  input: X11Input;
  app: WindowedApp;
}

export interface DriverOptions extends AppHostOptions {
  buses: Buses;
  /** Nothing but the app runs on this display. */
  isAlone: boolean;
  /** The display is cuestep's, so it has no tray but the one that it is given. */
  isPrivate: boolean;
}

export async function drive(x: Connection, options: DriverOptions): Promise<X11Driver> {
  const { buses, isAlone, isPrivate } = options;
  x.lost.addEventListener("abort", () => options.onFailure(x.lost.reason));
  const pinger = new Pinger(x);
  const windows = new AppWindows(x, options.app?.window, isAlone);
  const app = new WindowedApp(hostWindows(x, windows, pinger), {
    ...options,
    afterStart: isPrivate ? undefined : () => buses.unpublish(),
  });
  const input = await X11Input.open(x, windows, pinger);
  const tray = isPrivate && options.app?.tray !== false ? await Tray.open(x) : undefined;
  const processes = {
    isShared: windows.isShared,
    pids: async () => [...new Set([...windows.pids, ...(await app.pids())])],
  };
  return {
    input,
    app,
    screen: new Observer(x, await Camera.open(x), windows, tray),
    tree: options.app?.tree === false ? undefined : new TreeReader(buses, processes),
    readClipboard: () => input.readClipboard(),
    notifications: () => buses.notifications.list,
  };
}
