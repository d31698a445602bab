import { setImmediate } from "node:timers/promises";
import { sharedArea, type Box } from "../../base/boxes.js";
import { abortable } from "../../base/clock.js";
import { inSlices, mapped } from "../../base/slices.js";
import type { Answer, Frame, Query, Reader, Reading, Word } from "../types.js";
import { search } from "./answers.js";
import { Cache } from "./cache.js";
import { MAX_SPOTS, layOut, type Layout, type Spot } from "./layout/layout.js";
import { straysOf } from "./layout/strays.js";
import { linesOf, pieceOf, type Piece } from "./lines.js";
import { charactersIn, isClearWord, mayBeWord, passedOver } from "./passed-over.js";
import { Engine, WORKERS } from "./recognition/engine.js";
import { findLanguages } from "./recognition/languages.js";
import { recheck, versionsOf } from "./second-look/recheck.js";
import { SecondLook } from "./second-look/second-look.js";

export interface ReaderOptions {
  /** Tesseract codes, such as "fra" or "eng+fra". English by default. */
  lang?: string;
  /** Folders to find language packages from, before the cwd and cuestep's own. */
  from?: string[];
}

/** Lines in hand at once: enough that no worker waits, and few enough that an abort leaves little behind. */
const LANES = 3 * WORKERS;
/** A cue that is a character or two, or a row of dashes or dots, or that starts or ends with a sign by itself. */
const NEEDS_SIGNS = /^(?:.{1,2}|[-.]+)$|^[^\p{L}\p{N}] | [^\p{L}\p{N}]$/u;

/** Returns at once. Its workers start in the background. */
export function createReader({ lang = "eng", from = [] }: ReaderOptions = {}): Reader {
  return new ScreenReader(new Engine(findLanguages(lang, from)));
}

export class ScreenReader implements Reader {
  // First readings and votes are kept apart, so that a look's result never depends on the looks before it.
  private readonly readings = new Cache<Word[]>(MAX_SPOTS);
  private readonly votes = new Cache<Word[]>(MAX_SPOTS / 3);
  private readonly secondLook = new SecondLook((ink) => this.engine.readInk(ink));
  private layout?: Layout;
  private closed = false;

  constructor(private readonly engine: Pick<Engine, "read" | "reread" | "readInk" | "close">) {}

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
    const layout = (this.layout = await inSlices(layOut(frame, this.layout), signal));
    const reading = await this.firstLook(layout, queries, signal, windows);
    const isOpen = (at: number): boolean => !queries[at]!.want && !reading.answers[at]!.seen;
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
    const { spots, edges } = layout;
    const { frame } = edges;
    const jobs = spots.map((spot) => this.toRead(spot));
    const first = await fetchAll(this.readings, jobs, signal);
    const toReread = (spot: Spot): Job => {
      const strays = straysOf(spot, edges);
      const read = (): Promise<Word[]> => this.engine.reread(spot.crop, first.get(spot)!, strays);
      return { spot, key: `${spot.key} ${strays.join()}`, read };
    };
    let pieces = await inSlices(
      mapped(spots, (spot) => pieceOf(frame, spot, first.get(spot)!)),
      signal,
    );
    const sought = new Set<Query>();
    // A vote can undo a match, and bring the next one into doubt. No piece is voted on twice, so this ends.
    for (;;) {
      const lines = await inSlices(linesOf(frame, pieces, windows), signal);
      const { answers, doubts } = await inSlices(search(lines, pieces, queries), signal);
      const unseen = queries.filter((query, at) => !answers[at]!.seen && !sought.has(query));
      for (const query of unseen) sought.add(query);
      const added = unseen.length > 0 ? await this.amongIcons(layout, unseen, signal) : [];
      const fresh = added.filter(({ spot }) => !pieces.some((piece) => piece.spot === spot));
      if (fresh.length > 0) {
        const isKept = ({ spot }: Piece): boolean => fresh.every((each) => sharedArea(each.spot.box, spot.box) === 0);
        pieces = [...pieces.filter(isKept), ...fresh.map((piece) => ({ ...piece, settled: true }))];
        continue;
      }
      if (doubts.length === 0) return { lines, text: lines.map((line) => line.text).join("\n"), answers };
      const voted = await fetchAll(this.votes, doubts.map(toReread), signal);
      pieces = pieces.map((piece) => {
        const words = voted.get(piece.spot);
        return words ? { ...pieceOf(frame, piece.spot, words), confidence: piece.confidence, settled: true } : piece;
      });
    }
  }

  /** Short words and lone characters that the line finder took for icons. */
  private async amongIcons(layout: Layout, queries: readonly Query[], signal?: AbortSignal): Promise<Piece[]> {
    const { frame } = layout.edges;
    const spots = await inSlices(passedOver(layout), signal);
    const jobs = spots.filter((spot) => mayBeWord(spot, layout)).map((spot) => this.toRead(spot));
    const read = await fetchAll(this.readings, jobs, signal);
    const words = jobs.map(({ spot }) => pieceOf(frame, spot, read.get(spot)!));
    const characters = await inSlices(charactersIn(frame, spots, queries), signal);
    return [...words.filter((piece) => isClearWord(piece.words)), ...characters];
  }

  private toRead(spot: Spot): Job {
    return { spot, key: spot.key, read: () => this.engine.read(spot.crop) };
  }
}

interface Job {
  spot: Spot;
  key: string;
  read: () => Promise<Word[]>;
}

/** Each spot's words, from the cache or read anew. The longest go first, so that the workers finish together. */
async function fetchAll(cache: Cache<Word[]>, jobs: readonly Job[], signal?: AbortSignal): Promise<Map<Spot, Word[]>> {
  const found = new Map<Spot, Word[]>();
  const waiting: Job[] = [];
  for (const job of jobs) {
    const words = cache.peek(job.key);
    if (words) found.set(job.spot, words);
    else waiting.push(job);
  }
  waiting.sort(({ spot: a }, { spot: b }) => a.box.width / a.box.height - b.box.width / b.box.height);
  // Cleaning a long line takes a few milliseconds, so the lanes start one in each turn of the event loop.
  let turn = Promise.resolve();
  const lane = async (): Promise<void> => {
    while (waiting.length > 0) {
      const { spot, key, read } = waiting.pop()!;
      await (turn = turn.then(() => setImmediate()));
      signal?.throwIfAborted();
      found.set(spot, await cache.get(key, read));
    }
  };
  await Promise.all(Array.from({ length: LANES }, lane));
  return found;
}
