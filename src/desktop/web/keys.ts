import { Halt } from "../../base/halt.js";
import { keyNamesOf } from "../key-names.js";
import type { Shortcut } from "../page.js";

export const SHORTCUTS: Partial<Record<string, Shortcut>> = {
  F5: "reload",
  "Control+r": "reload",
  "Meta+r": "reload",
  "Alt+ArrowLeft": "goBack",
  "Alt+ArrowRight": "goForward",
  "Control+w": "close",
  "Meta+w": "close",
};

/** A chord's keys, as Playwright names them. */
export function keysOf(chord: string): string[] {
  const keys = keyNamesOf(chord).map((name) => {
    if (name !== undefined) return name;
    throw new Halt("setup", `The browser's keyboard has no key for "${chord}". For a character, use typeText().`);
  });
  return keys.includes("Shift") ? keys.map((key) => (key.length === 1 ? key.toUpperCase() : key)) : keys;
}
