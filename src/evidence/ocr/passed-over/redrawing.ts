import { grown, type Box } from "../../../base/boxes.js";
import { pixelsOf } from "../../pixels.js";
import type { Frame } from "../../types.js";
import { cropOf, type Crop } from "../recognition/crop.js";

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
/** In pixels. */
const MARGIN = 4;

/** That part of the screen as it is, with a margin. */
export function cutOut(frame: Frame, box: Box): Pick<Redrawing, "crop" | "toScreen"> {
  const area = grown(box, MARGIN);
  return {
    crop: cropOf({ ...frame, pixels: pixelsOf(frame) }, area, 1),
    toScreen: (each) => ({ ...each, x: area.x - 1 + each.x, y: area.y - 1 + each.y }),
  };
}
