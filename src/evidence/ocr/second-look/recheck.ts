import { overlaps, type Box } from "../../../base/boxes.js";
import type { Work } from "../../../base/slices.js";
import { findCue, type Match } from "../../text/match.js";
import type { Answer, Frame, Line, Query, Word } from "../../types.js";
import { isInRegion } from "../answers.js";
import { linesOf } from "../lines.js";
import { findLikely } from "./likely.js";
import type { Finding } from "./second-look.js";
import { findStacked } from "./stacked.js";

/** One way to read the screen, or a part of it. */
export interface Version {
  lines: readonly Line[];
  isStruck: boolean;
}

/** The first look's text, each finding alone, and the best words of both put together. */
export function* versionsOf(
  frame: Frame,
  lines: readonly Line[],
  findings: readonly Finding[],
  windows?: readonly Box[],
): Work<Version[]> {
  const versions: Version[] = [{ lines, isStruck: false }];
  if (findings.length === 0) return versions;
  for (const finding of findings) versions.push({ ...finding, lines: yield* linesOf(frame, [finding], windows) });
  const all = [...lines, ...findings].flatMap(({ words }) => words);
  const best: Word[] = [];
  for (const word of all.sort((a, b) => meritOf(b) - meritOf(a))) {
    if (!best.some(({ box }) => overlaps(box, word.box))) best.push(word);
    yield;
  }
  const pieces = [...lines, ...findings].map((each) => ({
    ...each,
    words: each.words.filter((word) => best.includes(word)),
  }));
  return [...versions, { lines: yield* linesOf(frame, pieces, windows), isStruck: false }];
}

/** Where unwanted text that the first look did not see is likely to be all the same. */
export function* recheck(versions: readonly Version[], { text, region, accepts }: Query): Work<Answer | undefined> {
  for (const { lines, isStruck } of versions) {
    const matches = [
      ...findCue(lines, text, true),
      ...(typeof text === "string" ? [...findLikely(lines, text, isStruck), ...findStacked(lines, text)] : []),
    ];
    const first = versions[0]!.lines;
    const match = matches.find(
      (each) => isInRegion(each, region) && !isRefused(each, text, first, lines) && (accepts?.(each, first) ?? true),
    );
    if (match) {
      const read = match.words.map((word) => word.text).join(" ");
      return { seen: true, box: match.box, likely: read === text ? undefined : read };
    }
    yield;
  }
  return undefined;
}

/** The first look read these same words, in their whole line, and found them to be part of something else. */
function isRefused({ words }: Match, text: Query["text"], first: readonly Line[], own: readonly Line[]): boolean {
  if (own === first) return false;
  const known = first.flatMap((line) => line.words);
  const isKnown = (word: Word): boolean =>
    known.some((each) => each.text === word.text && overlaps(each.box, word.box));
  return (typeof text !== "string" || /\d/.test(text)) && words.every(isKnown);
}

function meritOf({ text, confidence }: Word): number {
  return confidence + Math.min(text.length, 10);
}
