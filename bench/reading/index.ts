import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { corpus } from "../corpus/index.js";
import { requirePackages } from "../corpus/needs.js";
import { HELD_OUT, type Part, TUNING } from "../corpus/parts.js";
import { measure, type Result } from "./measure.js";

export interface ReadingRow {
  measure: string;
  cuestep: string;
  recipe: string;
  ppocr?: string;
  bar: string;
  met: boolean;
}

/** The reading rows of the benchmark. cuestep's mistakes are listed in bench/out/. */
export async function readingRows(part: Part = HELD_OUT): Promise<ReadingRow[]> {
  await requirePackages(["imagemagick", "tesseract-ocr", "tesseract-ocr-eng"]);
  const warmUp = await corpus(part === TUNING ? HELD_OUT : TUNING, 1);
  const { cuestep, recipe, ppocr, changedRatio } = await measure(await corpus(part), warmUp[0]!.png);
  const { missed, falselySeen, phrases, nearMisses, foundShare } = cuestep.score;
  await writeFile(
    join(import.meta.dirname, `../out/${part.name}-mistakes.json`),
    JSON.stringify({ missed, falselySeen }, null, 2),
  );

  const ratio = ({ firstMs }: Result): number => sum(firstMs) / sum(recipe.firstMs);
  const cells = (cell: (result: Result) => string): Pick<ReadingRow, "cuestep" | "recipe" | "ppocr"> => ({
    cuestep: cell(cuestep),
    recipe: cell(recipe),
    ppocr: ppocr && cell(ppocr),
  });
  const time = (result: Result): string =>
    `${ratio(result).toFixed(2)} (${Math.round(sum(result.firstMs) / result.firstMs.length)} ms)`;
  return [
    {
      measure: `Phrases on screen that are found, of ${phrases}`,
      ...cells(({ score }) => `${(Math.floor(1000 * score.foundShare) / 10).toFixed(1)}%`),
      bar: "99% or more",
      met: foundShare >= 0.99,
    },
    {
      measure: `Near misses reported as seen, of ${nearMisses}`,
      ...cells(({ score }) => String(score.falselySeen.length)),
      bar: "0",
      met: falselySeen.length === 0,
    },
    {
      measure: "First read of a 1440x1080 screen, worker warm",
      ...cells(time),
      bar: "1/2 or less",
      met: ratio(cuestep) <= 0.5,
    },
    {
      measure: "Read after one line changed",
      ...cells((result) => (result === cuestep ? changedRatio : ratio(result)).toFixed(2)),
      bar: "1/10 or less",
      met: changedRatio <= 0.1,
    },
  ];
}

function sum(values: readonly number[]): number {
  return values.reduce((a, b) => a + b, 0);
}
