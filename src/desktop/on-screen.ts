import { contains, type Size } from "../base/boxes.js";
import { Halt } from "../base/halt.js";
import type { Point } from "../dsl/targets.js";

export function requireOnScreen({ x, y }: Point, { width, height }: Size): void {
  if (contains({ x: 0, y: 0, width, height }, { x, y })) return;
  throw new Halt("target-not-found", `The point (${x}, ${y}) is outside the ${width}x${height} screen.`);
}
