import { mkdirSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { execa } from "execa";
import { poll } from "../src/base/clock.js";
import { packaged } from "../src/base/paths.js";
import { DEFAULT_SIZE, type OpenDesktop } from "../src/desktop/desktop.js";
import { X11Desktop } from "../src/desktop/x11/x11-desktop.js";
import { isBlank } from "../src/evidence/pixels.js";
import { validate } from "../src/journeys/validate.js";
import type { Journey, JourneyStep } from "../src/runner/journey.js";
import * as fiveSteps from "./journeys/five-steps.js";
import * as tally from "./journeys/tally.js";
import { recipeRead } from "./reading/recipe.js";
import { median, timed } from "./row.js";

export const FIVE_STEPS = packaged("bench/journeys/five-steps.ts");
const fiveStepJourney = validate(FIVE_STEPS, { ...fiveSteps });
export const TALLY = packaged("bench/journeys/tally.ts");
const LIMIT_MS = 10_000;

type Opened = OpenDesktop & { signal: AbortSignal };

/** The recipe on cuestep's own desktop and keyboard, with no time counted for starting Node. */
export async function recipeJourney(): Promise<{ ms: number; stepMs: number[] }> {
  const stepMs: number[] = [];
  const ms = await timed(() =>
    onDesktop(fiveStepJourney, async (desktop, display) => {
      await launch(desktop);
      for (const step of fiveStepJourney.steps) {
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

/** The app's own time in the five-step journey. */
export async function floorMs(): Promise<number> {
  return (await appTimes(fiveStepJourney)).reduce((sum, ms) => sum + ms);
}

/** The app's own time in a step that changes one line. */
export async function answerMs(): Promise<number> {
  return median((await appTimes(validate(TALLY, { ...tally }))).slice(1));
}

/** Until its window is drawn, and then from each action until it has taken it and drawn again. */
async function appTimes(journey: Journey): Promise<number[]> {
  const times: number[] = [];
  await onDesktop(journey, async (desktop) => {
    times.push(await timed(() => launch(desktop)));
    for (const step of journey.steps) {
      await sleep(300);
      const { frame } = await desktop.screen.observe();
      const answer = async (): Promise<void> => {
        await act(desktop, step);
        await desktop.app.isHung();
        await poll(LIMIT_MS, desktop.signal, async () => (await desktop.screen.observe()).frame !== frame);
      };
      times.push(await timed(answer));
    }
  });
  return times;
}

async function onDesktop({ app }: Journey, work: (desktop: Opened, display: string) => Promise<void>): Promise<void> {
  const desktop = new X11Desktop(undefined, { app, size: DEFAULT_SIZE });
  try {
    const open = await desktop.open(desktop.signal);
    await work({ ...open, signal: desktop.signal }, desktop.name);
  } finally {
    await desktop.close();
  }
}

async function launch(desktop: Opened): Promise<void> {
  await desktop.app.launch({}, desktop.signal);
  await poll(LIMIT_MS, desktop.signal, async () => {
    const { frame, windows } = await desktop.screen.observe();
    return windows.some((box) => !isBlank(frame, box));
  });
}

async function act(desktop: Opened, step: JourneyStep): Promise<void> {
  await desktop.input.focusApp(desktop.signal);
  for (const action of step.cands[0]!.actions) {
    if (action.type === "press") await desktop.input.press(action.keys[0]!, desktop.signal);
    if (action.type === "typeText") await desktop.input.type(action.text, desktop.signal);
  }
}

async function screenshotAndRead(display: string): Promise<void> {
  const file = packaged("bench/out/recipe.png");
  mkdirSync(packaged("bench/out"), { recursive: true });
  await execa("import", ["-silent", "-window", "root", file], { env: { DISPLAY: display } });
  await recipeRead(file);
}
