import { App } from "cuestep";

const PYTHON = ["/usr/bin/python3", "-B"];
const PAGE = `${new URL("library.html", import.meta.url).href}?${process.env.BUG ?? ""}`;
// With --test-type, Chromium shows no bar about --no-sandbox, which it needs as root.
const CHROMIUM = ["chromium", "--no-sandbox", "--test-type", "--no-first-run", "--disable-gpu"];

const COMMANDS: Record<string, string[]> = {
  gtk3: [...PYTHON, "gtk_library.py", "3"],
  gtk4: [...PYTHON, "gtk_library.py", "4"],
  qt5: [...PYTHON, "qt_library.py", "5"],
  qt6: [...PYTHON, "qt_library.py", "6"],
  swing: ["/usr/lib/jvm/default-java/bin/java", "-XX:TieredStopAtLevel=1", "Library.java"],
  chromium: [...CHROMIUM, "--disable-background-networking", "--window-size=520,560", `--app=${PAGE}`],
  webkit: [...PYTHON, "webkit_library.py", PAGE],
};

/** TOOLKIT names the version of the app, and BUG one fault to implant in it. */
export const APP = App({ command: COMMANDS[process.env.TOOLKIT ?? "gtk3"], window: "Library" });
export const PHRASES = [];
