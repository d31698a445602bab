import type { Box } from "../../base/boxes.js";
import type { Work } from "../../base/slices.js";
import { contrast, pixelsOf } from "../pixels.js";
import type { Frame } from "../types.js";
import type { Picture } from "./picture.js";

/** Of 255 in one channel. A hover or a gradient behind an icon shifts it by less, and another icon by far more. */
const SAME_COLOUR = 40;
/** The share of an icon's own pixels that may be off. Its background does not count, or a margin would loosen this. */
const STRAY_SHARE = 0.04;
/** A pixel that is partly transparent takes its colour from whatever is behind it. */
const OPAQUE = 240;
const MOST_PLACES = 200;

interface Probes {
  offsets: Int32Array;
  colours: Uint32Array;
  allowed: number;
}

/** Each place where the picture is on the screen, in reading order. Exact likenesses outrank near ones. */
export function* findPicture(frame: Frame, picture: Picture): Work<Box[]> {
  const { width, height } = picture;
  const pixels = pixelsOf(frame);
  const probes = probesOf(picture, frame.width);
  const found: { box: Box; strays: number }[] = [];
  for (let y = 0; y + height <= frame.height && found.length < MOST_PLACES; y++) {
    for (let x = 0; x + width <= frame.width; x++) {
      const strays = straysAt(pixels, y * frame.width + x, probes);
      if (strays > probes.allowed) continue;
      const place = { box: { x, y, width, height }, strays };
      const twin = found.findIndex(({ box }) => Math.abs(box.x - x) < width / 2 && y - box.y < height / 2);
      if (twin < 0) found.push(place);
      else if (strays < found[twin]!.strays) found[twin] = place;
    }
    yield;
  }
  const exact = found.filter(({ strays }) => strays === 0);
  return (exact.length > 0 ? exact : found).map(({ box }) => box);
}

function straysAt(pixels: Uint32Array, corner: number, { offsets, colours, allowed }: Probes): number {
  let strays = 0;
  for (let at = 0; at < offsets.length; at++) {
    // Nearly every place fails on its first few probes, long before the allowance is used up.
    if (
      contrast(pixels[corner + offsets[at]!]!, colours[at]!) > SAME_COLOUR &&
      ++strays > Math.min(allowed, 3 + at / 4)
    )
      return Infinity;
  }
  return strays;
}

/** The opaque pixels, ink and background in turn, so that a flat stretch of any colour fails at once. */
function probesOf({ width, height, rgba }: Picture, stride: number): Probes {
  const all: { offset: number; colour: number }[] = [];
  const counts = new Map<number, number>();
  for (let at = 0; at < width * height; at++) {
    if (rgba[at * 4 + 3]! < OPAQUE) continue;
    const colour = (rgba[at * 4]! << 16) | (rgba[at * 4 + 1]! << 8) | rgba[at * 4 + 2]!;
    all.push({ offset: Math.floor(at / width) * stride + (at % width), colour });
    counts.set(colour, (counts.get(colour) ?? 0) + 1);
  }
  const [ground] = [...counts].reduce((a, b) => (b[1] > a[1] ? b : a), [0, 0]);
  const ink = scattered(all.filter(({ colour }) => contrast(colour, ground) > SAME_COLOUR));
  const rest = scattered(all.filter(({ colour }) => contrast(colour, ground) <= SAME_COLOUR));
  const probes = [...(ink.length > rest.length ? ink : rest).keys()].flatMap((at) =>
    [ink[at] ?? [], rest[at] ?? []].flat(),
  );
  return {
    offsets: Int32Array.from(probes, ({ offset }) => offset),
    colours: Uint32Array.from(probes, ({ colour }) => colour),
    allowed: Math.floor(ink.length * STRAY_SHARE),
  };
}

/** In an order that spreads each run of items over the whole, so that one stray patch cannot fail the first probes. */
function scattered<Item>(items: Item[]): Item[] {
  const golden = (Math.sqrt(5) - 1) / 2;
  return items
    .map((item, at) => ({ item, key: (at * golden) % 1 }))
    .sort((a, b) => a.key - b.key)
    .map(({ item }) => item);
}
