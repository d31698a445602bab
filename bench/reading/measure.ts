import { loadFrame } from "../../src/evidence/image.js";
import { createReader } from "../../src/evidence/ocr/reader.js";
import type { Answer, Query } from "../../src/evidence/types.js";
import { timed } from "../row.js";
import { loadPpOcr } from "./ppocr.js";
import { recipeLines } from "./recipe.js";
import { Score, findIn, findLooselyIn, isAt, type LabelledScreen } from "./score.js";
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

/** Few, since each needs a reader of its own. */
const CHANGED_SCREENS = 5;

/** The readers take turns at each screen, so that a busy spell on the machine slows them all. */
export async function measure(screens: readonly LabelledScreen[], warmUpPng: string): Promise<Measured> {
  const start = (): Result => ({ score: new Score(), firstMs: [] });
  const cuestep = start();
  const unwanted = start();
  const recipe = start();
  const ppocr = start();
  const reader = createReader();
  const ppOcrRead = (await loadPpOcr())?.read;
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
      await cuestep.score.add(screen, async (phrase) => {
        const query: Query = { text: phrase.text, want: true, accepts: ({ box }) => isAt(phrase, box) };
        return (await reader.read(frame, [query])).answers[0]!.box ?? undefined;
      });
      await unwanted.score.add(screen, async ({ text, box }) => {
        const [answer] = (await reader.read(frame, [{ text, want: false }])).answers as [Answer];
        return answer.seen || answer.isUnknown ? (box ?? { ...frame, x: 0, y: 0 }) : undefined;
      });
      for (const [result, linesOf] of [[recipe, recipeLines] as const, [ppocr, ppOcrRead] as const]) {
        const lines = linesOf && (await read(result, () => linesOf(png)));
        if (lines) await result.score.add(screen, findLooselyIn(lines), findIn(lines));
      }
      if (at % Math.ceil(screens.length / CHANGED_SCREENS) > 0) continue;
      changed.ours += await timeOneLineChanged(png, look);
      changed.recipes += recipe.firstMs[at]!;
    }
  } finally {
    await reader.close();
  }
  return { cuestep, unwanted, recipe, ppocr: ppOcrRead && ppocr, changedRatio: changed.ours / changed.recipes };
}
