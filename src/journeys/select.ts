import { hasMatch } from "../base/patterns.js";

export interface Filters {
  /** Any one of these will do. */
  tag: string[];
  grep?: RegExp;
  grepInvert?: RegExp;
}

/** A pattern is tried on the journey's path followed by its tags: `steps/cart.ts @smoke @slow`. */
export function isSelected(name: string, tags: readonly string[], { tag, grep, grepInvert }: Filters): boolean {
  const title = [name, ...tags.map((each) => `@${each}`)].join(" ");
  const isTagged = tag.length === 0 || tag.some((each) => tags.includes(each.replace(/^@/, "")));
  return isTagged && (!grep || hasMatch(title, grep)) && !(grepInvert && hasMatch(title, grepInvert));
}
