import type { Box } from "../../base/boxes.js";
import { contrast, pixelsOf } from "../pixels.js";
import type { Frame } from "../types.js";

/** The faintest field in Adwaita, Fusion, Tk and Chromium differs from its border or ground by 6. */
const SAME_COLOUR = 3;

/** A connected area of one colour, such as the inside of a field. Text makes holes in it. */
export interface Patch extends Box {
  /** The share of its box that it covers. */
  cover: number;
}

const known = new WeakMap<Frame, Patches>();

/** Finds a frame's patches as they are asked for, each once. */
export class Patches {
  readonly #pixels: Uint32Array;
  /** For each pixel, its patch's place in `#found`, from 1. */
  readonly #owners: Uint32Array;
  readonly #found: Patch[] = [];

  private constructor(private readonly frame: Frame) {
    this.#pixels = pixelsOf(frame);
    this.#owners = new Uint32Array(this.#pixels.length);
  }

  static of(frame: Frame): Patches {
    if (!known.has(frame)) known.set(frame, new Patches(frame));
    return known.get(frame)!;
  }

  at(x: number, y: number): Patch | undefined {
    const { width, height } = this.frame;
    if (x < 0 || y < 0 || x >= width || y >= height) return undefined;
    const seed = Math.floor(y) * width + Math.floor(x);
    return this.#found[(this.#owners[seed] || this.#flood(seed)) - 1];
  }

  #flood(seed: number): number {
    const pixels = this.#pixels;
    const owners = this.#owners;
    const { width } = this.frame;
    const owner = this.#found.length + 1;
    const waiting: number[] = [];
    const take = (at: number): void => {
      if (owners[at] !== 0 || contrast(pixels[at]!, pixels[seed]!) > SAME_COLOUR) return;
      owners[at] = owner;
      waiting.push(at);
    };
    let left = width;
    let right = 0;
    let top = Infinity;
    let bottom = 0;
    let count = 0;
    for (take(seed); waiting.length > 0; count++) {
      const at = waiting.pop()!;
      const x = at % width;
      const y = (at - x) / width;
      left = Math.min(left, x);
      right = Math.max(right, x);
      top = Math.min(top, y);
      bottom = Math.max(bottom, y);
      if (x > 0) take(at - 1);
      if (x < width - 1) take(at + 1);
      if (y > 0) take(at - width);
      if (at + width < owners.length) take(at + width);
    }
    const size = { width: right - left + 1, height: bottom - top + 1 };
    return this.#found.push({ x: left, y: top, ...size, cover: count / (size.width * size.height) });
  }
}
