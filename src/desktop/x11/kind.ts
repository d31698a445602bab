import { BadValue, UsageError } from "../../base/errors.js";
import type { Desktop, DesktopKind, DesktopOptions } from "../desktop.js";
import { isWaylandSocket, waylandDesktop } from "../wayland/kind.js";
import type { SpareDisplays } from "./spares.js";

export async function privateDisplay(options: DesktopOptions, spares?: SpareDisplays): Promise<Desktop> {
  return new (await import("./x11-desktop.js")).X11Desktop(undefined, options, spares);
}

/** An X display that is running already, or a Wayland desktop that was kept. */
export const attachedDisplay: DesktopKind = {
  flag: { value: "display", about: "attach to a running X display", variable: "CUESTEP_DISPLAY" },
  isRemote: false,
  isMeant: (text) => !text.includes("://"),

  parse(text) {
    if (!isWaylandSocket(text) && !/^[\w.-]*:\d+(\.\d+)?$/.test(text))
      throw new BadValue("Give an X display, such as :99.");
    return text;
  },

  check({ workers }) {
    if (workers > 1) throw new UsageError("Workers cannot share one display. Leave out --display or --workers.");
  },

  async create(display, options) {
    if (isWaylandSocket(display)) return waylandDesktop(display, options);
    return new (await import("./x11-desktop.js")).X11Desktop(display, options);
  },

  async stopKept(display) {
    const { stopKept } = await (isWaylandSocket(display) ? import("../wayland/kept.js") : import("./kept.js"));
    await stopKept(display);
  },
};
