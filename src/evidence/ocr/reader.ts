import type { Box } from "../../base/boxes.js";
import { abortable } from "../../base/clock.js";
import { inSlices, mapped } from "../../base/slices.js";
import type { Answer, Frame, Line, Query, Reader, Reading, Word } from "../types.js";
import { search } from "./answers.js";
import { Cache } from "./cache.js";
import { unexplained } from "./explained.js";
import { fetchAll, type Job } from "./jobs.js";
import { Latest } from "./latest.js";
import { MAX_SPOTS, layOut, type Layout, type Spot } from "./layout/layout.js";
import { straysOf } from "./layout/strays.js";
import { cutAtWindows } from "./layout/window-edges.js";
import { linesOf, pieceOf, type Piece } from "./lines.js";
import { PassedOver } from "./passed-over/passed-over.js";
import { Engine } from "./recognition/engine.js";
import { findLanguages } from "./recognition/languages.js";
import { recheck, versionsOf } from "./second-look/recheck.js";
import { SecondLook } from "./second-look/second-look.js";

export interface ReaderOptions {
  /** Tesseract codes, such as "fra" or "eng+fra". English by default. */
  lang?: string;
  /** Folders to find language packages from, before the cwd and cuestep's own. */
  from?: string[];
}

/** A cue that is a character or two, or a row of dashes or dots, or that starts or ends with a sign by itself. */
const NEEDS_SIGNS = /^(?:.{1,2}|[-.]+)$|^[^\p{L}\p{N}] | [^\p{L}\p{N}]$/u;

/** So few new lines leave a core free. A terminal that scrolls has up to four, and a video about twenty. */
const FEW_LINES = 6;

/** What is read before any query has a say in where to look again. */
interface FirstReading {
  words: Map<Spot, Word[]>;
  pieces: Piece[];
  lines: Line[];
}

/** Returns at once. Its workers start in the background. */
export function createReader({ lang = "eng", from = [] }: ReaderOptions = {}): Reader {
  return new ScreenReader(new Engine(findLanguages(lang, from)));
}

export class ScreenReader implements Reader {
  // First readings and votes are kept apart, so that a look's result never depends on the looks before it.
  private readonly readings = new Cache<Word[]>(MAX_SPOTS);
  private readonly votes = new Cache<Word[]>(MAX_SPOTS / 3);
  private readonly secondLook = new SecondLook((ink) => this.engine.readInk(ink));
  private readonly passedOver: PassedOver;
  private readonly layouts = new Latest<[Frame], Layout>();
  private readonly firstReadings = new Latest<[Layout, windows: string], FirstReading>();
  private layout?: Layout;
  private closed = false;

  constructor(private readonly engine: Pick<Engine, "read" | "reread" | "readInk" | "close">) {
    this.passedOver = new PassedOver(engine);
  }

  read(frame: Frame, queries: readonly Query[], signal?: AbortSignal, windows?: readonly Box[]): Promise<Reading> {
    if (this.closed) return Promise.reject(new Error("The screen reader was closed"));
    return abortable(this.examine(frame, queries, signal, windows), signal);
  }

  close(): Promise<void> {
    this.closed = true;
    return this.engine.close();
  }

  private async examine(
    frame: Frame,
    queries: readonly Query[],
    signal?: AbortSignal,
    windows?: readonly Box[],
  ): Promise<Reading> {
    const layout = await this.layouts.get([frame], signal, () => inSlices(layOut(frame, this.layout), signal));
    this.layout = layout;
    const reading = await this.firstLook(layout, queries, signal, windows);
    const isOpen = (at: number): boolean => !queries[at]!.want && !queries[at]!.isGlance && !reading.answers[at]!.seen;
    const open = queries.filter((_, at) => isOpen(at));
    if (open.length === 0) return reading;

    // Not having read a text is no proof that it is not there.
    const withSigns = open.some(({ text }) => typeof text === "string" && NEEDS_SIGNS.test(text.trim()));
    const findings = await this.secondLook.find(layout.edges, reading.lines, withSigns, signal);
    const versions = await inSlices(versionsOf(frame, reading.lines, findings ?? [], windows), signal);
    const answers: Answer[] = [];
    for (const [at, first] of reading.answers.entries()) {
      const likely = isOpen(at) ? await inSlices(recheck(versions, queries[at]!), signal) : first;
      answers.push(likely ?? (findings ? first : { ...first, isUnknown: true }));
    }
    return { ...reading, answers };
  }

  private async firstLook(
    layout: Layout,
    queries: readonly Query[],
    signal?: AbortSignal,
    windows?: readonly Box[],
  ): Promise<Reading> {
    const { edges } = layout;
    const { frame } = edges;
    const first = await this.firstReadings.get([layout, JSON.stringify(windows)], signal, () =>
      this.readAll(layout, signal, windows),
    );
    const toReread = (spot: Spot): Job => {
      const strays = straysOf(spot, edges);
      const read = (): Promise<Word[]> => this.engine.reread(spot.crop, first.words.get(spot)!, strays);
      return { spot, key: `${spot.key} ${strays.join()}`, read };
    };
    let { pieces } = first;
    const sought = new Set<Query>();
    // A vote can undo a match, and bring the next one into doubt. No piece is voted on twice, so this ends.
    for (;;) {
      const lines = pieces === first.pieces ? first.lines : await inSlices(linesOf(frame, pieces, windows), signal);
      const { answers, alike, unsure } = await inSlices(search(lines, pieces, queries), signal);
      const unseen = queries.filter((query, at) => !answers[at]!.seen && !query.isGlance && !sought.has(query));
      for (const query of unseen) sought.add(query);
      const more = unseen.length > 0 ? await this.passedOver.addedTo(pieces, layout, unseen, signal) : pieces;
      if (more !== pieces) {
        pieces = more;
        continue;
      }
      const doubts = [...alike, ...(await unexplained(unsure, queries))].map(({ spot }) => spot);
      if (doubts.length === 0) return { lines, text: lines.map((line) => line.text).join("\n"), answers };
      const voted = await fetchAll(this.votes, doubts.map(toReread), signal);
      pieces = pieces.map((piece) => {
        const words = voted.get(piece.spot);
        return words ? { ...pieceOf(frame, piece.spot, words), confidence: piece.confidence, settled: true } : piece;
      });
    }
  }

  private async readAll(layout: Layout, signal?: AbortSignal, windows?: readonly Box[]): Promise<FirstReading> {
    const { frame } = layout.edges;
    const spots = cutAtWindows(frame, layout.spots, windows);
    const jobs = spots.map((spot) => ({ spot, key: spot.key, read: () => this.engine.read(spot.crop) }));
    const fetching = fetchAll(this.readings, jobs, signal);
    // This thread would be idle while they are recognised.
    const unread = jobs.filter(({ key }) => !this.readings.peek(key)).length;
    if (unread > 0 && unread <= FEW_LINES) this.passedOver.readAhead(layout, signal);
    const words = await fetching;
    const pieces = await inSlices(
      mapped(spots, (spot) => pieceOf(frame, spot, words.get(spot)!)),
      signal,
    );
    return { words, pieces, lines: await inSlices(linesOf(frame, pieces, windows), signal) };
  }
}
