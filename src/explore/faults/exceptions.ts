import { EXCEPTION } from "../../base/halt.js";
import type { Trouble } from "../../session/stderr.js";
import { formOf } from "../sight/control.js";
import type { Fault } from "./fault.js";

/** Two are the same if they come from one line, and differ only in numbers and in what was typed. */
export function exceptionsAmong(troubles: readonly Trouble[], typed: readonly string[]): Fault[] {
  const isTyped = (quoted: string): boolean => typed.some((text) => formOf(text).includes(formOf(quoted).slice(0, 20)));
  return troubles
    .filter(({ text }) => text.startsWith(EXCEPTION))
    .map(({ text, place = "" }) => {
      const message = text.replaceAll(/(['"]).*?(\1|$)/g, (quoted) => (isTyped(quoted) ? "" : quoted));
      // A script in a page has that page's address.
      const line = place.replace(/https?:\/\/.*?(?=:\d+:\d+\)?$)/, "");
      return { kind: "exception", key: `exception ${formOf(message)} ${line}`, detail: text };
    });
}
