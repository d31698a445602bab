import type { Box } from "../../../base/boxes.js";
import type { Crop } from "../recognition/crop.js";

/** A part of the screen that may hold a line of text, drawn again so that the line finder can see it. */
export interface Redrawing {
  /** Where the line would be on the screen. The crop has a margin around it. */
  box: Box;
  crop: Crop;
  toScreen: (inCrop: Box) => Box;
  isTurned?: boolean;
}

/** Bounds the time for a photo or a screen of noise. */
export const MOST_REDRAWN = 150;
