import { packaged } from "../src/base/paths.js";
import { FIVE_STEPS, floorMs, recipeJourney } from "./baselines.js";
import { cuestep, pass } from "./cli.js";
import { requirePackages } from "./corpus/needs.js";
import { median, ratio, type Row } from "./row.js";

const ROUNDS = 3;
const FROM_SOURCE = [packaged("node_modules/tsx/dist/cli.mjs"), packaged("agent.ts")];

/** Whole journeys against the recipe. The rounds alternate, so that a busy spell on the machine slows both. */
export async function speedRows(): Promise<Row[]> {
  await requirePackages(["imagemagick", "tesseract-ocr", "tesseract-ocr-eng"]);
  const rounds: Record<
    "recipe" | "recipeStep" | "whole" | "fromSource" | "floor" | "resumedStep" | "resumedRun",
    number
  >[] = [];
  for (let round = 0; round < ROUNDS; round++) {
    const recipe = await recipeJourney();
    const { ms: whole } = await pass([FIVE_STEPS]);
    rounds.push({
      recipe: recipe.ms,
      recipeStep: recipe.stepMs.at(-1)!,
      whole,
      fromSource: (await pass([FIVE_STEPS], {}, FROM_SOURCE)).ms,
      floor: await floorMs(),
      ...(await resume()),
    });
  }
  const of = (key: keyof (typeof rounds)[number]): number => median(rounds.map((round) => round[key]));
  const row = (measure: string, ms: number, recipeMs: number, most?: number): Row => ({
    measure,
    cuestep: ratio(ms, recipeMs),
    recipe: ratio(recipeMs, recipeMs),
    ...(most && { bar: `${most.toFixed(2)} or less`, met: ms <= most * recipeMs }),
  });
  return [
    row("A five-step journey, whole process, with settles of 2 s", of("whole"), of("recipe"), 0.1),
    row("The same through `tsx agent.ts`", of("fromSource"), of("recipe"), 0.13),
    row("Its floor: the app's own start and response time", of("floor"), of("recipe")),
    row("A step whose goal is already on screen, on a resume", of("resumedStep"), of("recipeStep"), 0.1),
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
