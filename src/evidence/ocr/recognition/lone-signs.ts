import { onOneRow, sharedWidth } from "../../../base/boxes.js";
import type { Shape } from "../layout/shapes.js";
import { inkAt, inked, spansOf, type Ink } from "./ink.js";
import { marksOf, type Print } from "./print.js";

/** By their parts, from the top down. */
const SIGNS: Record<string, string> = {
  bar: "-",
  dot: ".",
  wave: "~",
  "bar bar": "=",
  "dot dot": ":",
  "dot bar dot": "÷",
};
/** A full stop at 40 px. */
const LARGEST_DOT = 6;
const HALF_INKED = 128;
/** In pixels: how much higher the first half of a "~" is than the second. A bar's halves are level. */
const LEAST_SWING = 0.25;

/** A sign made of bars and dots, such as a calculator's. With no letter beside it, nothing tells the model its size. */
export function loneSignOf({ marks, ink, box }: Print): string | undefined {
  // At a small size, the parts of these two touch faintly.
  const parted = box.height <= 2 * LARGEST_DOT ? signOf(marksOf(ink, HALF_INKED), ink) : undefined;
  return parted === "÷" || parted?.startsWith("---") ? parted : signOf(marks, ink);
}

function signOf(marks: readonly Shape[], ink: Ink): string | undefined {
  const [first] = marks;
  if (!first || (marks.length > 3 && marks.some(({ height }) => height > LARGEST_DOT))) return undefined;
  const parts = marks.toSorted((a, b) => a.y - b.y).map((mark) => partOf(mark, ink));
  if (marks.every((mark) => sharedWidth(mark, first) > 0)) return SIGNS[parts.join(" ")];
  const isRow = marks.every((mark, at) => onOneRow(mark, first) && parts[at] === parts[0]);
  if (isRow && parts[0] === "bar") return "-".repeat(marks.length);
  return isRow && parts[0] === "dot" && marks.length === 3 ? "..." : undefined;
}

function partOf(mark: Shape, ink: Ink): "bar" | "dot" | "wave" | "other" {
  const { width, height, area } = mark;
  // A bold hyphen is stubby.
  const isLong = width >= 3 && width >= (height <= LARGEST_DOT ? 1.6 : 2) * height;
  if (isLong && width <= 5 * height && isOneStroke(mark, ink) && isWave(mark, ink)) return "wave";
  if (area < 0.7 * width * height) return "other";
  if (isLong) return "bar";
  return Math.abs(width - height) <= 1 && width <= LARGEST_DOT ? "dot" : "other";
}

/** No column crosses it twice, as one does letters that touch. */
function isOneStroke({ x, width }: Shape, ink: Ink): boolean {
  const crossingsAt = (column: number): number => spansOf(ink.height, (y) => inked(ink, column, y)).length;
  return Array.from({ length: width }, (_, by) => crossingsAt(x + by)).every((count) => count === 1);
}

/** It rises, falls and rises again. */
function isWave({ x, y, width, height }: Shape, ink: Ink): boolean {
  const depthAt = (share: number): number => {
    const column = Array.from({ length: height + 2 }, (_, by) => inkAt(ink, x + Math.floor(share * width), y - 1 + by));
    return column.reduce((sum, value, by) => sum + value * by, 0) / column.reduce((sum, value) => sum + value);
  };
  const [start, crest, trough, end] = [0, 0.28, 0.72, 0.99].map(depthAt) as [number, number, number, number];
  return trough - crest >= LEAST_SWING && start > crest && end < trough;
}
