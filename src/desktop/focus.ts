import { clock, poll, seconds } from "../base/clock.js";
import { Halt } from "../base/halt.js";
import { hasTitle, noSuchWindow } from "./titles.js";

/** An app may be between two windows: a sign-in window has closed, and the main one is about to open. */
export const FOCUS_LIMIT_MS = 5000;
export const ASK_AGAIN_MS = 200;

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

interface Focusable {
  title: string;
  isDialog: boolean;
  isFocused: boolean;
}

/** A desktop that lists only the app's windows, and says of each whether it has the keyboard. */
export interface OwnWindows<Window extends Focusable> {
  list(): Promise<Window[]>;
  askForFocus(window: Window): Promise<void>;
  readonly whyUnlisted?: string;
}

export async function focusApp<Window extends Focusable>(
  windows: OwnWindows<Window>,
  signal: AbortSignal,
): Promise<void> {
  const choose = (all: Window[]): Window | undefined =>
    all.findLast(({ isDialog }) => isDialog) ?? all.find(({ isFocused }) => isFocused) ?? all.at(-1);
  if (!(await focus(windows, choose, FOCUS_LIMIT_MS, signal))) throw noWindowLeft();
}

export async function focusTitled<Window extends Focusable>(
  windows: OwnWindows<Window>,
  title: string | RegExp,
  waitMs: number,
  signal: AbortSignal,
): Promise<void> {
  if (await focus(windows, (all) => all.findLast((window) => hasTitle(window, title)), waitMs, signal)) return;
  throw new Halt("target-not-found", noSuchWindow(title, seconds(waitMs), await windows.list()));
}

/** False if there was no window to choose. One that has the keyboard is left alone, so its menus stay open. */
async function focus<Window extends Focusable>(
  windows: OwnWindows<Window>,
  choose: (all: Window[]) => Window | undefined,
  waitMs: number,
  signal: AbortSignal,
): Promise<boolean> {
  let chosen = await poll(waitMs, signal, async () => choose(await windows.list()));
  if (!chosen) return false;
  let askedAt = -Infinity;
  const isFocused = await poll(FOCUS_LIMIT_MS, signal, async () => {
    if (chosen?.isFocused) return true;
    if (chosen && clock.now() - askedAt > ASK_AGAIN_MS) {
      askedAt = clock.now();
      await windows.askForFocus(chosen);
    }
    chosen = choose(await windows.list());
    return chosen?.isFocused;
  });
  if (!isFocused && chosen) throw refusesKeyboard(chosen.title, windows.whyUnlisted);
  return Boolean(isFocused);
}
