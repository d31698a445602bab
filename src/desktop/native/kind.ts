import { UsageError } from "../../base/errors.js";
import { DEFAULT_SIZE, type DesktopKind } from "../desktop.js";

/** The desktop that the user is looking at. No variable chooses it, since it takes their keyboard and mouse. */
export const nativeDesktop: DesktopKind = {
  flag: { about: "use this machine's own desktop, keyboard and mouse" },
  isRemote: false,
  lacks: ["screen", "clipboard", "notifications", "tray"],
  isMeant: () => false,
  parse: (text) => text,

  check({ workers, size, keep }) {
    if (workers > 1)
      throw new UsageError("Workers cannot share this machine's desktop. Leave out --native or --workers.");
    if (keep)
      throw new UsageError("--keep cannot be used with --native. Start the app yourself, and give APP no command.");
    if (size.width !== DEFAULT_SIZE.width || size.height !== DEFAULT_SIZE.height)
      throw new UsageError("--size cannot resize this machine's desktop.");
  },

  create: async (_, options) => new (await import("./native-desktop.js")).NativeDesktop(options),
  stopKept: () => Promise.resolve(),
};
