import { coverOf, inked, INKED, type Span, spansOf } from "./ink.js";
import type { Print } from "./print.js";
import { middleOf, type Sign, signAt, SURE } from "./signs.js";

/** Restores a short hyphen or minus that was passed over: "-86" is not "86". */
export function restoreDashes(signs: Sign[], print: Print): void {
  const { marks, ascent } = print;
  for (const dash of dashesOf(print)) {
    const width = dash.end - dash.start;
    const at = signs.findIndex((sign) => middleOf(sign) > middleOf(dash));
    const near = signs.filter((sign) => Math.abs(middleOf(sign) - middleOf(dash)) <= width / 2 + ascent);
    const before = signs[at - 1];
    const next = signs[at];
    if (!next || !near.every(({ text }) => /[a-z\d.,]/i.test(text))) continue;
    const alone = marks.some((mark) => mark.x === dash.start && mark.width === width && width > mark.height);
    // An "H" has such a bar, and a "4" starts with one. Other digits do not, so there it may touch them.
    const inNumber = /[0-35-9]/.test(next.text) && (before ? /[0-35-9]/.test(before.text) : dash.start === print.box.x);
    const nearest = signAt(signs, middleOf(dash));
    if (
      !alone &&
      (nearest.text === "d" || isStrayFour(nearest, signs)) &&
      width >= 0.3 * ascent &&
      runsIntoStem(dash, print)
    ) {
      signs.splice(signs.indexOf(nearest), 0, { ...nearest, ...dash, text: "-" });
      Object.assign(nearest, { text: "l", start: dash.end, startsWord: false });
      continue;
    }
    // At 12 px, the sides of two round digits meet in a thin bridge two columns long.
    if (!alone && !(inNumber && isThin(dash, print) && (!before || width > 2))) continue;
    signs.splice(at, 0, { ...next, ...dash, text: "-" });
    if (next.start - dash.end < 0.35 * ascent) next.startsWord = false;
  }
}

/** A dash that falls across two rows of pixels is read as "=", which has bare rows between its bars. */
export function mendFalseEquals(signs: Sign[], print: Print): void {
  const { ink } = print;
  for (const sign of signs.filter(({ text }) => text === "=")) {
    const dash = dashesOf(print).find(({ start, end }) => start < sign.end && end > sign.start);
    if (!dash) continue;
    const bars = spansOf(ink.height, (y) => inked(ink, Math.floor(middleOf(dash)), y));
    if (bars.length === 1 && bars[0]!.end - bars[0]!.start <= 2) sign.text = "-";
  }
}

/** The bar of a real "4" runs into its stem too, so only a doubtful one in the middle of a word is questioned. */
function isStrayFour(sign: Sign, signs: readonly Sign[]): boolean {
  const at = signs.indexOf(sign);
  const around = signs.slice(Math.max(0, at - 3), at + 4).map(({ text }) => text);
  return sign.confidence < SURE && /^[a-z]{3}4[a-z]{3}$/.test(around.join(""));
}

/** A hyphen that touches an "l" is read as "d" or "4", whose bowl or slope would be in these columns. */
function runsIntoStem({ end }: Span, { ink, baseline, ascent }: Print): boolean {
  const rows = Array.from({ length: Math.floor(0.85 * ascent) }, (_, up) => baseline - 1 - up);
  return rows.every((y) => coverOf(ink, { x: end, y, width: 2, height: 1 }) > 0);
}

/** The sides of two round digits reach into such columns as well, but over more rows. */
function isThin({ start, end }: Span, { ink, ascent }: Print): boolean {
  const rows = Array.from({ length: ink.height }, (_, y) =>
    coverOf(ink, { x: start, width: end - start, y, height: 1 }),
  );
  const firm = coverOf(ink, { x: start, width: end - start, y: 0, height: ink.height }, 1.4 * INKED) > 0;
  return firm && rows.includes(1) && rows.filter((cover) => cover > 0).length <= Math.ceil(0.12 * ascent);
}

/** Columns that have ink half way up the small letters, and nowhere else. */
function dashesOf({ ink, baseline, ascent }: Print): Span[] {
  const top = baseline - Math.ceil(0.55 * ascent);
  const end = baseline - Math.floor(0.25 * ascent);
  const has = (x: number, y: number, height: number): boolean => coverOf(ink, { x, y, width: 1, height }) > 0;
  return spansOf(ink.width, (x) => has(x, top, end - top) && !has(x, 0, top) && !has(x, end, ink.height - end)).filter(
    (span) => span.end - span.start >= Math.max(2, 0.2 * ascent),
  );
}
