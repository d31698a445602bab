import type { Word } from "../types.js";
import { mendAccents } from "./accents.js";
import { withoutClutter } from "./clutter.js";
import type { Crop } from "./crop.js";
import { inkOf } from "./ink.js";
import type { Language } from "./languages.js";
import { mendLetters } from "./letters.js";
import { mendPunctuation } from "./punctuation.js";
import { signsOf, trimOverlaps } from "./signs.js";
import { draw, type View, VIEWS } from "./view.js";
import { vote } from "./vote.js";
import { wordsOf } from "./words.js";
import { OcrWorker } from "./worker.js";

/** Each holds about 70 MB. */
export const WORKERS = 2;
const RIGHT_TO_LEFT = /[\p{sc=Arabic}\p{sc=Hebrew}\p{sc=Syriac}\p{sc=Thaana}]/u;

/** Turns the pixels of one line into words, with boxes in the crop's own pixels. */
export class Engine {
  private readonly workers: OcrWorker[];
  private readonly onlyEnglish: boolean;

  constructor(languages: readonly Language[]) {
    this.workers = Array.from({ length: WORKERS }, () => new OcrWorker(languages));
    this.onlyEnglish = languages.every(({ code }) => code === "eng");
  }

  async read(crop: Crop): Promise<Word[]> {
    const [words] = await this.readViews(crop, VIEWS.slice(0, 1));
    return words ?? [];
  }

  /** Reads the line at two more sizes, and at the rest if those disagree, and takes a vote. */
  async reread(crop: Crop, first: Word[]): Promise<Word[]> {
    const readings = [first, ...(await this.readViews(crop, VIEWS.slice(1, 3)))];
    const { words, unanimous } = vote(readings);
    return unanimous ? words : vote([...readings, ...(await this.readViews(crop, VIEWS.slice(3)))]).words;
  }

  async close(): Promise<void> {
    await Promise.all(this.workers.map((worker) => worker.close()));
  }

  private async readViews(crop: Crop, views: readonly View[]): Promise<Word[][]> {
    const print = withoutClutter(inkOf(crop));
    if (!print) return [];
    return Promise.all(
      views.map(async (view) => {
        const { file, columnOf } = await draw(print, view);
        const worker = this.workers.reduce((a, b) => (b.load < a.load ? b : a));
        const signs = signsOf(await worker.recognize(file), columnOf);
        if (signs.length > 0 && !signs.some(({ text }) => RIGHT_TO_LEFT.test(text))) {
          trimOverlaps(signs);
          mendLetters(signs, print);
          mendPunctuation(signs, print);
          if (this.onlyEnglish) mendAccents(signs, print);
        }
        return wordsOf(signs, print);
      }),
    );
  }
}
