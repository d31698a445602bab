import { mkdirSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { execa } from "execa";
import { poll } from "../src/clock.js";
import { X11Desktop } from "../src/desktop/x11/x11-desktop.js";
import type { JourneyStep } from "../src/dsl/journey.js";
import { validate } from "../src/dsl/validate.js";
import { packaged } from "../src/paths.js";
import { isBlank } from "../src/screen/pixels.js";
import * as fiveSteps from "./journeys/five-steps.js";
import { recipeRead } from "./reading/recipe.js";
import { timed } from "./row.js";

export const FIVE_STEPS = packaged("bench/journeys/five-steps.ts");
const { app, steps } = validate(FIVE_STEPS, { ...fiveSteps });
const LIMIT_MS = 10_000;

/** The recipe on cuestep's own desktop and keyboard, with no time counted for starting Node. */
export async function recipeJourney(): Promise<{ ms: number; stepMs: number[] }> {
  const stepMs: number[] = [];
  const ms = await timed(() =>
    onDesktop(async (desktop, display) => {
      await launch(desktop);
      for (const step of steps) {
        stepMs.push(
          await timed(async () => {
            await screenshotAndRead(display);
            await act(desktop, step);
            await sleep(step.settleMs);
            await screenshotAndRead(display);
          }),
        );
      }
    }),
  );
  return { ms, stepMs };
}

/** The app's own time: until its window is drawn, and from each action until it has taken it and drawn again. */
export async function floorMs(): Promise<number> {
  let total = 0;
  await onDesktop(async (desktop) => {
    total += await timed(() => launch(desktop));
    for (const step of steps) {
      await sleep(300);
      const { frame } = await desktop.capture();
      total += await timed(async () => {
        await act(desktop, step);
        await desktop.isHung();
        await poll(LIMIT_MS, desktop.signal, async () => (await desktop.capture()).frame !== frame);
      });
    }
  });
  return total;
}

async function onDesktop(work: (desktop: X11Desktop, display: string) => Promise<void>): Promise<void> {
  const desktop = new X11Desktop({ app, size: { width: 1440, height: 1080 }, keep: false, onAppOutput() {} });
  try {
    await desktop.open(desktop.signal);
    await work(desktop, desktop.display);
  } finally {
    await desktop.close();
  }
}

async function launch(desktop: X11Desktop): Promise<void> {
  await desktop.launch({}, desktop.signal);
  await poll(LIMIT_MS, desktop.signal, async () => {
    const { frame, windows } = await desktop.capture();
    return windows.some((box) => !isBlank(frame, box));
  });
}

async function act(desktop: X11Desktop, step: JourneyStep): Promise<void> {
  await desktop.focusApp(desktop.signal);
  for (const action of step.cands[0]!.actions) {
    if (action.type === "press") await desktop.press(action.keys[0]!, desktop.signal);
    if (action.type === "typeText") await desktop.type(action.text, desktop.signal);
  }
}

async function screenshotAndRead(display: string): Promise<void> {
  const file = packaged("bench/out/recipe.png");
  mkdirSync(packaged("bench/out"), { recursive: true });
  await execa("import", ["-silent", "-window", "root", file], { env: { DISPLAY: display } });
  await recipeRead(file);
}
