import { middle, type Box } from "../../base/boxes.js";

/** Two places whose distances differ by less than this are equally near. OCR boxes wobble by a pixel or two. */
const TIE_PIXELS = 3;
/** A label belongs to its own row before the next, though the next row may be fewer pixels away. */
const ROW_WEIGHT = 4;

export interface Sought {
  /** How a message names it. */
  name: string;
  places: Box[];
}

/** The text that a target is `near`. */
export interface Anchor extends Sought {
  /** For one of the target's places that is another row's or item's, the text of that. */
  ownerOf?: (place: Box, all: readonly Box[]) => string | undefined;
}

/** The one place that is meant, or a sentence that says why there is none. It never guesses. */
export function choosePlace({ name, places }: Sought, near: Anchor | undefined, nth: number | undefined): Box | string {
  if (near && near.places.length !== 1) {
    return near.places.length === 0
      ? `${near.name}, which ${name} should be near, is not on the screen.`
      : `${twice(near)}, so \`near\` does not say where.`;
  }
  const anchor = near?.places[0];
  const all = anchor ? places.toSorted((a, b) => gap(a, anchor) - gap(b, anchor)) : places;
  // With `nth`, the step file itself says how far out to go.
  const ranked = nth === undefined ? all.filter((each) => near?.ownerOf?.(each, places) === undefined) : all;
  if (anchor && all.length > 0 && ranked.length === 0) {
    return `${near.name} has no ${name} of its own. The nearest one belongs to "${near.ownerOf!(all[0]!, places)}".`;
  }
  if (!anchor && nth === undefined && places.length > 1)
    return `${twice({ name, places })}. Say which with \`near\` or \`nth\`.`;
  const place = ranked[(nth ?? 1) - 1];
  if (!place) return `${twice({ name, places })}, so there is no number ${nth}.`;
  const tied = anchor
    ? ranked.filter((other) => Math.abs(gap(other, anchor) - gap(place, anchor)) < TIE_PIXELS)
    : [place];
  return tied.length === 1 ? place : `${twice({ name, places: tied })}, equally near ${near!.name}.`;
}

function twice({ name, places }: Sought): string {
  const points = places
    .slice(0, 10)
    .map(middle)
    .map(({ x, y }) => `(${x}, ${y})`);
  return `${name} is on the screen ${places.length === 1 ? "once" : `${places.length} times`}, at ${points.join(" and ")}`;
}

function gap(a: Box, b: Box): number {
  const across = Math.max(0, a.x - b.x - b.width, b.x - a.x - a.width);
  const down = Math.max(0, a.y - b.y - b.height, b.y - a.y - a.height);
  return across + ROW_WEIGHT * down;
}
