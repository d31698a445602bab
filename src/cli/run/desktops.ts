import { cuaAddress } from "../../desktop/cua/address.js";
import { CuaDesktop } from "../../desktop/cua/cua-desktop.js";
import type { Desktop } from "../../desktop/desktop.js";
import type { Recording } from "../../desktop/recorder.js";
import type { AppOutput } from "../../desktop/x11/app-output.js";
import { X11Desktop } from "../../desktop/x11/x11-desktop.js";
import type { Hooks, JourneyApp } from "../../dsl/journey.js";
import type { RunFlags } from "./command.js";

/** A desktop, with what a run asks of it outside the step loop. */
export interface RunDesktop extends Desktop {
  /** The display, or the Cua server's URL, that is still up after `close`. */
  readonly keptDisplay?: string;
  /** Stops the app, and copies its home. */
  saveHome(to: string): Promise<void>;
  /** Starts to record the open desktop to an MP4 file on this machine. It and `stop` throw a plain `Error`. */
  record(file: string, signal: AbortSignal): Promise<Recording>;
  /** For a desktop whose home is on another machine: hooks that fetch it before they look at it. */
  around?(hooks: Hooks): Hooks;
}

export interface DesktopNeeds {
  app?: JourneyApp;
  /** A folder that the home starts as a copy of. */
  seedHome?: string;
  /** Is given the end of the app's output, before the desktop closes. */
  onAppOutput: (output: AppOutput) => void;
}

export type DesktopFlags = Pick<RunFlags, "display" | "cua" | "size" | "keep" | "fromStep">;

/** The desktop that the flags name, not yet open. */
export function desktopFor(flags: DesktopFlags, needs: DesktopNeeds): RunDesktop {
  const keep = flags.keep ?? false;
  if (flags.cua) {
    const resume = Number(flags.fromStep) > 1;
    return new CuaDesktop({ ...needs, url: cuaAddress(flags.cua), keep, resume, onNothingToResume });
  }
  return new X11Desktop({ ...needs, display: flags.display || undefined, size: flags.size, keep });
}

function onNothingToResume(): void {
  process.stderr.write("warning: The app is not running on the Cua desktop: the earlier steps' state is not there.\n");
}
