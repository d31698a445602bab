import { contains, middle, right, type Box } from "../../../base/boxes.js";
import { pixelsOf } from "../../pixels.js";
import type { Frame } from "../../types.js";
import { spotAt, type Spot } from "./layout.js";

/** In pixels: a window's border, and the least that can be a letter. */
const BORDER = 2;
const NARROWEST = 3;

/** Cuts each line where a window's side crosses it. Or a letter of the window beneath would join a word of a menu. */
export function cutAtWindows(frame: Frame, spots: Spot[], windows: readonly Box[] = []): Spot[] {
  if (windows.length < 2) return spots;
  const screen = { ...frame, pixels: pixelsOf(frame) };
  return spots.flatMap((spot) => {
    const { box } = spot;
    const { y } = middle(box);
    const windowAt = (x: number): number => windows.findLastIndex((window) => contains(window, { x, y }));
    const cuts = [...new Set(windows.flatMap((window) => [window.x, right(window)]))]
      .filter((x) => x >= box.x + NARROWEST && x <= right(box) - NARROWEST && windowAt(x - 1) !== windowAt(x))
      .sort((a, b) => a - b);
    if (cuts.length === 0) return [spot];
    const starts = [box.x, ...cuts.map((x) => x + (windowAt(x) > windowAt(x - 1) ? BORDER : 0))];
    const ends = [...cuts.map((x) => x - (windowAt(x) < windowAt(x - 1) ? BORDER : 0)), right(box)];
    return starts
      .map((x, at) => ({ ...box, x, width: ends[at]! - x }))
      .filter(({ width }) => width >= NARROWEST)
      .map((part) => spotAt(screen, part));
  });
}
