import type { Screen } from "../desktop.js";
import { X11AppHost, type AppHostOptions } from "./app-host.js";
import { AppWindows } from "./app-windows.js";
import { Camera } from "./camera.js";
import type { Connection } from "./connection.js";
import { X11Input } from "./input.js";
import { Observer } from "./observer.js";
import { Pinger } from "./pinger.js";

/** The parts of a desktop that need only an X connection, on whichever machine its display is. */
export interface X11Driver {
  screen: Screen;
  input: X11Input;
  app: X11AppHost;
}

/** `alone`: nothing but the app runs on this display. */
export async function drive(x: Connection, alone: boolean, options: AppHostOptions): Promise<X11Driver> {
  x.lost.addEventListener("abort", () => options.onFailure(x.lost.reason));
  const pinger = new Pinger(x);
  const windows = new AppWindows(x, options.app?.window, alone);
  return {
    input: await X11Input.open(x, windows, pinger),
    screen: new Observer(x, await Camera.open(x), windows),
    app: new X11AppHost(x, windows, pinger, options),
  };
}
