import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { corpus } from "../corpus/index.js";
import { requirePackages } from "../corpus/needs.js";
import { HELD_OUT, type Part, TUNING } from "../corpus/parts.js";
import type { Row } from "../row.js";
import { measure, type Result } from "./measure.js";

/** The reading rows of the benchmark. cuestep's mistakes are listed in bench/out/. */
export async function readingRows(part: Part = HELD_OUT): Promise<Row[]> {
  await requirePackages(["imagemagick", "tesseract-ocr", "tesseract-ocr-eng"]);
  const warmUp = await corpus(part === TUNING ? HELD_OUT : TUNING, 1);
  const { cuestep, unwanted, recipe, ppocr, changedRatio } = await measure(await corpus(part), warmUp[0]!.png);
  const { missed, falselySeen, phrases, nearMisses, foundShare } = cuestep.score;
  await writeFile(
    join(import.meta.dirname, `../out/${part.name}-mistakes.json`),
    JSON.stringify({ missed, falselySeen, unwanted: unwanted.score }, null, 2),
  );

  const ratio = ({ firstMs }: Result): number => sum(firstMs) / sum(recipe.firstMs);
  const cells = (cell: (result: Result) => string): Pick<Row, "cuestep" | "recipe" | "ppocr"> => ({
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
      measure: "Phrases on screen that would pass `absent()`",
      cuestep: String(unwanted.score.missed.length),
      bar: "0",
      met: unwanted.score.missed.length === 0,
    },
    {
      measure: "Near misses that would fail `absent()`, as likely",
      cuestep: String(unwanted.score.falselySeen.length),
    },
    { measure: "The second look at a new screen, for `absent()`", cuestep: time(unwanted) },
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
