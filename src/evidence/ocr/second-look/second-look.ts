import { createHash } from "node:crypto";
import { sharedArea, type Box } from "../../../base/boxes.js";
import { inSlices, mapped, type Work } from "../../../base/slices.js";
import { pixelsOf } from "../../pixels.js";
import type { Frame, Line, Word } from "../../types.js";
import { Cache } from "../cache.js";
import type { Edges } from "../layout/edges.js";
import { findLoners } from "../layout/loners.js";
import { isText, placed } from "../lines.js";
import { cropOf, keyOf } from "../recognition/crop.js";
import { inkOf, type Ink } from "../recognition/ink.js";
import { inkingsIn, type Inking } from "./inkings.js";
import { isStruckOut } from "./strokes.js";
import { unreadAreas } from "./unread.js";

/** A word that was read with less confidence than this may be something else altogether. */
const READ = 85;
/** One that has this much is at least about as long as it was read to be. */
const FAIR = 70;
/** In its heights. A word whose letters seem wider than this has swallowed ink that was not read. */
const WIDEST_LETTER = 0.95;
/** Anything narrower, for its height, is an icon or a single character. */
const NARROWEST_WORD = 1.25;
/** Bounds the time for a screen of noise. */
const MOST_INKINGS = 1500;
const LANES = 4;

/** Some words that the first look did not read, or read in doubt. */
export interface Finding {
  words: Word[];
  isStruck: boolean;
}

type Keyed = Inking & { key: string };

/** Reads what the first look left unread. It finds lines, and parts ink from ground, in a way of its own. */
export class SecondLook {
  readonly #inkings = new Cache<Keyed[]>(400);
  readonly #readings = new Cache<Word[]>(MOST_INKINGS);

  constructor(private readonly readInk: (ink: Ink) => Promise<Word[]>) {}

  /** Gives nothing if there is too much to read. `withSigns`: single characters are read too. */
  async find(
    edges: Edges,
    lines: readonly Line[],
    withSigns: boolean,
    signal?: AbortSignal,
  ): Promise<Finding[] | undefined> {
    // A strike through two words is read, with all confidence, as a hyphen between them.
    const struck = lines.filter(({ words }) => words.some((word) => isStruckOut(edges.frame, word)));
    const clean = lines.filter((line) => !struck.includes(line)).flatMap(({ words }) => words);
    const all = await this.#inkingsOutside(edges, clean.filter(isRead), signal);
    const unread = all.filter(({ box }) => withSigns || box.width >= NARROWEST_WORD * box.height);
    const signs = withSigns ? await inSlices(signsOutside(edges, clean.filter(isRead)), signal) : [];
    if (unread.length + signs.length > MOST_INKINGS) return undefined;

    // A line is found at several levels, whole and in parts. The parts are read only where the whole was not.
    const isPart = ({ box }: Keyed): boolean =>
      unread.some((other) => other.box.width > box.width && isCovered(box, [other]));
    const wholes = await this.#read(
      edges.frame,
      unread.filter((each) => !isPart(each)),
      signal,
    );
    const read = wholes.flatMap(({ words }) => words.filter(isRead));
    const rest = unread.filter((each) => isPart(each) && !isCovered(each.box, read));
    const findings = [...wholes, ...(await this.#read(edges.frame, [...rest, ...signs], signal))];

    const known = [...clean, ...findings.flatMap(({ words }) => words)].filter(({ confidence }) => confidence >= FAIR);
    return [...struck.map(({ words }) => ({ words, isStruck: true })), ...findings]
      .map((finding) => ({
        ...finding,
        words: finding.words.filter((word) => finding.isStruck || !isScrapOf(known, word)),
      }))
      .filter(({ words }) => isText(words));
  }

  async #inkingsOutside(edges: Edges, read: readonly Word[], signal?: AbortSignal): Promise<Keyed[]> {
    const screen = { ...edges.frame, pixels: pixelsOf(edges.frame) };
    const inkings: Keyed[] = [];
    for (const area of await inSlices(
      unreadAreas(
        edges,
        read.map(({ box }) => box),
      ),
      signal,
    )) {
      signal?.throwIfAborted();
      const crop = cropOf(screen, area, 1);
      const key = keyOf(crop);
      const find = async (): Promise<Keyed[]> => (await inSlices(inkingsIn(crop))).map(keyed);
      for (const inking of this.#inkings.peek(key) ?? (await this.#inkings.get(key, find))) {
        const box = { ...inking.box, x: area.x + inking.box.x - 1, y: area.y + inking.box.y - 1 };
        if (!isCovered(box, read)) inkings.push({ ...inking, box });
      }
    }
    return inkings;
  }

  async #read(frame: Frame, inkings: readonly Keyed[], signal?: AbortSignal): Promise<Finding[]> {
    const findings: Finding[] = [];
    const waiting = inkings.entries();
    const lane = async (): Promise<void> => {
      for (const [at, { key, ink, box, isStruck }] of waiting) {
        signal?.throwIfAborted();
        const words = this.#readings.peek(key) ?? (await this.#readings.get(key, () => this.readInk(ink)));
        findings[at] = { words: placed(frame, { box, step: 1 }, words), isStruck };
      }
    };
    await Promise.all(Array.from({ length: LANES }, lane));
    return findings;
  }
}

/** A sign may have no upright stroke, and a large thin character too little ink, to be found as lines are. */
function* signsOutside(edges: Edges, read: readonly Word[]): Work<Keyed[]> {
  const screen = { ...edges.frame, pixels: pixelsOf(edges.frame) };
  const boxes = (yield* findLoners(edges)).filter((box) => !read.some((word) => sharedArea(word.box, box) > 0));
  return yield* mapped(boxes, (box) => keyed({ box, ink: inkOf(cropOf(screen, box, 1)), isStruck: false }));
}

function isRead({ text, box, confidence }: Word): boolean {
  return confidence >= READ && box.width <= WIDEST_LETTER * box.height * text.length;
}

function isCovered(box: Box, by: readonly { box: Box }[]): boolean {
  return by.reduce((sum, each) => sum + sharedArea(each.box, box), 0) >= 0.9 * box.width * box.height;
}

/** Some letters of a longer word, such as the "save" of "saved". */
function isScrapOf(words: readonly Word[], { box, text }: Word): boolean {
  // The box of a word's first letter may take in the icon before it.
  const share = text.length === 1 ? 0.15 : 0.7;
  return words.some(
    (whole) =>
      whole.text.length > text.length &&
      whole.box.width > box.width + 2 &&
      sharedArea(whole.box, box) >= share * box.width * box.height &&
      whole.box.width <= WIDEST_LETTER * whole.box.height * whole.text.length,
  );
}

function keyed(inking: Inking): Keyed {
  return { ...inking, key: `${inking.ink.width} ${createHash("sha1").update(inking.ink.values).digest("base64")}` };
}
