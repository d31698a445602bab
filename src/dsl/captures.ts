import type { JourneyStep } from "./journey.js";

/** What `captured(name)` gives. */
const PLACEHOLDER = /\{\{captured:(\w+)\}\}/g;

/** Applies `change` to each string in plain data. `parent` is the object that holds the string. */
export function mapStrings<T>(value: T, change: (text: string, parent?: object) => string, parent?: object): T {
  if (typeof value === "string") return change(value, parent) as T;
  if (typeof value !== "object" || value === null || value instanceof RegExp) return value;
  if (Array.isArray(value)) return value.map((item: unknown) => mapStrings(item, change)) as T;
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, mapStrings(item, change, value)])) as T;
}

/** The names of the captured texts that a step needs. */
export function capturesUsed(step: JourneyStep): string[] {
  const names = new Set<string>();
  withCaptured(step, (name) => (names.add(name), ""));
  return [...names];
}

/** The step with captured text in its cues and actions. Its sentences are left alone, since a judge obeys those. */
export function withCaptured(step: JourneyStep, valueOf: (name: string) => string): JourneyStep {
  const fill = <T>(value: T): T =>
    mapStrings(value, (text, parent) => {
      // Text from the screen stays text: a "$name" in it must not type a secret.
      const isTyped =
        parent !== undefined && "type" in parent && (parent.type === "typeText" || parent.type === "paste");
      return text.replaceAll(PLACEHOLDER, (_, name: string) =>
        isTyped ? valueOf(name).split("$").join("$$") : valueOf(name),
      );
    });
  const cands = step.cands.map((cand) => ({ ...cand, when: fill(cand.when), actions: fill(cand.actions) }));
  return { ...step, cands, cues: fill(step.cues), role: fill(step.role) };
}
