import { loadFrame } from "../../src/evidence/image.js";
import { createReader } from "../../src/evidence/ocr/reader.js";
import type { Screen } from "../corpus/index.js";
import { timed } from "../row.js";
import { loadPpOcr } from "./ppocr.js";
import { recipeRead } from "./recipe.js";
import { linesOfText, Score, seesIn } from "./score.js";
import { timeOneLineChanged } from "./speed.js";

export interface Result {
  score: Score;
  /** For each screen. */
  firstMs: number[];
}

export interface Measured {
  cuestep: Result;
  /** The same cues in `absent()`, and the time of the second look that those need. */
  unwanted: Result;
  recipe: Result;
  ppocr?: Result;
  changedRatio: number;
}

/** One screen of each toolkit's six, since each needs a reader of its own. */
const CHANGED_EVERY = 6;

/** The readers take turns at each screen, so that a busy spell on the machine slows them all. */
export async function measure(screens: Screen[], warmUpPng: string): Promise<Measured> {
  const start = (): Result => ({ score: new Score(), firstMs: [] });
  const cuestep = start();
  const unwanted = start();
  const recipe = start();
  const ppocr = start();
  const reader = createReader();
  const ppOcrRead = await loadPpOcr();
  const changed = { ours: 0, recipes: 0 };
  const read = async <T>(result: Result, run: () => Promise<T>): Promise<T> => {
    let value!: T;
    result.firstMs.push(await timed(async () => (value = await run())));
    return value;
  };
  try {
    await reader.read(await loadFrame(warmUpPng), []);
    await ppOcrRead?.(warmUpPng);
    for (const [at, screen] of screens.entries()) {
      const { png } = screen;
      // Decoding the PNG is timed for all three, though a run takes its frames raw.
      const { frame, look } = await read(cuestep, async () => {
        const frame = await loadFrame(png);
        return { frame, look: await reader.read(frame, []) };
      });
      await read(unwanted, () => reader.read(frame, [{ text: "Zzyzx", want: false }]));
      await cuestep.score.add(
        screen,
        async (text) => (await reader.read(frame, [{ text, want: true }])).answers[0]!.seen,
      );
      await unwanted.score.add(
        screen,
        async (text) => (await reader.read(frame, [{ text, want: false }])).answers[0]!.seen,
      );
      await recipe.score.add(screen, seesIn(linesOfText(await read(recipe, () => recipeRead(png)))));
      if (ppOcrRead) await ppocr.score.add(screen, seesIn(await read(ppocr, () => ppOcrRead(png))));
      if (at % CHANGED_EVERY > 0) continue;
      changed.ours += await timeOneLineChanged(png, look);
      changed.recipes += recipe.firstMs[at]!;
    }
  } finally {
    await reader.close();
  }
  return { cuestep, unwanted, recipe, ppocr: ppOcrRead && ppocr, changedRatio: changed.ours / changed.recipes };
}
