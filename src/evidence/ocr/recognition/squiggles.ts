import type { Crop } from "./crop.js";
import { spansOf } from "./ink.js";

/** Of 255: how much more red than green or blue the soft edge of a squiggle has, beyond what its ground has. */
const LEAST_RED = 20;
/** In line heights: where a squiggle can start, and its least length, which is more than a red comma's or underscore's. */
const HIGHEST = 0.55;
const SHORTEST = 1.2;
/** In pixels: between the dots of the line that GTK 4 draws, or where the tail of a letter crosses it. */
const WIDEST_GAP = 3;

/** Paints out the red line under a misspelt word, which would give its letters tails. Red text is kept. */
export function withoutSquiggles(crop: Crop): Crop {
  const { width, height, pixels } = crop;
  const ground = pixels[0]!;
  const top = Math.ceil(HIGHEST * height);
  // On a blue ground, black is redder than the ground is.
  const least = Math.max(0, rednessOf(ground)) + LEAST_RED;
  const isRed = (x: number, y: number): boolean => rednessOf(pixels[y * width + x]!) > least;
  const hasRed = (x: number, from: number, to: number): boolean => {
    for (let y = from; y < to; y++) if (isRed(x, y)) return true;
    return false;
  };
  const squiggles = spansOf(width, (x) => hasRed(x, top, height) && !hasRed(x, 0, top), WIDEST_GAP).filter(
    ({ start, end }) => end - start >= SHORTEST * height,
  );
  if (squiggles.length === 0) return crop;
  const painted = pixels.slice();
  for (const { start, end } of squiggles) {
    for (let y = top; y < height; y++) {
      for (let x = start; x < end; x++) if (isRed(x, y)) painted[y * width + x] = ground;
    }
  }
  return { ...crop, pixels: painted };
}

function rednessOf(colour: number): number {
  return (colour >> 16) - Math.max((colour >> 8) & 255, colour & 255);
}
