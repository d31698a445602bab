import { UsageError } from "../../base/errors.js";
import { DEFAULT_SIZE, type DesktopKind } from "../desktop.js";
import { cuaAddress } from "./address.js";

/** The desktop of a Cua computer-server. */
export const cuaDesktop: DesktopKind = {
  flag: { value: "url", about: "drive the desktop of a Cua computer-server", variable: "CUESTEP_CUA" },
  isRemote: true,
  isMeant: (text) => text.includes("://"),
  parse: cuaAddress,

  check({ workers, size }) {
    if (workers > 1) throw new UsageError("Workers cannot share a Cua desktop. Use --shard, with a server for each.");
    // The flag's default cannot be told from the same size given by hand.
    if (size.width !== DEFAULT_SIZE.width || size.height !== DEFAULT_SIZE.height)
      throw new UsageError("--size cannot resize a Cua desktop. For the box, use `cuestep box up --size`.");
  },

  create: async (url, options) => new (await import("./cua-desktop.js")).CuaDesktop(url, options),
  stopKept: async (url) => (await import("./turn.js")).stopKeptAt(url),
};
