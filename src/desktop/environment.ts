import { mkdirSync } from "node:fs";
import path from "node:path";
import type { Scope } from "../process/scope.js";

const CREDENTIALS = /^TYPESAFE_|API_?KEY|ACCESS_KEY|PRIVATE_KEY|SECRET|PASSWORD|(^|_)TOKEN$/i;
/** Each of these would lead the app to the user's own desktop, files or input method. */
const USER_SESSION =
  /^(XDG_|DBUS_|WAYLAND_|GNOME_|KDE_|AT_SPI_|DESKTOP_)|_IM_MODULE$|^(DISPLAY|SESSION_MANAGER|XMODIFIERS|SSH_AUTH_SOCK|GPG_AGENT_INFO|FROM_STEP|CUESTEP_DISPLAY)$/;

const TOOLKITS = {
  GDK_BACKEND: "x11",
  QT_QPA_PLATFORM: "xcb",
  XDG_SESSION_TYPE: "x11",
  // Without it a WebKitGTK window can stay blank under Xvfb.
  WEBKIT_DISABLE_COMPOSITING_MODE: "1",
  // Until there is an accessibility bus. An app that looks for one in vain is slow to start, and complains.
  NO_AT_BRIDGE: "1",
  GTK_A11Y: "none",
};

/** The tree's switches of GTK 3, GTK 4, Qt and Chromium. */
export const TREE_ON = {
  NO_AT_BRIDGE: "0",
  GTK_A11Y: "atspi",
  QT_LINUX_ACCESSIBILITY_ALWAYS_ON: "1",
  ACCESSIBILITY_ENABLED: "1",
};

/** The environment of everything on a desktop: the user's, less their keys and their session, with an empty home. */
export function desktopEnvironment(scope: Scope, inherited: NodeJS.ProcessEnv = process.env): NodeJS.ProcessEnv {
  const own = { HOME: scope.path("home"), XDG_RUNTIME_DIR: scope.path("run"), TMPDIR: scope.path("tmp") };
  const folders = process.platform === "win32" ? { ...own, ...windowsFolders(own.HOME, own.TMPDIR) } : own;
  for (const folder of Object.values(folders)) mkdirSync(folder, { recursive: true, mode: 0o700 });
  return { ...appEnvironment(inherited), ...folders };
}

/** The same, without the folders. `system` is the one that the app runs on. */
export function appEnvironment(inherited: NodeJS.ProcessEnv, system = process.platform): NodeJS.ProcessEnv {
  const kept = Object.entries(inherited).filter(([name]) => !CREDENTIALS.test(name) && !USER_SESSION.test(name));
  // Windows takes a name in any case, and a copy of its environment does not.
  const isWindows = system === "win32";
  const variables = Object.fromEntries(kept.map(([name, value]) => [isWindows ? name.toUpperCase() : name, value]));
  return system === "linux" ? { ...variables, ...utf8Locale(inherited), ...TOOLKITS } : variables;
}

function windowsFolders(home: string, temporary: string): Record<string, string> {
  const data = (name: string): string => path.join(home, "AppData", name);
  return { USERPROFILE: home, APPDATA: data("Roaming"), LOCALAPPDATA: data("Local"), TEMP: temporary, TMP: temporary };
}

/** Outside a UTF-8 locale, some toolkits drop typed characters that the locale's encoding lacks. */
function utf8Locale({ LC_ALL, LC_CTYPE, LANG }: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  if (/utf-?8/i.test(LC_ALL || LC_CTYPE || LANG || "")) return {};
  return LC_ALL ? { LC_ALL: "C.UTF-8" } : { LC_CTYPE: "C.UTF-8" };
}
