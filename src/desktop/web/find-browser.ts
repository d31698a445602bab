import path from "node:path";
import { Halt } from "../../base/halt.js";
import { findProgram, whyNotRunnable } from "../../process/programs.js";

/** They have no window, and start in a third of the time. */
const SHELLS = ["chromium-headless-shell", "chrome-headless-shell"];
const BROWSERS = ["google-chrome", "google-chrome-stable", "chromium", "chromium-browser", "chrome", "microsoft-edge"];
const ON_MACOS = ["Google Chrome", "Chromium", "Microsoft Edge"].map(
  (name) => `/Applications/${name}.app/Contents/MacOS/${name}`,
);
const ON_WINDOWS = ["Google/Chrome/Application/chrome.exe", "Microsoft/Edge/Application/msedge.exe"];

/** The path of the browser that `CUESTEP_BROWSER` names, or else of the first that is installed. Throws a `Halt`. */
export function findBrowser({ needsWindow = false } = {}, env = process.env): string {
  const firstOf = (names: string[]): string | undefined => {
    const found = names.map((name) => findProgram(name, env.PATH)).find(Boolean);
    return found && path.resolve(found);
  };
  const named = env.CUESTEP_BROWSER?.trim();
  if (named) {
    const found = firstOf([named]);
    if (found) return found;
    throw new Halt("setup", `The browser that CUESTEP_BROWSER names, ${named}, ${whyNotRunnable(named, env.PATH)}.`);
  }
  const programFolders = [env.PROGRAMFILES, env["PROGRAMFILES(X86)"], env.LOCALAPPDATA].filter(Boolean);
  const onWindows = ON_WINDOWS.flatMap((file) => programFolders.map((folder) => path.join(folder!, file)));
  const found = firstOf([...(needsWindow ? [] : SHELLS), ...BROWSERS, ...ON_MACOS, ...onWindows]);
  if (found) return found;
  throw new Halt(
    "setup",
    "No browser was found on the PATH. Install Chromium, Chrome or Edge (sudo apt-get install chromium), " +
      "or name one with CUESTEP_BROWSER.",
  );
}
