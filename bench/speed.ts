import { FIVE_STEPS, floorMs, recipeJourney } from "./baselines.js";
import { cuestep, pass } from "./cli.js";
import { requirePackages } from "./corpus/needs.js";
import { median, ratio, type Row } from "./row.js";

const ROUNDS = 3;

/** Whole journeys against the recipe. The rounds alternate, so that a busy spell on the machine slows both. */
export async function speedRows(): Promise<Row[]> {
  await requirePackages(["imagemagick", "tesseract-ocr", "tesseract-ocr-eng"]);
  const rounds: Record<"recipe" | "recipeStep" | "whole" | "floor" | "resumedStep" | "resumedRun", number>[] = [];
  for (let round = 0; round < ROUNDS; round++) {
    const recipe = await recipeJourney();
    const { ms: whole } = await pass([FIVE_STEPS]);
    rounds.push({
      recipe: recipe.ms,
      recipeStep: recipe.stepMs.at(-1)!,
      whole,
      floor: await floorMs(),
      ...(await resume()),
    });
  }
  const of = (key: keyof (typeof rounds)[number]): number => median(rounds.map((round) => round[key]));
  const row = (measure: string, ms: number, recipeMs: number, share?: number): Row => ({
    measure,
    cuestep: ratio(ms, recipeMs),
    recipe: ratio(recipeMs, recipeMs),
    ...(share && { bar: `1/${share} or less`, met: ms <= recipeMs / share }),
  });
  return [
    row("A five-step journey, whole process, with settles of 2 s", of("whole"), of("recipe"), 4),
    row("Its floor: the app's own start and response time", of("floor"), of("recipe")),
    row("A step whose goal is already on screen, on a resume", of("resumedStep"), of("recipeStep"), 10),
    row("That resume's whole run: attach, OCR start, first read, step", of("resumedRun"), of("recipeStep")),
  ];
}

async function resume(): Promise<{ resumedStep: number; resumedRun: number }> {
  const display = (await pass([FIVE_STEPS, "--keep"])).runs[0]!.display!;
  try {
    const { events } = await pass([FIVE_STEPS, "--display", display, "--from-step", "5"]);
    const verify = events.find((each) => each.event === "verify")!;
    return { resumedStep: verify.ms!, resumedRun: events.find((each) => each.event === "end")!.ms };
  } finally {
    await cuestep(["stop", display]);
  }
}
