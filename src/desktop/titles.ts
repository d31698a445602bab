import { hasMatch } from "../base/patterns.js";

interface Titled {
  title: string;
}

export function hasTitle({ title }: Titled, wanted: string | RegExp): boolean {
  return typeof wanted === "string" ? title.normalize().includes(wanted.normalize()) : hasMatch(title, wanted);
}

/** The sentence that reports a missing window. */
export function noSuchWindow(wanted: string | RegExp, waited: string, windows: readonly Titled[]): string {
  const title = typeof wanted === "string" ? JSON.stringify(wanted) : String(wanted);
  const titles = windows.map((window) => JSON.stringify(window.title)).join(", ");
  return `No window with ${title} in its title opened in ${waited}. Windows on the screen: ${titles || "none"}.`;
}
