import { UsageError } from "../base/errors.js";
import { cuaDesktop } from "./cua/kind.js";
import {
  screenFlagsOf,
  type Ability,
  type Desktop,
  type DesktopFlags,
  type DesktopKind,
  type DesktopOptions,
} from "./desktop.js";
import { nativeDesktop } from "./native/kind.js";
import { vncDesktop } from "./vnc/kind.js";
import { WAYLAND_LACKS, isWaylandSocket, waylandDesktop } from "./wayland/kind.js";
import { browserDesktop, loadBrowserCode } from "./web/kind.js";
import { attachedDisplay, privateDisplay } from "./x11/kind.js";
import type { SpareDisplays } from "./x11/spares.js";

export { findBrowser, signInByHand, startServer } from "./web/kind.js";
export { SpareDisplays } from "./x11/spares.js";

/** Each desktop that a flag can name, by that flag. With none named, a run gets a private one. */
export const DESKTOPS = {
  native: nativeDesktop,
  vnc: vncDesktop,
  cua: cuaDesktop,
  display: attachedDisplay,
} satisfies Record<string, DesktopKind>;

export type DesktopName = keyof typeof DESKTOPS;
export const DESKTOP_NAMES = Object.keys(DESKTOPS) as DesktopName[];

export type NamingFlags = Partial<Record<Exclude<DesktopName, "native">, string>> & { native?: boolean };

/** The flags that choose a desktop. */
export type DesktopChoice = DesktopFlags & NamingFlags;

/** What a desktop is made for, other than those flags. */
export type DesktopNeeds = Omit<DesktopOptions, keyof DesktopFlags>;

export interface NamedDesktop {
  name: DesktopName;
  kind: DesktopKind;
  address: string;
}

/** The desktop that the flags name, if any. Throws a UsageError if they name two. */
export function namedDesktop(choice: Partial<DesktopChoice>): NamedDesktop | undefined {
  const names = DESKTOP_NAMES.filter((name) => choice[name]);
  if (names.length > 1) {
    const flags = names.map((name) => {
      const { variable } = DESKTOPS[name].flag;
      return variable ? `--${name} (or ${variable})` : `--${name}`;
    });
    throw new UsageError(`Name one desktop: ${flags.reverse().join(", or ")}.`);
  }
  const [name] = names;
  return name && { name, kind: DESKTOPS[name], address: String(choice[name]) };
}

/** The desktop that the flags choose, or for a web app a browser. It is not open yet. */
export function desktopFor(choice: DesktopChoice, needs: DesktopNeeds, spares?: SpareDisplays): Promise<Desktop> {
  const options = { ...needs, ...screenFlagsOf(choice), keep: choice.keep, fromStep: choice.fromStep };
  const named = namedDesktop(choice);
  if (options.app?.url) {
    for (const flag of [named?.name, choice.keep && "keep", ...privateFlagsIn(choice)].filter(Boolean))
      options.onWarning?.(
        `--${flag} is not used: a web journey has a headless browser of its own, which ends with it.`,
      );
    return browserDesktop(options);
  }
  if (named) return named.kind.create(named.address, options);
  requirePrivateDesktops();
  return choice.wayland ? waylandDesktop(undefined, options) : privateDisplay(options, spares);
}

/** Whether an app with windows gets an X display of its own. */
export function isPrivateX11(choice: DesktopChoice): boolean {
  return process.platform === "linux" && !choice.wayland && !namedDesktop(choice);
}

/** Loads a desktop's code ahead of its use. A fault is left for that use to tell. */
export async function preloadDesktop(choice: DesktopChoice, isWeb: boolean): Promise<void> {
  const loading = isWeb ? loadBrowserCode() : isPrivateX11(choice) ? import("./x11/x11-desktop.js") : undefined;
  await loading?.catch(() => undefined);
}

/** Throws a UsageError, which says what to use instead, on a system that has none. */
export function requirePrivateDesktops(system = process.platform): void {
  if (system === "linux") return;
  throw new UsageError(
    "A private desktop needs Linux. Here, name one: --native for this machine's own, --vnc HOST:PORT or --cua URL " +
      "for another's, or use `cuestep box` for one in Docker. A web journey needs none.",
  );
}

/** Throws a UsageError for a flag that the chosen desktop cannot serve. */
export function checkChoice(choice: DesktopChoice & { workers: number }): void {
  const named = namedDesktop(choice);
  if (!named) return;
  named.kind.check(choice);
  // A kept desktop is resumed with the flags that started it.
  if (named.name === "display" && (!choice.wayland || isWaylandSocket(named.address))) return;
  const [flag] = privateFlagsIn(choice);
  if (flag) throw new UsageError(`--${flag} is for a desktop of the run's own. Leave it out, or --${named.name}.`);
}

/** What the chosen desktop cannot do, and the flag that chose it. */
export function limitsOf(choice: DesktopChoice): { flag: string; lacks: readonly Ability[] } {
  const named = namedDesktop(choice);
  if (named ? isWaylandSocket(named.address) : choice.wayland) return { flag: "wayland", lacks: WAYLAND_LACKS };
  return { flag: named?.name ?? "", lacks: named?.kind.lacks ?? [] };
}

function privateFlagsIn({ wayland, scale = 1 }: DesktopChoice): string[] {
  return [...(wayland ? ["wayland"] : []), ...(scale > 1 ? ["scale"] : [])];
}

/** The kind that an address alone is meant for. */
export function desktopAt(address: string): DesktopKind {
  return Object.values(DESKTOPS).find((kind) => kind.isMeant(address))!;
}
