import type { HostWindows } from "../app/app-host.js";
import type { AppWindows } from "./app-windows.js";
import type { Connection } from "./connection.js";
import { CATCH_UP, type Pinger } from "./pinger.js";
import { focusChain, listWindows } from "./windows.js";

export function hostWindows(x: Connection, windows: AppWindows, pinger: Pinger): HostWindows {
  return {
    main: () => windows.main(),
    list: () => windows.list(),
    listAll: () => listWindows(x),
    sync: () => x.sync(),
    countHelpers: (isAppProcess) => void (windows.isAppProcess = isAppProcess),
    async isHung() {
      const [own, focused] = await Promise.all([windows.list(), focusChain(x)]);
      // The keyboard may be with another program, which says nothing of the app.
      const other = own.some(({ id }) => focused.includes(id)) ? undefined : own.at(-1)?.id;
      return own.length > 0 && (await pinger.ping(CATCH_UP, undefined, other)) === "silent";
    },
  };
}
