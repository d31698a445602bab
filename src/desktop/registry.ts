import { UsageError } from "../base/errors.js";
import { cuaDesktop } from "./cua/kind.js";
import type { Desktop, DesktopFlags, DesktopKind, DesktopOptions } from "./desktop.js";
import { vncDesktop } from "./vnc/kind.js";
import { browserDesktop } from "./web/kind.js";
import { attachedDisplay, privateDisplay } from "./x11/kind.js";

export { findBrowser, signInByHand, startServer } from "./web/kind.js";

/** Each desktop that a flag can name, by that flag. With none named, a run gets a private X display. */
export const DESKTOPS = {
  vnc: vncDesktop,
  cua: cuaDesktop,
  display: attachedDisplay,
} satisfies Record<string, DesktopKind>;

export type DesktopName = keyof typeof DESKTOPS;
export const DESKTOP_NAMES = Object.keys(DESKTOPS) as DesktopName[];

/** The flags that choose a desktop. */
export type DesktopChoice = DesktopFlags & Partial<Record<DesktopName, string>>;

export interface NamedDesktop {
  name: DesktopName;
  kind: DesktopKind;
  address: string;
}

/** The desktop that the flags name, if any. Throws a UsageError if they name two. */
export function namedDesktop(choice: Partial<DesktopChoice>): NamedDesktop | undefined {
  const names = DESKTOP_NAMES.filter((name) => choice[name]);
  if (names.length > 1) {
    const flags = names.map((name) => `--${name} (or ${DESKTOPS[name].flag.variable})`);
    throw new UsageError(`Name one desktop: ${flags.reverse().join(", or ")}.`);
  }
  const [name] = names;
  return name && { name, kind: DESKTOPS[name], address: choice[name]! };
}

/** The desktop that the flags choose, or for a web app a browser. It is not open yet. */
export function desktopFor(choice: DesktopChoice, needs: Omit<DesktopOptions, keyof DesktopFlags>): Promise<Desktop> {
  const options = { ...needs, size: choice.size, keep: choice.keep, fromStep: choice.fromStep };
  const named = namedDesktop(choice);
  if (options.app?.url) {
    for (const flag of [named?.name, choice.keep && "keep"].filter(Boolean))
      options.onWarning?.(
        `--${flag} is not used: a web journey has a headless browser of its own, which ends with it.`,
      );
    return browserDesktop(options);
  }
  return named ? named.kind.create(named.address, options) : privateDisplay(options);
}

/** The kind that an address alone is meant for. */
export function desktopAt(address: string): DesktopKind {
  return Object.values(DESKTOPS).find((kind) => kind.isMeant(address))!;
}
