import { escapeRegExp } from "../base/text.js";
import type { ValidStep } from "./valid.js";

/** What `captured(name)` gives. In a RegExp, its signs may have been escaped. */
const PLACEHOLDER = /\{\{captured:(\w+)\}\}/g;
const PLACEHOLDER_IN_PATTERN = /(?:\\?\{){2}(?:captured|\\x63aptured)(?::|\\x3a|\\:)(\w+)(?:\\?\}){2}/g;

type Change<Leaf> = (leaf: Leaf, parent?: object) => Leaf;

function mapLeaves<T>(value: T, change: Change<unknown>, parent?: object): T {
  if (typeof value !== "object" || value === null || value instanceof RegExp) return change(value, parent) as T;
  if (Array.isArray(value)) return value.map((item: unknown) => mapLeaves(item, change)) as T;
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, mapLeaves(item, change, value)])) as T;
}

/** Applies `change` to each string in plain data. `parent` is the object that holds the string. */
export function mapStrings<T>(value: T, change: Change<string>): T {
  return mapLeaves(value, (leaf, parent) => (typeof leaf === "string" ? change(leaf, parent) : leaf));
}

/** Plain data with captured text in its strings and patterns. Text from the screen stays text in both. */
export function withCapturedText<T>(value: T, valueOf: (name: string) => string): T {
  return mapLeaves(value, (leaf, parent) => {
    if (leaf instanceof RegExp) {
      const source = leaf.source.replaceAll(PLACEHOLDER_IN_PATTERN, (_, name: string) => {
        return `(?:${escapeRegExp(valueOf(name))})`;
      });
      return source === leaf.source ? leaf : new RegExp(source, leaf.flags);
    }
    if (typeof leaf !== "string") return leaf;
    // A "$name" in it must not type a secret.
    const isTyped = parent !== undefined && "type" in parent && (parent.type === "typeText" || parent.type === "paste");
    return leaf.replaceAll(PLACEHOLDER, (_, name: string) =>
      isTyped ? valueOf(name).split("$").join("$$") : valueOf(name),
    );
  });
}

/** The names of the captured texts that some cues or actions need. */
export function capturesIn(value: unknown): string[] {
  const names = new Set<string>();
  withCapturedText(value, (name) => {
    names.add(name);
    return "";
  });
  return [...names];
}

export function capturesUsed({ cands, cues, capture }: ValidStep): string[] {
  return capturesIn([cands.map(({ when, actions }) => [when, actions]), cues, capture]);
}
