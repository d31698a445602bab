import { seconds } from "../base/clock.js";
import { Halt } from "../base/halt.js";
import { hasTitle } from "./titles.js";

/** An app may be between two windows: a sign-in window has closed, and the main one is about to open. */
export const FOCUS_LIMIT_MS = 5000;

/** Of the app's windows, the one that coordinates start from. It stays the `earlier` one while its title changes. */
export function anchorOf<Window extends { id: number; title: string; isDialog: boolean; isSplash?: boolean }>(
  windows: readonly Window[],
  title: string | RegExp | undefined,
  earlier: number | undefined,
): Window | undefined {
  const plain = windows.filter(({ isDialog, isSplash }) => !isDialog && !isSplash);
  const titled = plain.findLast((window) => title !== undefined && hasTitle(window, title));
  return plain.find(({ id }) => id === earlier) ?? titled ?? plain.at(-1) ?? windows[0];
}

export function noWindowLeft(): Halt {
  return new Halt("app-exited", `The app has had no window on the screen for ${seconds(FOCUS_LIMIT_MS)}.`);
}

export function refusesKeyboard(title: string, hint = ""): Halt {
  return new Halt("desktop-error", `The window ${JSON.stringify(title)} would not take the keyboard.${hint}`);
}
