import { bottom, middle, union } from "../../../base/boxes.js";
import { findCue, type Match } from "../../text/match.js";
import type { Line } from "../../types.js";

/** A shorter cue can be the end of one row and the start of the next by chance, as in "Delete" over "All files". */
const LEAST_WORDS = 4;
/** In heights of a line. */
const WIDEST_GAP = 1.5;

/**
 * Each place where the cue is a title with its subtitle. Those are laid out as two rows of a list are, so no wanted cue
 * goes from one into the other, but an app often names them as one.
 */
export function* findStacked(lines: readonly Line[], cue: string): Generator<Match, undefined> {
  const parts = cue.trim().split(/\s+/);
  if (parts.length < LEAST_WORDS || lines.length < 2) return;
  const lineOf = ({ words }: Match): Line => lines.find((line) => line.words.includes(words.at(-1)!))!;
  const endsLine = (match: Match): boolean => lineOf(match).words.at(-1) === match.words.at(-1);
  for (let count = 1; count < parts.length; count++) {
    const titles = [...findCue(lines, parts.slice(0, count).join(" "))].filter(endsLine);
    if (titles.length === 0) continue;
    const subtitles = [...findCue(lines, parts.slice(count).join(" "), true)];
    for (const title of titles) {
      for (const subtitle of subtitles) {
        if (lineOf(title).window !== lineOf(subtitle).window || !isUnder(title, subtitle)) continue;
        yield { words: [...title.words, ...subtitle.words], box: union(title.box, subtitle.box) };
      }
    }
  }
}

function isUnder({ box: title }: Match, { box, words }: Match): boolean {
  const height = Math.max(title.height, words[0]!.box.height);
  const isAligned = Math.min(Math.abs(title.x - box.x), Math.abs(middle(title).x - middle(box).x)) <= height;
  return isAligned && box.y > middle(title).y && box.y - bottom(title) <= WIDEST_GAP * height;
}
