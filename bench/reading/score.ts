import { findCue } from "../../src/evidence/text/match.js";
import type { Line } from "../../src/evidence/types.js";
import type { Screen } from "../corpus/index.js";

/** How one reader did, screen by screen. */
export class Score {
  readonly missed: string[] = [];
  readonly falselySeen: string[] = [];
  phrases = 0;
  nearMisses = 0;

  /** Each cue is asked about alone, so that a reread for one cannot help another. */
  async add(screen: Screen, sees: (cue: string) => boolean | Promise<boolean>): Promise<void> {
    for (const cue of screen.phrases) if (!(await sees(cue))) this.missed.push(`${screen.png}: ${cue}`);
    for (const cue of screen.nearMisses) if (await sees(cue)) this.falselySeen.push(`${screen.png}: ${cue}`);
    this.phrases += screen.phrases.length;
    this.nearMisses += screen.nearMisses.length;
  }

  get foundShare(): number {
    return 1 - this.missed.length / this.phrases;
  }
}

/** The other readers' text is matched by cuestep's own rules. */
export function seesIn(lines: readonly Line[]): (cue: string) => boolean {
  return (cue) => !findCue(lines, cue).next().done;
}

/** Plain text has no boxes, so each line is taken to wrap onto the next. */
export function linesOfText(text: string): Line[] {
  return text
    .split("\n")
    .filter((line) => line.trim() !== "")
    .map((line, row) => {
      const box = { x: 0, y: 12 * row, width: 100, height: 10 };
      return { text: line, box, words: line.split(/\s+/).map((word) => ({ text: word, box, confidence: 100 })) };
    });
}
