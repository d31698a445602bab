import { readFileSync, symlinkSync } from "node:fs";
import path from "node:path";
import { findBrowser } from "../../src/desktop/registry.js";
import { serve } from "./loopback.js";
import { ROOT } from "./workspace.js";

/** A smaller page is quicker to read. */
export const SMALL = ["--size", "1000x720"];
const STYLE = "<!doctype html><meta charset=utf-8><style>body, button, input { font: 17px sans-serif }</style>";

/** Serves pages by their paths, and gives the URL. The test may change them later. Any other path is a 500. */
export function servePages(pages) {
  return serve((request, response) => {
    const page = pages[request.url];
    response.writeHead(page === undefined ? 500 : 200, { "content-type": "text/html" });
    response.end(page?.startsWith("<!doctype") ? page : STYLE + (page ?? ""));
  });
}

export function serveShop() {
  return servePages({
    "/": readFileSync(path.join(ROOT, "test/e2e/web/shop.html"), "utf8"),
    "/help": "<title>Manual</title><h1>How to order</h1>",
    "/payment": `<label>Card number <input></label> <button onclick="this.after(' Payment taken')">Pay</button>`,
  });
}

/** A journey of short steps, from rows of [goal, actions, cues, more keys], the last three as source text. */
export function webJourney(ws, app, rows, name = "journey.ts") {
  const steps = rows.map(
    ([goal, actions, cues, more = ""]) =>
      `Step({ goal: ${JSON.stringify(goal)}, actions: [${actions}], cues: [${cues}], ${more} })`,
  );
  return ws.journey(
    `export const APP = App(${JSON.stringify(app)});\nexport const STEPS = [${steps.join(",\n")}];`,
    name,
  );
}

export async function exportSpec(ws, journey, flags = [], env = {}) {
  const args = ["export", journey, "-o", "e2e/a.spec.ts", ...SMALL, ...flags, "--json"];
  const { exitCode, stdout, stderr } = await ws.start(args, { env });
  return { exitCode, stderr, ...JSON.parse(stdout) };
}

/** Runs the workspace's specs as their owner would, and gives each test's status by its project and title. */
export async function runSpecs(ws, config, env = {}) {
  symlinkSync(path.join(ROOT, "node_modules"), ws.path("node_modules"));
  const use = { launchOptions: { executablePath: findBrowser() } };
  ws.write("playwright.config.mjs", `export default ${JSON.stringify({ use, workers: 2, ...config })};`);
  const command = [process.execPath, path.join(ROOT, "node_modules/@playwright/test/cli.js")];
  const { stdout } = await ws.start(["test", "--reporter=json"], { command, env });
  const tests = JSON.parse(stdout).suites.flatMap(({ specs }) => specs.flatMap((spec) => spec.tests));
  return Object.fromEntries(tests.map(({ projectName, results }) => [projectName, results[0]]));
}
