import { mkdirSync } from "node:fs";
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

/** The environment of everything on a desktop: the user's, less their keys and their session, with an empty home. */
export function desktopEnvironment(scope: Scope, inherited: NodeJS.ProcessEnv = process.env): NodeJS.ProcessEnv {
  const folders = { HOME: scope.path("home"), XDG_RUNTIME_DIR: scope.path("run"), TMPDIR: scope.path("tmp") };
  for (const folder of Object.values(folders)) mkdirSync(folder, { recursive: true, mode: 0o700 });
  return { ...appEnvironment(inherited), ...folders };
}

/** The same, without the folders. */
export function appEnvironment(inherited: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  const kept = Object.entries(inherited).filter(([name]) => !CREDENTIALS.test(name) && !USER_SESSION.test(name));
  return { ...Object.fromEntries(kept), ...utf8Locale(inherited), ...TOOLKITS };
}

/** Outside a UTF-8 locale, some toolkits drop typed characters that the locale's encoding lacks. */
function utf8Locale({ LC_ALL, LC_CTYPE, LANG }: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  if (/utf-?8/i.test(LC_ALL || LC_CTYPE || LANG || "")) return {};
  return LC_ALL ? { LC_ALL: "C.UTF-8" } : { LC_CTYPE: "C.UTF-8" };
}
