import { contains, middle, sharedArea, type Box } from "../../src/base/boxes.js";
import { findCue } from "../../src/evidence/text/match.js";
import type { Line } from "../../src/evidence/types.js";

/** A text, and the widget that it is sought in where that is known. */
export interface Phrase {
  text: string;
  box?: Box;
}

export interface LabelledScreen {
  png: string;
  phrases: readonly Phrase[];
  nearMisses: readonly Phrase[];
}

/** Where a reader finds a text on a screen. */
export type Find = (phrase: Phrase) => Box | undefined | Promise<Box | undefined>;

export type Mistake = Phrase & { png: string };

/** How one reader did, screen by screen. */
export class Score {
  readonly phrases: Phrase[] = [];
  readonly missed: Mistake[] = [];
  readonly falselySeen: Mistake[] = [];
  /** Found, but a click on it would miss its widget. */
  readonly misplaced: Mistake[] = [];
  nearMisses = 0;

  /** Each cue is asked about alone, so that a reread for one cannot help another. */
  async add({ png, phrases, nearMisses }: LabelledScreen, find: Find, findNearMiss = find): Promise<void> {
    for (const phrase of phrases) {
      const place = await find(phrase);
      if (!place) this.missed.push({ png, ...phrase });
      else if (phrase.box && !contains(phrase.box, middle(place))) this.misplaced.push({ png, ...phrase });
    }
    for (const miss of nearMisses) if (await findNearMiss(miss)) this.falselySeen.push({ png, ...miss });
    this.phrases.push(...phrases);
    this.nearMisses += nearMisses.length;
  }

  foundShare(counts: (phrase: Phrase) => boolean = () => true): number {
    return 1 - this.missed.filter(counts).length / this.phrases.filter(counts).length;
  }
}

export function isAt({ box }: Phrase, place: Box): boolean {
  return !box || sharedArea(box, place) > 0;
}

/** The other readers' text is matched by cuestep's own rules. */
export function findIn(lines: readonly Line[]): Find {
  return (phrase) => [...findCue(lines, phrase.text)].find(({ box }) => isAt(phrase, box))?.box;
}

/** The same, and a phrase also counts if only its spaces were lost, as PP-OCR often loses them. */
export function findLooselyIn(lines: readonly Line[]): Find {
  const closeUp = (text: string): string => text.replaceAll(" ", "").toLowerCase();
  const holds = (line: Line, phrase: Phrase): boolean =>
    phrase.text.includes(" ") && isAt(phrase, line.box) && closeUp(line.text).includes(closeUp(phrase.text));
  return (phrase) => findIn(lines)(phrase) ?? lines.find((line) => holds(line, phrase))?.box;
}
