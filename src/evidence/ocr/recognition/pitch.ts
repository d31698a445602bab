import { inkAt, spansOf } from "./ink.js";
import { wordSpansOf, type Print } from "./print.js";

/**
 * From one stroke to the next, in ascents, as the model is given it. Its time grows with a line's width. On the tuning
 * corpus, 0.42 saved a fifth of that but doubled the mistakes of a first reading.
 */
const PITCH = 0.46;
const NARROWEST = 0.85;
const WIDEST = 1.2;
/** A short line has too few strokes to measure, so this many of a usual pitch are counted with them. */
const PRIOR = { strokes: 3, pitch: 0.45 };

/** The stretch that narrows a wide font and widens a narrow one. */
export function evenStretch(print: Print): number {
  const { ink, baseline, ascent } = print;
  const words = wordSpansOf(print, 0.4);
  const width = words.reduce((sum, { start, end }) => sum + end - start, 0) / ascent;
  const middle = Math.round(baseline - 0.5 * ascent);
  const strokes = spansOf(ink.width, (x) => inkAt(ink, x, middle) >= 128).length;
  const pitch = (width + PRIOR.strokes * PRIOR.pitch) / (strokes + PRIOR.strokes);
  return Math.min(WIDEST, Math.max(NARROWEST, PITCH / pitch));
}
