import { right } from "../../../base/boxes.js";
import type { Word } from "../../types.js";
import { checked } from "../characters/check.js";
import { sparingCarets } from "./carets.js";
import { withoutClutter } from "./clutter.js";
import type { Crop } from "./crop.js";
import { powerIn, withExponent } from "./exponents.js";
import { INKED, inkOf, type Ink } from "./ink.js";
import type { Language } from "./languages.js";
import { mend } from "./mend.js";
import type { Print } from "./print.js";
import { SCALINGS, draw, type Scaling } from "./scaling.js";
import { SURE, signsOf } from "./signs.js";
import { checkStems } from "./stems.js";
import { Team, WORKERS } from "./team.js";
import { vote } from "./vote.js";
import { confidenceOf, wordsOf } from "./words.js";

/** Of a crop, with its margin. No letter is lower. */
const LEAST_HEIGHT = 7;
/** A second look is after any doubt, so it leans this much towards text, and away from an icon. */
const TEXT_ODDS = 10;

/** Turns the pixels of one line into words, with boxes in the crop's own pixels. */
export class Engine {
  /**
   * The workers of each language. Given two languages, Tesseract keeps to whichever won the line before,
   * so a reading would depend on the order of the work.
   */
  private readonly teams: Team[];

  constructor(private readonly languages: readonly Language[]) {
    this.teams = languages.map((language) => new Team(language, Math.ceil(WORKERS / languages.length)));
  }

  read(crop: Crop): Promise<Word[]> {
    return this.readOnce(inkOf(crop), SCALINGS[0]!);
  }

  /** For a second look, which has found the ink by itself. */
  readInk(ink: Ink): Promise<Word[]> {
    return this.readOnce({ ...ink, values: ink.values.slice() }, SCALINGS[1]!, TEXT_ODDS);
  }

  /** Takes a vote on the line. If that leaves doubt, another is taken with its strays erased, and the surer one wins. */
  async reread(crop: Crop, first: Word[], strays: readonly number[]): Promise<Word[]> {
    if (crop.height < LEAST_HEIGHT) return [];
    const words = await this.voteOn(inkOf(crop), first);
    if (confidenceOf(words) >= SURE) return words;
    const ink = inkOf(crop);
    // What is left of a half-erased underline would spoil a word that was read well.
    const sure = words.filter(({ confidence }) => confidence >= SURE).map(({ box }) => box);
    const isInSureWord = (x: number): boolean => sure.some((box) => x >= box.x - 1 && x <= right(box));
    const erased = sparingCarets(ink, strays).filter((at) => !isInSureWord(at % ink.width));
    if (erased.every((at) => ink.values[at]! < INKED / 2)) return words;
    for (const at of erased) ink.values[at] = 0;
    const cleaned = await this.voteOn(ink);
    return meanConfidenceOf(cleaned) > meanConfidenceOf(words) ? cleaned : words;
  }

  async close(): Promise<void> {
    await Promise.all(this.teams.map((team) => team.close()));
  }

  private async readOnce(ink: Ink, scaling: Scaling, textOdds?: number): Promise<Word[]> {
    const print = withoutClutter(ink);
    if (!print) return [];
    return checked(ink.height < LEAST_HEIGHT ? undefined : await this.readView(print, scaling), print, textOdds);
  }

  /** Reads the line in three scalings, and in the rest if those disagree. */
  private async voteOn(ink: Ink, first?: Word[]): Promise<Word[]> {
    const print = withoutClutter(ink);
    if (!print) return [];
    const readAll = (scalings: Scaling[]): Promise<Word[][]> =>
      Promise.all(scalings.map((scaling) => this.readView(print, scaling)));
    const readings = [first ?? (await this.readView(print, SCALINGS[0]!)), ...(await readAll(SCALINGS.slice(1, 3)))];
    const { words, unanimous } = vote(readings);
    return checked(unanimous ? words : vote([...readings, ...(await readAll(SCALINGS.slice(3)))]).words, print);
  }

  private async readView(print: Print, scaling: Scaling): Promise<Word[]> {
    const power = powerIn(print);
    const exponent = power ? await this.readLevel(power.exponent, scaling) : [];
    const raised = exponent.length > 0 && withExponent(await this.readLevel(power!.base, scaling), exponent);
    return raised || this.readLevel(print, scaling);
  }

  private async readLevel(print: Print, scaling: Scaling): Promise<Word[]> {
    const { file, columnOf } = await draw(print, scaling);
    const readings = this.teams.map(async (team, at) => {
      const signs = signsOf(await team.recognize(file), columnOf);
      mend(signs, print, this.languages[at]!);
      return checkStems(wordsOf(signs, print), print);
    });
    return readings.length === 1 ? readings[0]! : vote(await Promise.all(readings)).words;
  }
}

/** Of a letter, so that a speck which is read as a word counts for little. */
function meanConfidenceOf(words: readonly Word[]): number {
  const letters = words.flatMap(({ text, confidence }) => Array.from(text, () => confidence));
  return letters.reduce((sum, each) => sum + each / letters.length, 0);
}
