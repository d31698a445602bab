import { bottom, middle, right, type Box } from "../../../base/boxes.js";
import type { Work } from "../../../base/slices.js";
import { colourAt, contrast } from "../../pixels.js";
import { lineBeside, lineUnder } from "../../text/flow.js";
import type { Frame, Line } from "../../types.js";

/** The faintest stripes of a list differ by this much, and no gradient does from one pixel to the next. */
const STEP = 5;
const SAMPLES = 12;
/** In ems. Common fonts set their own lines 1.15 to 1.36 apart, and stacked labels are further. */
const TIGHT_PITCH = 1.42;
/** A line of this many words is more often prose than an item. */
const PROSE_WORDS = 4;
const LEAVES_OFF = /(?:[,;-]|\b(?:a|an|and|are|as|at|be|by|for|from|is|of|or|that|the|to|was|with|your))$/;
const ENDS_SENTENCE = /\p{L}.* .*[.!?]$/u;
const CASELESS = /^\P{L}*\p{Lo}/u;

/** The words of a line that a table's upright line parts from a number before them. */
export function cellsOf(frame: Frame, { words }: Line): number[] {
  return words.flatMap(({ text, box }, at) => {
    const before = words[at - 1];
    return before && /[\d-]$/.test(before.text) && /^\d/.test(text) && hasPost(frame, before.box, box) ? [at] : [];
  });
}

/** Marks each line under which comes another row or item, and not the rest of its paragraph. */
export function* markEnds(frame: Frame, lines: Line[]): Work<void> {
  const unders = lines.map((_, at) => lineUnder(lines, at));
  for (const [at, line] of lines.entries()) {
    const under = unders[at];
    if (under === undefined) continue;
    const above = lines[unders.indexOf(at)];
    const next = lines[under]!;
    const third = lines[unders[under] ?? -1];
    const stack = { above, line, next, third, isInTable: areRows(lines, at, under) };
    const ends = hasRule(frame, line.box, next.box) ? "surely" : endOf(stack, () => isRuledOff(frame, stack));
    if (ends) line.ends = ends;
    yield;
  }
}

/** Two lines, one close under the other, with the lines close above and below them. */
interface Stack {
  above?: Line;
  line: Line;
  next: Line;
  third?: Line;
  isInTable: boolean;
}

/** A tight list and a paragraph are laid out alike, so their words must tell them apart. */
function endOf({ above, line, next, third, isInTable }: Stack, isCell: () => boolean): Line["ends"] {
  const count = line.words.length;
  const widest = Math.max(...[above, line, next, third].map((each) => each?.box.width ?? 0));
  const isFull = line.box.width + line.box.height / 4 + next.words[0]!.box.width > widest;
  const isTight = pitchOf(line, next) <= TIGHT_PITCH;
  const isBegun = !startsSmall(line) || (above !== undefined && !above.ends);
  const goesOn = startsSmall(next) && isBegun;
  const others = [above, third].filter((each) => each !== undefined);
  const startAlike = line.words[0]!.text === next.words[0]!.text;
  const isList = startAlike || (others.length > 0 && [line, next, ...others].every(startsLarge));
  const isCaption = isCentred(line.box, next.box) && !isList && /\p{L}/u.test(next.text);
  if (isCaption && isFull && isTight) return undefined;
  if (isFull && isTight && !startAlike && (startsSmall(next) || isCentred(line.box, next.box)) && isCell())
    return undefined;
  if (isInTable) return isFull && (goesOn || LEAVES_OFF.test(line.text)) && count > 2 ? undefined : "surely";
  if (goesOn && (count > 1 || (isFull && isTight))) return undefined;
  if (count > 1 && LEAVES_OFF.test(line.text)) return undefined;
  if (ENDS_SENTENCE.test(line.text) && !startAlike) return undefined;
  if (!isFull) return "surely";
  const isLong = count >= PROSE_WORDS || (CASELESS.test(line.text) && line.box.width > 6 * line.box.height);
  if (isLong && !isList) return undefined;
  return count > 2 || isCaption || (count > 1 && isTight) ? "maybe" : "surely";
}

/** The two lines are alone between two rules, as in a table's cell, and the table goes on. */
function isRuledOff(frame: Frame, { above, line, next, third }: Stack): boolean {
  const over = above?.box ?? { ...line.box, y: line.box.y - 2 * line.box.height };
  const under = third?.box ?? { ...next.box, y: next.box.y + 2 * next.box.height };
  const goesOn = above !== undefined || third !== undefined;
  return goesOn && hasRule(frame, over, line.box) && hasRule(frame, next.box, under);
}

/** Both lines have a neighbour on the same side, and those are in one column too. */
function areRows(lines: readonly Line[], upper: number, lower: number): boolean {
  return [-1, 1].some((side) => {
    const [a, b] = [upper, lower].map((at) =>
      at + side >= 0 && lineBeside(lines, Math.min(at, at + side)) !== undefined ? lines[at + side] : undefined,
    );
    return a && b && Math.min(Math.abs(a.box.x - b.box.x), Math.abs(right(a.box) - right(b.box))) <= 3;
  });
}

function startsSmall({ text }: Line): boolean {
  return /^\p{Ll}/u.test(text);
}

function startsLarge({ text }: Line): boolean {
  return /^[\p{Lu}\d]/u.test(text);
}

/** As the caption of an icon is. */
function isCentred(a: Box, b: Box): boolean {
  return Math.abs(middle(a).x - middle(b).x) <= 2 && Math.abs(a.x - b.x) >= 2;
}

/** The size of a line's font in pixels, from the height of its box and the letters in it. */
export function emOf({ text, box }: Pick<Line, "text" | "box">): number {
  const ascent = /[^acegmnopqrsuvwxyz\s.,:;-]/.test(text) ? 0.75 : 0.55;
  return (box.height - 2) / (ascent + descentOf(text));
}

function descentOf(text: string): number {
  return /[gjpqy()[\]@]/.test(text) ? 0.21 : 0;
}

/** From baseline to baseline, in ems. */
function pitchOf(upper: Line, lower: Line): number {
  const em = (emOf(upper) + emOf(lower)) / 2;
  return (bottom(lower.box) - bottom(upper.box)) / em - descentOf(lower.text) + descentOf(upper.text);
}

/** Whether a line is drawn between the two, or their backgrounds differ. */
function hasRule(frame: Frame, upper: Box, lower: Box): boolean {
  const start = Math.min(upper.x, lower.x);
  const end = Math.max(right(upper), right(lower));
  const columns = Array.from({ length: SAMPLES }, (_, at) => start + Math.floor(((end - start) * at) / SAMPLES));
  for (let y = bottom(upper) - 1; y < lower.y; y++) {
    if (columns.every((x) => contrast(colourAt(frame, x, y), colourAt(frame, x, y + 1)) >= STEP)) return true;
  }
  return false;
}

/** Whether a line runs down the gap between two words. A digit stops short of its box's edges. */
function hasPost(frame: Frame, left: Box, next: Box): boolean {
  const ground = colourAt(frame, middle(next).x, next.y);
  for (let x = right(left) - 3; x <= next.x + 3; x++) {
    const rows = [next.y, middle(next).y, bottom(next) - 1];
    if (rows.every((y) => contrast(colourAt(frame, x, y), ground) >= STEP)) return true;
  }
  return false;
}
