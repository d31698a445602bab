import { BadValue, UsageError } from "../../base/errors.js";
import { DEFAULT_SIZE, type DesktopKind } from "../desktop.js";

/** Any system that serves VNC. It shows pixels and takes input, and tells nothing else. */
export const vncDesktop: DesktopKind = {
  flag: { value: "host:port", about: "drive a VNC server, with the app running there", variable: "CUESTEP_VNC" },
  isRemote: true,
  lacks: ["app", "windows", "tree", "clipboard", "notifications", "tray"],
  isMeant: () => false,

  parse(text) {
    const port = Number(/^(?:[\w.-]+|\[[\da-f:]+\]):(\d+)$/i.exec(text)?.[1]);
    if (port >= 1 && port < 100) throw new BadValue(`Give its port, not its display. That is usually ${5900 + port}.`);
    if (!(port >= 100 && port < 2 ** 16)) throw new BadValue("Give a host and a port, such as 127.0.0.1:5900.");
    return text;
  },

  check({ workers, size }) {
    if (workers > 1) throw new UsageError("Workers cannot share a VNC desktop. Use --shard, with a server for each.");
    if (size.width !== DEFAULT_SIZE.width || size.height !== DEFAULT_SIZE.height)
      throw new UsageError("--size cannot resize a VNC desktop.");
  },

  create: async (address, options) => new (await import("./vnc-desktop.js")).VncDesktop(address, options),
  stopKept: () => Promise.resolve(),
};
