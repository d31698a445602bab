import { contains, middle, onOneRow, right } from "../base/boxes.js";
import { absent, type Cue } from "../dsl/cues.js";
import { isInTitleBar } from "../evidence/observation.js";
import { findCue } from "../evidence/text/match.js";
import type { Word } from "../evidence/types.js";
import { holdsOn, isTrouble, lasting, textsOf, type Page, type Text } from "./page.js";

const MOST_WORDS = 6;
/** Each further cue is one more thing that a harmless change of the app can break. */
const MOST_CUES = 2;
const MOST_ECHOES = 4;

export interface Change {
  before: Page;
  after: Page;
  /** The pages before that one. */
  earlier?: readonly Page[];
  /** What the journey has typed so far, without its secrets. */
  typed: readonly string[];
  /** Texts that a model took for the proof. */
  hints?: readonly string[];
}

/** Cues that hold after a change and did not before: text that appeared, or else text that went. None if neither. */
export function cuesFor({ before, after, earlier = [], typed, hints = [] }: Change): Cue[] {
  const calm = { ...after, lines: after.lines.filter((line) => !isTrouble(line)) };
  const isNew = (text: string): boolean => holdsOn(calm, text) && !holdsOn(before, text);
  // What was typed into a form and now shows elsewhere, as in a list, is the best sign that the app took it.
  const echoes = typed.filter((text) => hasMoved(text, [...earlier, before], calm)).slice(-MOST_ECHOES);
  const isEcho = (text: string): boolean => typed.some((each) => each.includes(text) || text === each);
  const hinted = hints.filter((text) => isNew(text) && (!/\d/.test(text) || isEcho(text)));
  // A message that has never shown says more than a page that the app has come back to.
  const isOld = (text: string): number => Number(earlier.some((page) => holdsOn(page, text)));
  const fresh = landmarks(calm, before).filter((text) => isNew(text) && !isEcho(text));
  const appeared = hinted.length > 0 ? hinted : fresh.sort((a, b) => isOld(a) - isOld(b));
  const cues = [...new Set([...appeared.slice(0, MOST_CUES), ...echoes])];
  if (cues.some(isNew)) return cues;
  const gone = landmarks(before, after).find((text) => !holdsOn(after, text));
  return gone === undefined || after.windows.length === 0 ? [] : [...cues, absent(gone)];
}

/** The page's texts that would make good cues, the best first. None is a piece of a text on the `other`. */
export function landmarks(page: Page, other?: Page): string[] {
  const texts = textsOf(page).flatMap((whole) => {
    const text = lasting(whole, MOST_WORDS);
    if (other && whole.words.some((word) => isPieceOf(other, word))) return [];
    return text && text.text.length > 2 ? [{ ...text, rank: rankOf(page, text, whole) }] : [];
  });
  return [...new Set(texts.sort((a, b) => a.rank - b.rank).map(({ text }) => text))];
}

/** A heading or a message of a few words says most. A title says least, since some window managers draw none. */
function rankOf(page: Page, { words, box }: Text, whole: Text): number {
  const isInside = page.windows.some((window) => contains(window, middle(box)));
  const place = isInTitleBar(page, box) ? 8 : isInside ? 0 : 4;
  return place + (words.length === 1 ? 2 : 0) + (words.length < whole.words.length ? 1 : 0);
}

/** A menu or dialog cuts words off that were there before it, and what is left of one reads as new text. */
function isPieceOf({ lines }: Page, { text, box }: Word): boolean {
  return lines.some(({ words }) =>
    words.some((whole) => {
      if (!onOneRow(whole.box, box) || whole.box.width <= box.width + 2) return false;
      const sharesStart = Math.abs(whole.box.x - box.x) <= 2 && whole.text.startsWith(text.slice(0, 2));
      return sharesStart || (Math.abs(right(whole.box) - right(box)) <= 2 && whole.text.endsWith(text.slice(-2)));
    }),
  );
}

function hasMoved(text: string, before: readonly Page[], after: Page): boolean {
  const old = before.flatMap(({ lines }) => [...findCue(lines, text)]);
  return [...findCue(after.lines, text)].some(
    ({ box }) => !old.some((each) => Math.hypot(each.box.x - box.x, each.box.y - box.y) < 4),
  );
}
