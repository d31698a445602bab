import { bottom, right, sharedHeight, sharedWidth, union, type Box } from "../../../base/boxes.js";
import { coverOf, inkAt, inked, spansOf, type Ink } from "./ink.js";
import type { Print } from "./print.js";

/** The columns of an icon at either end of the line. It stands apart, is about square, and cannot be a short word. */
export function icons({ ink, marks, box }: Print): Box[] {
  const groups = spansOf(ink.width, (x) => coverOf(ink, { ...box, x, width: 1 }) > 0, Math.max(2, box.height / 6));
  if (groups.length < 2) return [];
  return [groups[0]!, groups.at(-1)!].flatMap(({ start, end }) => {
    const columns = { x: start - 1, y: 0, width: end - start + 2, height: ink.height };
    const own = marks.filter((mark) => sharedWidth(mark, columns) > 0);
    const icon = own.reduce<Box>(union, own[0]!);
    const letters = marks.filter((mark) => sharedWidth(mark, columns) <= 0);
    const square = icon.width >= 0.7 * icon.height && icon.width <= 1.4 * icon.height && icon.height >= 10;
    const leads = start === box.x && own.some((mark) => mark.width === icon.width && mark.height === icon.height);
    return square && letters.length > 0 && (isSolid(ink, icon) || (leads && towersOver(ink, icon, letters)))
      ? [columns]
      : [];
  });
}

/** Toolbar icons are 16 px, less a pale rim. No letter of a toolbar's text is this tall and nearly as wide. */
const LEAST_ICON = 11;
/** A "Q" or an "@" is up to 1.3 times as tall as a capital. Qt's icons beside 12 px text are 1.4 times and more. */
const BLOCK_OVER_CAPITAL = 1.38;

/** The columns of an icon that leads the line with no more room after it than between letters, as in Qt's toolbars. */
export function crowdedIcon({ ink, marks, box }: Print): Box[] {
  const isBlock = ({ width, height }: Box): boolean =>
    height >= LEAST_ICON && width >= 0.7 * height && width <= 1.4 * height;
  const at = marks.findIndex(isBlock);
  const block = marks[at];
  // Only specks may come before it: the icon's own rim, or a toolbar's grip.
  if (!block || block.x - box.x > box.height || marks.slice(0, at).some(({ width }) => width > 3)) return [];
  // A scrap of the line below would make a capital look as tall as an icon.
  const parts = marks.filter((mark) => sharedWidth(mark, block) > 0 && sharedHeight(mark, block) >= -2);
  const icon = parts.reduce<Box>(union, block);
  const letters = marks.filter((mark) => mark.x > right(icon));
  // An underlined first letter is such a block too, but what follows it does not start with a capital.
  const startsTall = letters.length > 1 && letters.some((letter) => letter.y > letters[0]!.y + 1 && letter.height > 4);
  if (!startsTall || icon.width < LEAST_ICON || !towersOver(ink, icon, letters, BLOCK_OVER_CAPITAL)) return [];
  return [{ x: 0, y: 0, width: right(icon) + 1, height: ink.height }];
}

/** Even heavy letters leave some paper inside their box. */
function isSolid(ink: Ink, { x, y, width, height }: Box): boolean {
  let bare = 0;
  for (let row = y + 1; row < y + height - 1; row++) {
    for (let column = x + 1; column < x + width - 1; column++) if (inkAt(ink, column, row) < 24) bare++;
  }
  return bare <= 0.07 * width * height;
}

/** A word such as "kg" is up to 1.5 times as tall as a capital, and twice as tall as an "x". */
function towersOver(ink: Ink, icon: Box, marks: readonly Box[], overCapital = 1.55): boolean {
  const text = marks.reduce(union);
  const letters = marks.filter((mark) => mark.height >= 0.4 * text.height);
  if (letters.length === 0) return false;
  const baseline = letters.map(bottom).sort((a, b) => a - b)[Math.floor(letters.length / 3)]!;
  const ascent = baseline - text.y;
  const hasTallLetters = letters.some((letter) => baseline - letter.y <= 0.85 * ascent);
  if (icon.y > text.y + 1 || bottom(icon) <= baseline) return false;
  if (hasTallLetters && Math.min(icon.width, icon.height) >= 1.25 * ascent && isOutline(ink, icon)) return true;
  return icon.y <= text.y && icon.height >= overCapital * (hasTallLetters ? 1 : 1.355) * ascent;
}

/** No row meets more than two strokes, as in a magnifying glass. An "@" or two letters that touch have more. */
function isOutline(ink: Ink, { x, y, width, height }: Box): boolean {
  const strokes = (row: number): number => spansOf(width, (at) => inked(ink, x + at, y + row)).length;
  return Array.from({ length: height }, (_, row) => strokes(row)).every((count) => count <= 2);
}
