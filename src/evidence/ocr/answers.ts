import type { Box } from "../../base/boxes.js";
import { mapped, type Work } from "../../base/slices.js";
import { ALIKE, likeness, resembles, squeeze } from "../text/likeness.js";
import { findCue, type Match } from "../text/match.js";
import type { Answer, Line, Occurrence, Query, Word } from "../types.js";
import type { Piece } from "./lines.js";
import { SURE } from "./recognition/signs.js";

/** Under this, a reading may be so far out that it is not even like the text on the screen. */
const UNSURE = 75;
/** For one query. They bound the cost of a screen on which everything is in doubt. */
const MAX_ALIKE = 8;
/** In line heights, which is about 1,000 characters. */
const MAX_UNSURE_LENGTH = 600;

export interface Search {
  answers: Answer[];
  /** These must be read again before the answers can be trusted: what is like a query, and what may be anything. */
  alike: Piece[];
  unsure: Piece[];
}

export function* search(lines: readonly Line[], pieces: readonly Piece[], queries: readonly Query[]): Work<Search> {
  const open = pieces.filter((piece) => piece.confidence < SURE);
  const answers: Answer[] = [];
  const doubts: Piece[] = [];
  let unsure: Piece[] = [];
  for (const query of queries) {
    const { text, want, region, accepts } = query;
    const matches = matchesOf(lines, query);
    const [match] = matches;
    yield;
    if (match) {
      answers.push({ seen: true, box: match.box, places: matches.map(occurrenceOf) });
      // Such a query may be counted, so each of its matches must be sure.
      doubts.push(...open.filter((piece) => (accepts ? matches : [match]).some((each) => restsOn(each, piece))));
      continue;
    }
    if (query.isGlance) {
      answers.push({ seen: false, box: null });
      continue;
    }
    const cue = squeeze(typeof text === "string" ? text : literalsOf(text));
    const closeLines = yield* ranked(
      region ? lines.filter(({ words }) => words.some((word) => isIn(word, region))) : lines,
      (line) => likeness(cue, squeezed(line)),
    );
    const closest = closeLines.find((line) => resembles(cue, line.words, typeof text !== "string"));
    answers.push({ seen: false, box: null, ...(closest && { closestLine: lines.indexOf(closest) }) });
    doubts.push(...(yield* ranked(open, (piece) => kinship(cue, squeezed(piece)))).slice(0, MAX_ALIKE));
    if (!want || typeof text !== "string") unsure = leastSure(open);
  }
  const alike = [...new Set(doubts)].filter(({ settled }) => !settled);
  return { answers, alike, unsure: unsure.filter((piece) => !piece.settled && !alike.includes(piece)) };
}

export function matchesOf(lines: readonly Line[], { text, region, accepts }: Query): Match[] {
  return [...findCue(lines, text)].filter((match) => isInRegion(match, region) && (accepts?.(match, lines) ?? true));
}

export function occurrenceOf({ box, words, captured }: Match): Occurrence {
  return captured === undefined ? box : { ...box, matched: words.map((word) => word.text).join(" ") };
}

export function isInRegion({ words }: Match, region: Box | undefined): boolean {
  return !region || words.every((word) => isIn(word, region));
}

function isIn({ box }: Word, region: Box): boolean {
  const x = box.x + box.width / 2 - region.x;
  const y = box.y + box.height / 2 - region.y;
  return x >= 0 && y >= 0 && x <= region.width && y <= region.height;
}

function restsOn(match: Match, piece: Piece): boolean {
  return piece.words.some((word) => word.confidence < SURE && match.words.includes(word));
}

/** A piece may hold the cue, or be one part of a cue that is wrapped or spread along a row. */
export function kinship(cue: string, piece: string): number {
  return piece.length >= 3 && piece.length < cue.length ? likeness(piece, cue) : likeness(cue, piece);
}

function leastSure(pieces: readonly Piece[]): Piece[] {
  let length = 0;
  return pieces
    .filter(({ confidence, spot }) => confidence < UNSURE && spot.box.width > 1.3 * spot.box.height)
    .sort((a, b) => a.confidence - b.confidence)
    .filter(({ spot }, at) => (length += spot.box.width / spot.box.height) <= MAX_UNSURE_LENGTH || at === 0);
}

/** The items that are alike, the most alike first. */
function* ranked<Item>(items: readonly Item[], score: (item: Item) => number): Work<Item[]> {
  return (yield* mapped(items, (item) => ({ item, score: score(item) })))
    .filter((each) => each.score >= ALIKE)
    .sort((a, b) => b.score - a.score)
    .map(({ item }) => item);
}

function literalsOf(pattern: RegExp): string {
  return pattern.source.replace(/\\.|\[.*?\]|\{.*?\}|[^\p{L}\p{N}]/gu, "");
}

const squeezedTexts = new WeakMap<object, string>();

export function squeezed(holder: Line | Piece): string {
  const text = squeezedTexts.get(holder) ?? squeeze(holder.words.map((word) => word.text).join(""));
  squeezedTexts.set(holder, text);
  return text;
}
