import { once } from "node:events";
import { mkdirSync } from "node:fs";
import { execa } from "execa";
import { chromium, type Page } from "playwright-core";
import { clock } from "../src/base/clock.js";
import { packaged } from "../src/base/paths.js";
import { DEFAULT_SIZE } from "../src/desktop/desktop.js";
import { colourAt } from "../src/evidence/pixels.js";
import { checkApp } from "../src/journeys/loose-parts.js";
import { Secrets } from "../src/secrets/secrets.js";
import type { AppSession } from "../src/session/app-session.js";
import { withSession } from "../src/session/start.js";
import { requirePackages } from "./corpus/needs.js";
import { median, type Row } from "./row.js";

const APP = packaged("bench/journeys/lamp.py");
const MIDDLE = { x: DEFAULT_SIZE.width / 2, y: DEFAULT_SIZE.height / 2 };
const CLICKS = 15;
/** The studio has written the last click down by then, and read the screen. */
const PAUSE_MS = 1200;

/** In the page: the time from the next click until the middle of the app's picture has changed. */
const WATCH = `void (window.answered = new Promise((resolve) => {
  const context = document.querySelector("canvas").getContext("2d");
  const colour = () => context.getImageData(${MIDDLE.x}, ${MIDDLE.y}, 1, 1).data.join();
  const before = colour();
  addEventListener("mouseup", ({ timeStamp }) => {
    context.putImageData = (...args) => {
      CanvasRenderingContext2D.prototype.putImageData.apply(context, args);
      if (colour() !== before) resolve(performance.now() - timeStamp);
    };
  }, { once: true, capture: true });
}))`;

/** A click in the studio's page until the app's answer is in the page, against the same click with no studio. */
export async function studioRows(): Promise<Row[]> {
  await requirePackages(["chromium", "python3-tk"]);
  return [await rowOf("", {}), await rowOf(", with a secret to mask", { CUESTEP_SECRET_KEY: "marmalade-walrus" })];
}

async function rowOf(how: string, env: Record<string, string>): Promise<Row> {
  const app = checkApp({ command: [APP], window: "Lamp" });
  const options = { app, flags: { size: DEFAULT_SIZE }, secrets: new Secrets(new Map()), dir: "." };
  const times = { page: [] as number[], direct: [] as number[] };
  await withSession({ ...options, signal: new AbortController().signal }, (session) =>
    withStudio(env, async (page) => {
      for (let click = 0; click < CLICKS; click++) {
        await clock.sleep(PAUSE_MS);
        times.direct.push(await clickDirectly(session));
        times.page.push(await clickInPage(page));
      }
    }),
  );
  const page = median(times.page);
  const direct = median(times.direct);
  return {
    measure: `From a click to the app's answer, directly and in the studio's page${how}`,
    cuestep: `${Math.round(direct)} ms, ${Math.round(page)} ms (${(page / direct).toFixed(2)})`,
    bar: "ratio 2 or less",
    met: page <= 2 * direct,
  };
}

async function clickDirectly({ raw: { screen, input }, signal }: AppSession): Promise<number> {
  let seen = await screen.observe();
  const before = colourAt(seen.frame, MIDDLE.x, MIDDLE.y);
  const start = clock.now();
  const clicking = input.click(MIDDLE, "left", signal);
  while (colourAt(seen.frame, MIDDLE.x, MIDDLE.y) === before) seen = await screen.next(seen, PAUSE_MS);
  const ms = clock.now() - start;
  await clicking;
  await input.park();
  return ms;
}

async function clickInPage(page: Page): Promise<number> {
  await page.locator(".screen").hover();
  await clock.sleep(PAUSE_MS / 4);
  await page.evaluate(WATCH);
  await page.mouse.down();
  await page.mouse.up();
  return page.evaluate<number>("window.answered");
}

async function withStudio(env: Record<string, string>, work: (page: Page) => Promise<void>): Promise<void> {
  const cwd = packaged("bench/out/studio");
  mkdirSync(cwd, { recursive: true });
  const studio = execa(process.execPath, [packaged("bin/cuestep.js"), "studio"], { cwd, env, reject: false });
  const linked = once(studio.stdout, "data");
  const browser = await chromium.launch({ executablePath: "/usr/bin/chromium" });
  try {
    const page = await browser.newPage({ viewport: { width: 1440, height: 860 } });
    await page.goto(String(await linked));
    await page.getByLabel("The app's command").fill(APP);
    await page.keyboard.press("Enter");
    await page.getByText("The app is here").waitFor();
    await work(page);
  } finally {
    studio.kill("SIGINT");
    await Promise.all([studio, browser.close()]);
  }
}
