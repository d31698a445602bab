import { onOneRow, sharedWidth } from "../../../base/boxes.js";
import type { Shape } from "../layout/shapes.js";
import type { Print } from "./print.js";

/** By their parts, from the top down, or from left to right for the last. */
const SIGNS: Record<string, string> = {
  bar: "-",
  dot: ".",
  "bar bar": "=",
  "dot dot": ":",
  "dot bar dot": "÷",
};
/** A full stop at 40 px. */
const LARGEST_DOT = 6;

/** A sign made of bars and dots, such as a calculator's. With no letter beside it, nothing tells the model its size. */
export function loneSignOf({ marks }: Print): string | undefined {
  const [first] = marks as [Shape];
  const parts = marks.toSorted((a, b) => a.y - b.y).map(partOf);
  if (marks.length === 3 && marks.every((mark) => partOf(mark) === "dot" && onOneRow(mark, first))) return "...";
  return marks.every((mark) => sharedWidth(mark, first) > 0) ? SIGNS[parts.join(" ")] : undefined;
}

function partOf({ width, height, area }: Shape): "bar" | "dot" | "other" {
  if (area < 0.7 * width * height) return "other";
  if (width >= 3 && width >= 2 * height) return "bar";
  return Math.abs(width - height) <= 1 && width <= LARGEST_DOT ? "dot" : "other";
}
