import { formOf } from "./control.js";
import type { Layer } from "./layer.js";

/** The structure of a screen, without its data. */
export interface Shape {
  kind: Layer["kind"];
  title: string;
  heading: string;
  /** The names of those that are selected. */
  tabs: string[];
  /** The keys of its own controls: no menu bar, toolbar, tab, link or row. */
  parts: string[];
  labels: string[];
  /** The keys of all its controls that are enabled. */
  keys: ReadonlySet<string>;
}

/** One button in five may come, go or change its name, as Play does to Pause. */
const SAME_PARTS = 0.75;
/** The pages of a wizard have no more controls in common than Back, Next and Cancel. */
const FEW_PARTS = 3;
const SAME_LABELS = 0.5;

export function isSameShape(a: Shape, b: Shape): boolean {
  if (a.kind !== b.kind || formOf(a.tabs.join()) !== formOf(b.tabs.join())) return false;
  const shared = countShared(a.parts, b.parts);
  const all = a.parts.length + b.parts.length - shared;
  if (shared < SAME_PARTS * all) return false;
  if (all > FEW_PARTS || a.kind === "menu") return true;
  if (a.kind === "dialog" && formOf(a.title) !== formOf(b.title)) return false;
  // A message that has come makes no other screen.
  return countShared(a.labels, b.labels) >= SAME_LABELS * Math.min(a.labels.length, b.labels.length);
}

function countShared(a: readonly string[], b: readonly string[]): number {
  const others = new Set(b);
  return a.filter((each) => others.has(each)).length;
}
