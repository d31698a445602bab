import { overlaps, sharedArea, union } from "../../../base/boxes.js";
import { inSlices } from "../../../base/slices.js";
import type { Query, Word } from "../../types.js";
import { Cache } from "../cache.js";
import { fetchAll } from "../jobs.js";
import { Latest } from "../latest.js";
import { findEdges, type Edges } from "../layout/edges.js";
import { layOut, type Layout, type Spot } from "../layout/layout.js";
import { pieceOf, type Piece } from "../lines.js";
import { keyOf, type Crop } from "../recognition/crop.js";
import type { Engine } from "../recognition/engine.js";
import { SURE } from "../recognition/signs.js";
import { confidenceOf } from "../recognition/words.js";
import { FAINT_EDGE, faintLines } from "./faint.js";
import { filledLabels } from "./filled.js";
import { charactersIn, iconsIn, mayBeWord } from "./icons.js";
import { findLowShapes, type LowShapes } from "./low-shapes.js";
import { MOST_REDRAWN, type Redrawing } from "./redrawing.js";
import { turnedLines } from "./turned.js";

/** The confidence that makes up for the line finder's doubt. */
const CLEARLY_READ = 85;
/** Faint text can be misread with confidence, so a reading of it at full strength need not be quite as sure. */
const FAINT_DISCOUNT = 0.8;

/** Reads the text that the line finder passed over: what it took for icons, and what is faint, turned or on a small patch. */
export class PassedOver {
  readonly #readings = new Cache<Word[]>(1000);
  readonly #redrawn = new Cache<Piece[]>(3 * MOST_REDRAWN);
  readonly #found = new Latest<[Layout["spots"]], Piece[]>();
  readonly #filled = new Latest<[Layout["spots"]], Piece[]>();
  #faint?: { edges: Edges; low: LowShapes };
  #wasAsked = false;

  constructor(private readonly engine: Pick<Engine, "read" | "reread">) {}

  /** Gives `pieces` itself if there is nothing to add to it. `queries` are those that it leaves unseen. */
  async addedTo(pieces: Piece[], layout: Layout, queries: readonly Query[], signal?: AbortSignal): Promise<Piece[]> {
    this.#wasAsked = true;
    const lines = await this.#linesIn(layout, signal);
    const icons = await inSlices(iconsIn(layout), signal);
    const filled = queries.some(mayBeShort)
      ? await this.#filled.get([layout.spots], signal, async () =>
          this.#readAll(await inSlices(filledLabels(layout), signal), signal),
        )
      : [];
    const characters = await inSlices(charactersIn(layout, icons, queries), signal);
    return characters.reduce(inPlaceOfParts, [...lines, ...filled].reduce(withBetterReading, pieces));
  }

  /** Starts on a layout in the background, if `addedTo` was called since the last time. The next step will call it again. */
  readAhead(layout: Layout, signal?: AbortSignal): void {
    // Whoever asks for the result will meet the same fault.
    if (this.#wasAsked) this.#linesIn(layout, signal).catch(() => undefined);
    this.#wasAsked = false;
  }

  #linesIn(layout: Layout, signal?: AbortSignal): Promise<Piece[]> {
    return this.#found.get([layout.spots], signal, async () => [
      ...(await this.#wordsAmongIcons(layout, signal)),
      ...(await this.#redrawnLines(layout, signal)),
    ]);
  }

  async #wordsAmongIcons(layout: Layout, signal?: AbortSignal): Promise<Piece[]> {
    const spots = (await inSlices(iconsIn(layout), signal)).filter((spot) => mayBeWord(spot, layout));
    const jobs = spots.map((spot) => ({ spot, key: spot.key, read: () => this.engine.read(spot.crop) }));
    const read = await fetchAll(this.#readings, jobs, signal);
    return spots
      .map((spot) => pieceOf(layout.edges.frame, spot, read.get(spot)!))
      .filter(({ words }) => confidenceOf(words) >= CLEARLY_READ && words.some((word) => lettersOf(word) >= 2));
  }

  async #redrawnLines(layout: Layout, signal?: AbortSignal): Promise<Piece[]> {
    const { frame } = layout.edges;
    const earlier = this.#faint;
    const edges = await inSlices(findEdges(frame, earlier?.edges, FAINT_EDGE), signal);
    const low = await inSlices(findLowShapes(edges.rows, earlier?.low), signal);
    this.#faint = { edges, low };
    const redrawings = [
      ...(await inSlices(faintLines(frame, low.shapes), signal)),
      ...(await inSlices(turnedLines(layout), signal)),
    ];
    return this.#readAll(redrawings, signal);
  }

  async #readAll(redrawings: readonly Redrawing[], signal?: AbortSignal): Promise<Piece[]> {
    const found: Piece[] = [];
    for (const redrawing of redrawings) {
      signal?.throwIfAborted();
      const pieces = await this.#redrawn.get(keyOf(redrawing.crop), () => this.#read(redrawing.crop));
      found.push(...pieces.flatMap((piece) => onScreen(piece, redrawing)));
    }
    return found;
  }

  async #read({ width, height, pixels }: Crop): Promise<Piece[]> {
    const frame = { width, height, pixels: Buffer.from(pixels.buffer) };
    const read = async (spot: Spot): Promise<Piece> => {
      const first = await this.engine.read(spot.crop);
      const isWorthVote = confidenceOf(first) < SURE && first.some(({ confidence }) => confidence >= CLEARLY_READ / 2);
      return pieceOf(frame, spot, isWorthVote ? await this.engine.reread(spot.crop, first, []) : first);
    };
    return Promise.all((await inSlices(layOut(frame))).spots.map(read));
  }
}

/** It has a word that could be all that a badge or a small selection holds. */
function mayBeShort({ text }: Query): boolean {
  return typeof text === "string" ? /^\S{1,3}$|(?<!\S)\d{1,3}\+?(?!\S)/.test(text.trim()) : /\\d|\d/.test(text.source);
}

/** Nothing, unless it is clearly the line that was drawn again. Other text in the margin is left out. */
function onScreen(piece: Piece, { box, toScreen, isTurned }: Redrawing): Piece[] {
  const all = piece.words.map((word) => ({ ...word, box: toScreen(word.box) }));
  const words = all.filter((word) => overlaps(box, word.box) || lettersOf(word) === 0);
  // A column of digits or icons, seen from the side, can be read as a character or two.
  if (!words.some((word) => isClear(word, isTurned ? 3 : 1))) return [];
  return [{ ...piece, words, spot: { ...piece.spot, box: words.map((word) => word.box).reduce(union) }, isTurned }];
}

/** The line finder may have seen scraps of the same text, or other text that this was a part of. */
function withBetterReading(pieces: Piece[], found: Piece): Piece[] {
  const isUnder = ({ box }: Word): boolean => overlaps(box, found.spot.box);
  const rivals = pieces.filter(({ words }) => words.some(isUnder));
  const words = rivals.flatMap((rival) => rival.words);
  const losesText = words.some((word) => !isUnder(word) && isClear(word, 2));
  const isBetter = meritOf(found.words) > (found.isTurned ? 1 : FAINT_DISCOUNT) * meritOf(words);
  return isBetter && !losesText ? replaced(pieces, rivals, found) : pieces;
}

function inPlaceOfParts(pieces: Piece[], found: Piece): Piece[] {
  const parts = pieces.filter(({ spot }) => sharedArea(spot.box, found.spot.box) > 0);
  return replaced(pieces, parts, found);
}

function replaced(pieces: Piece[], old: readonly Piece[], found: Piece): Piece[] {
  if (old.some(({ spot }) => spot === found.spot)) return pieces;
  return [...pieces.filter((piece) => !old.includes(piece)), { ...found, settled: true }];
}

/** A count of letters, in which those that were read in doubt count for little. */
function meritOf(words: readonly Word[]): number {
  return words.reduce((sum, word) => sum + (word.confidence / 100) ** 4 * lettersOf(word), 0);
}

function isClear(word: Word, leastLetters: number): boolean {
  return word.confidence >= CLEARLY_READ && lettersOf(word) >= leastLetters;
}

function lettersOf({ text }: Word): number {
  return text.match(/[\p{L}\p{N}]/gu)?.length ?? 0;
}
