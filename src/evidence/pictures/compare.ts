import pixelmatch from "pixelmatch";
import type { Box } from "../../base/boxes.js";
import { maskOf, type Picture } from "./picture.js";

/** pixelmatch's default of 0.1 takes a pale red background for a white one. */
const COLOUR_THRESHOLD = 0.04;

export interface Difference {
  /** Ends the sentence "The screen differs from the snapshot: ...". */
  how: string;
  /** The snapshot, faded, with the pixels that differ in red. */
  draw?: () => Picture;
}

/** How a picture differs from the stored one by more than the tolerance, if it does. Anti-aliasing does not count. */
export function compare(
  got: Picture,
  stored: Picture,
  masks: readonly Box[],
  tolerance: number,
): Difference | undefined {
  const { width, height } = stored;
  if (got.width !== width || got.height !== height)
    return { how: `it is ${got.width}x${got.height}, not ${width}x${height}` };
  const options = { threshold: COLOUR_THRESHOLD, ignoreMask: maskOf(stored, masks) };
  const compared = options.ignoreMask.reduce((count, masked) => count - masked, width * height);
  if (compared === 0) return { how: "its masks leave nothing to compare" };
  const differing = pixelmatch(stored.rgba, got.rgba, undefined, width, height, options);
  if (differing <= tolerance * compared) return undefined;
  return {
    how: `${differing} pixels differ (${Number(((100 * differing) / compared).toPrecision(2))}%)`,
    draw() {
      const rgba = new Uint8Array(stored.rgba.length);
      pixelmatch(stored.rgba, got.rgba, rgba, width, height, options);
      return { width, height, rgba };
    },
  };
}
