import type { Proof } from "./prove.js";
import { codeIn } from "./spec.js";

/** With these, a test can pass whatever the app does, or is not the test that was exported. */
const BARRED: [RegExp, string][] = [
  [/\bcatch\b|\ballSettled\b|\.race\b/g, "catches errors"],
  [/\b(?:waitForTimeout|setInterval)\b|(?<!test\.)\bsetTimeout\b/g, "sleeps"],
  [
    /\.(?:route|routeFromHAR|setContent|addInitScript|addScriptTag|addStyleTag|evaluate\w*|dispatchEvent)\(/g,
    "changes the page or its answers",
  ],
  [/^\s*(?:void )?expect\((?:page|tab)/gm, "does not await an assertion"],
];
const MOST_NAMED = 5;

/** Why an agent's version cannot stand for the draft, as far as its text shows. */
export function whyBarred(draft: string, text: string): string | undefined {
  if (/\b(?:from|import|require)\s*\(?["']cuestep\b/.test(text)) return "It imports cuestep.";
  const countIn = (each: string, pattern: RegExp): number => codeIn(each).match(pattern)?.length ?? 0;
  const found = BARRED.find(([pattern]) => countIn(text, pattern) > countIn(draft, pattern));
  return found && `It ${found[1]}, which the draft does not.`;
}

/** The same, from a run of each. `steady` takes out of a text what differs from run to run. */
export function whyRefused(draft: Proof, own: Proof, steady: (text: string) => string): string | undefined {
  if (!own.isGreen) return `It is red:\n${own.output}`;
  const made = new Map<string, number>();
  for (const [key, count] of own.assertions) made.set(steady(key), (made.get(steady(key)) ?? 0) + count);
  // One that must keep holding is made again and again, as often as there is time for.
  const lost = draft.assertions.filter(([key, count]) => (made.get(steady(key)) ?? 0) < Math.min(count, 2));
  if (lost.length === 0) return undefined;
  return [
    "It has lost or changed these assertions of the draft:",
    ...lost.slice(0, MOST_NAMED).map(([key]) => key),
  ].join("\n  ");
}
