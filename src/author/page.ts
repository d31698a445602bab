import { union, type Box } from "../base/boxes.js";
import type { Cue } from "../dsl/cues.js";
import { isWanted, tagCue, type TaggedCue } from "../evidence/cues/kinds.js";
import type { AppWindow } from "../evidence/observation.js";
import { occurrenceOf } from "../evidence/ocr/answers.js";
import { areJoined } from "../evidence/text/structure.js";
import { findCue } from "../evidence/text/match.js";
import type { Line, Occurrence, Word } from "../evidence/types.js";
import type { CueEvidence } from "../evidence/verdict.js";
import type { View } from "../evidence/view.js";

/** An icon is read as a letter or two, with less confidence than this. Longer words that were right scored from 19 up. */
const SURE = 75;
const LONGEST_ICON = 3;
const DATES =
  /^(today|yesterday|tomorrow|ago|[ap]m|(mon|tues?|wed(nes)?|thu(rs)?|fri|sat(ur)?|sun)(day)?|jan(uary)?|feb(ruary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?|sept?(ember)?|oct(ober)?|nov(ember)?|dec(ember)?)\W*$/i;
const WORDLIKE = /^["“(]?\p{L}[\p{L}\p{M}'’+&-]*[)"”]?[.,:;!?…]*$/u;
const TROUBLE =
  /^\W*((fatal )?error|fatal|(unhandled )?exception)\s*[:!]|\berror (has )?occurred|something went wrong|^traceback|^failed to\b/i;

/** A screen's text without its pixels, which are too large to keep for long. No line of it shows a secret. */
export interface Page {
  lines: readonly Line[];
  windows: readonly AppWindow[];
}

/** Words with only spaces between them: a label, a cell, a menu item or a message. A colon ends one. */
export interface Text {
  text: string;
  box: Box;
  words: Word[];
}

export function pageOf({ reading, observation, concealed }: View): Page {
  return { lines: reading.lines.filter(({ text }, at) => concealed.lines[at] === text), windows: observation.windows };
}

export function textsOf({ lines }: Pick<Page, "lines">): Text[] {
  const hasLetter = ({ text }: Word): boolean => /[\p{L}\p{N}]/u.test(text);
  return lines.flatMap(({ words }) =>
    runsOf(words, (word, before) => areJoined(before, word) && !before.text.endsWith(":")).flatMap((run) => {
      const inner = run.slice(run.findIndex(hasLetter), run.findLastIndex(hasLetter) + 1);
      return inner.length > 0 ? [textOf(inner)] : [];
    }),
  );
}

/** Few apps draw a final colon or dots in a way that is read alike each time. */
export function textOf(words: Word[]): Text {
  const text = words.map((word) => word.text).join(" ");
  return { text: text.replace(/[.,:;…]+$/, ""), box: words.map(({ box }) => box).reduce(union), words };
}

export function isSure({ text, confidence }: Word): boolean {
  return confidence >= SURE || text.length > LONGEST_ICON;
}

/** The longest part of a text that will read the same in another run: no number, date, path or doubtful word. */
export function lasting({ words }: Text, most: number): Text | undefined {
  const lasts = (word: Word): boolean => isSure(word) && WORDLIKE.test(word.text) && !DATES.test(word.text);
  const runs = runsOf(words, (word, before) => lasts(word) && lasts(before)).filter(([first]) => lasts(first!));
  const [longest] = runs.map((run) => textOf(run.slice(0, most))).sort((a, b) => b.text.length - a.text.length);
  return longest && /\p{L}{2}/u.test(longest.text) ? longest : undefined;
}

/** Whether the cue holds on the page. One that needs pixels is taken to. */
export function holdsOn(page: Page, written: Cue): boolean {
  const cue = tagCue(written);
  return cue.kind !== "text" || cue.region !== undefined || evidenceOn(page, 0).meets(cue);
}

/** A page as evidence for a verdict. It has no pixels, so it shows no region and no snapshot. */
export function evidenceOn({ lines }: Page, at: number): CueEvidence {
  const placesOf = (cue: TaggedCue): Occurrence[] =>
    cue.kind !== "text" || cue.region ? [] : [...findCue(lines, cue.text)].map(occurrenceOf);
  const sees = (cue: TaggedCue): boolean => placesOf(cue).length > 0;
  return { at, still: false, placesOf, sees, meets: (cue) => sees(cue) === isWanted(cue) };
}

/** The line reads like the app's report of a failure. */
export function isTrouble({ text }: Pick<Line, "text">): boolean {
  return TROUBLE.test(text);
}

function runsOf(words: readonly Word[], goesOn: (word: Word, before: Word) => boolean): Word[][] {
  const runs: Word[][] = [];
  for (const [at, word] of words.entries()) {
    if (at > 0 && goesOn(word, words[at - 1]!)) runs.at(-1)!.push(word);
    else runs.push([word]);
  }
  return runs;
}
