import type { Box } from "../../base/boxes.js";
import { clip } from "../pixels.js";
import type { Frame } from "../types.js";

/** A stored image. Unlike a frame, it has transparency. */
export interface Picture {
  width: number;
  height: number;
  /** Four bytes a pixel: red, green, blue, alpha. */
  rgba: Uint8Array;
}

export interface PictureNames {
  images: string[];
  snapshots: string[];
}

/** The pictures that a journey names, by those names. */
export interface Pictures {
  /** `--update-snapshots`: a snapshot that does not match is replaced. */
  updating: boolean;
  /** Throws a UsageError for one that is missing or is no image. */
  load(names: PictureNames): Promise<void>;
  get(name: string): Picture | undefined;
  store(name: string, picture: Picture): Promise<void>;
}

/** The part of a frame that is in the box. */
export function cut(frame: Frame, box: Box): Picture {
  const { x, y, width, height } = clip(box, frame);
  const rgba = new Uint8Array(width * height * 4);
  for (let row = 0, to = 0; row < height; row++) {
    for (let column = 0; column < width; column++) {
      const from = ((y + row) * frame.width + x + column) * 4;
      rgba[to++] = frame.pixels[from + 2]!;
      rgba[to++] = frame.pixels[from + 1]!;
      rgba[to++] = frame.pixels[from]!;
      rgba[to++] = 255;
    }
  }
  return { width, height, rgba };
}

/** One byte a pixel: 1 inside any of the boxes. */
export function maskOf({ width, height }: Picture, boxes: readonly Box[]): Uint8Array {
  const mask = new Uint8Array(width * height);
  for (const box of boxes.map((each) => clip(each, { width, height } as Frame))) {
    for (let y = box.y; y < box.y + box.height; y++) mask.fill(1, y * width + box.x, y * width + box.x + box.width);
  }
  return mask;
}

export function blackedOut(picture: Picture, boxes: readonly Box[]): Picture {
  const mask = maskOf(picture, boxes);
  return { ...picture, rgba: picture.rgba.map((value, at) => (at % 4 < 3 && mask[at >> 2] ? 0 : value)) };
}
