import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { realCorpus } from "../apps/index.js";
import { HELD_OUT_APPS } from "../apps/list.js";
import { corpus } from "../corpus/index.js";
import { requirePackages } from "../corpus/needs.js";
import { HELD_OUT, TUNING } from "../corpus/parts.js";
import { percent, type Row } from "../row.js";
import { measure, type Measured, type Result } from "./measure.js";
import type { LabelledScreen, Phrase } from "./score.js";

/** The most that a first read may take of the recipe's time, on the drawn corpus. */
const FIRST_READ_RATIO = 0.2;

/** On real apps that guided no change. */
export async function realAppRows(): Promise<Row[]> {
  const all = await measured("apps", await realCorpus(HELD_OUT_APPS));
  const { cuestep, unwanted, ppocr } = all;
  const { phrases, misplaced } = cuestep.score;
  const isShort = ({ text }: Phrase): boolean => text.length <= 2;
  const found = foundRow("Real apps", all);
  return [
    {
      ...found,
      bar: "99% or more, and ahead of PP-OCR",
      met: found.met && cuestep.score.foundShare() > (ppocr?.score.foundShare() ?? 1),
    },
    {
      measure: `Real apps: labels of one or two characters that are found, of ${phrases.filter(isShort).length}`,
      ...cellsOf(all, ({ score }) => percent(score.foundShare(isShort))),
      bar: "97% or more",
      met: cuestep.score.foundShare(isShort) >= 0.97,
    },
    nearMissRow("Real apps", all),
    {
      measure: "Real apps: phrases that would pass `absent()`",
      cuestep: String(unwanted.score.missed.length),
      bar: "1 in 2,000 or fewer",
      met: unwanted.score.missed.length <= phrases.length / 2000,
    },
    {
      measure: "Real apps: found phrases whose click point is outside their widget",
      cuestep: String(misplaced.length),
      bar: "0",
      met: misplaced.length === 0,
    },
    { measure: "Real apps: first read of a screen", ...cellsOf(all, (result) => timeOf(all, result)) },
  ];
}

/** On the held-out part of the drawn corpus. */
export async function readingRows(): Promise<Row[]> {
  const asPhrases = (texts: string[]): Phrase[] => texts.map((text) => ({ text }));
  const screens = (await corpus(HELD_OUT)).map(({ png, phrases, nearMisses }) => ({
    png,
    phrases: asPhrases(phrases),
    nearMisses: asPhrases(nearMisses),
  }));
  const all = await measured(HELD_OUT.name, screens);
  const { cuestep, unwanted, changedRatio } = all;
  return [
    foundRow("Drawn screens", all),
    nearMissRow("Drawn screens", all),
    {
      measure: "Drawn screens: phrases that would pass `absent()`",
      cuestep: String(unwanted.score.missed.length),
      bar: "0",
      met: unwanted.score.missed.length === 0,
    },
    {
      measure: "Drawn screens: near misses that would fail `absent()`, as likely",
      cuestep: String(unwanted.score.falselySeen.length),
    },
    {
      measure: "First read of a drawn 1440x1080 screen, worker warm",
      ...cellsOf(all, (result) => timeOf(all, result)),
      bar: `${FIRST_READ_RATIO.toFixed(2)} or less`,
      met: ratioOf(all, cuestep) <= FIRST_READ_RATIO,
    },
    { measure: "The second look at it, for `absent()`", cuestep: timeOf(all, unwanted) },
    {
      measure: "Read after one line changed",
      ...cellsOf(all, (result) => (result === cuestep ? changedRatio : ratioOf(all, result)).toFixed(2)),
      bar: "1/10 or less",
      met: changedRatio <= 0.1,
    },
  ];
}

/** cuestep's mistakes are listed in bench/out/. */
async function measured(name: string, screens: readonly LabelledScreen[]): Promise<Measured> {
  await requirePackages(["imagemagick", "tesseract-ocr", "tesseract-ocr-eng"]);
  const [warmUp] = await corpus(TUNING, 1);
  const all = await measure(screens, warmUp!.png);
  const { missed, falselySeen, misplaced } = all.cuestep.score;
  await writeFile(
    join(import.meta.dirname, `../out/${name}-mistakes.json`),
    JSON.stringify({ missed, falselySeen, misplaced, passAbsent: all.unwanted.score.missed }, null, 2),
  );
  return all;
}

function foundRow(screens: string, all: Measured): Row {
  const { score } = all.cuestep;
  return {
    measure: `${screens}: phrases that are found, of ${score.phrases.length}`,
    ...cellsOf(all, (result) => percent(result.score.foundShare())),
    bar: "99% or more",
    met: score.foundShare() >= 0.99,
  };
}

function nearMissRow(screens: string, all: Measured): Row {
  const { nearMisses, falselySeen } = all.cuestep.score;
  return {
    measure: `${screens}: near misses reported as seen, of ${nearMisses}`,
    ...cellsOf(all, ({ score }) => String(score.falselySeen.length)),
    bar: "0",
    met: falselySeen.length === 0,
  };
}

function cellsOf(all: Measured, cell: (result: Result) => string): Pick<Row, "cuestep" | "recipe" | "ppocr"> {
  return { cuestep: cell(all.cuestep), recipe: cell(all.recipe), ppocr: all.ppocr && cell(all.ppocr) };
}

function timeOf(all: Measured, result: Result): string {
  return `${ratioOf(all, result).toFixed(2)} (${Math.round(sum(result.firstMs) / result.firstMs.length)} ms)`;
}

function ratioOf({ recipe }: Measured, { firstMs }: Result): number {
  return sum(firstMs) / sum(recipe.firstMs);
}

function sum(values: readonly number[]): number {
  return values.reduce((a, b) => a + b, 0);
}
