import { readFileSync, rmSync } from "node:fs";
import { fromMarkdown } from "mdast-util-from-markdown";
import sharp from "sharp";
import { expect, test } from "vitest";
import { useChromium } from "../support/browser.js";
import { HOSTILE, ODD_FOLDER, writeRun } from "../support/logs.js";
import { Workspace } from "../support/workspace.js";

const open = useChromium();

async function report(ws, ...args) {
  const { exitCode, stderr } = await ws.start(["report", ...args]);
  expect(exitCode, stderr).toBe(0);
  return ws.path(args.at(-1));
}

const pictureWidths = (page) =>
  page
    .locator("img:visible")
    .evaluateAll((all) => Promise.all(all.map((each) => each.decode().then(() => each.naturalWidth))));

test("a failure comes first and open, with its screens, boxes, table, score and text; the file needs no other", async () => {
  const ws = new Workspace();
  await writeRun(ws, { name: "a-passes.ts" });
  await writeRun(ws, {
    name: "b-weak.ts",
    steps: [{ goal: "Look.", warnings: ["The cues held before the action, so this step proves little."] }],
  });
  await writeRun(ws, { name: "c-flaky.ts", steps: [{ goal: "Look.", outcome: "flaky" }] });
  await writeRun(ws, { name: "d-cut.ts", cutOff: true });
  await writeRun(ws, { name: "e-fails.ts", halt: {} });
  for (const t of [1000, 2000]) await writeRun(ws, { name: "e-fails.ts", dir: "older", t });
  const file = await report(ws, "runs", "--history", "older", "-o", "report.html");
  rmSync(ws.path("runs"), { recursive: true });
  const page = await open(file);

  expect(await page.locator(".run > summary").allInnerTexts()).toEqual([
    expect.stringMatching(/failed\s+e-fails.ts[^]*2 of 3 passed[^]*Missing: "Item saved"/),
    expect.stringMatching(/broken\s+d-cut.ts[^]*The log has no end/),
    expect.stringMatching(/c-flaky.ts\s+flaky/),
    expect.stringMatching(/b-weak.ts\s+weak/),
    expect.stringMatching(/passed\s+a-passes.ts/),
  ]);
  const step = page.locator(".step[open]");
  const shown = await step.innerText();
  for (const text of [
    "2. Save it.",
    "0.2 s, 123 tokens",
    "picked, confidence 0.87",
    "score 0.10",
    "Give up",
    "e-fails.ts:20",
  ]) {
    expect(shown).toContain(text);
  }
  expect(await step.locator(".text pre").textContent()).toBe("Page 2");
  // The window is 220 px wide, at x = 40, and is shown with a margin of 24. The cue is at x = 60.
  expect(await pictureWidths(page)).toEqual([268, 268]);
  const [picture, box] = await Promise.all(["img", "rect"].map((tag) => step.locator(tag).last().boundingBox()));
  expect(16 + ((box.x + box.width / 2 - picture.x) * 268) / picture.width).toBeCloseTo(60 + 50 / 2, -0.5);
});

test("it works by keyboard alone, in light and in dark", async () => {
  const ws = new Workspace();
  for (const name of ["one.ts", "two.ts"]) await writeRun(ws, { name });
  const page = await open(await report(ws, "runs", "-o", "report.html"), { colorScheme: "dark" });
  const ground = () => page.evaluate("getComputedStyle(document.body).backgroundColor");

  for (const key of ["Tab", "t", "w", "Tab", "Enter", "Tab", "Space", "Tab", "Enter"]) await page.keyboard.press(key);

  expect(await page.locator(".run:visible h2").allInnerTexts()).toEqual(["two.ts"]);
  expect(await page.locator(":focus").getAttribute("aria-pressed")).toBe("true");
  await expect.poll(() => pictureWidths(page)).toEqual([268, 268]);
  expect(await ground()).toBe("rgb(16, 19, 23)");
  await page.emulateMedia({ colorScheme: "light" });
  expect(await ground()).toBe("rgb(244, 245, 247)");
});

async function hostileRun(ws) {
  const cues = [{ cue: HOSTILE, want: true, seen: false, box: { x: 1, y: 1, width: 9, height: 9 }, closest: HOSTILE }];
  const steps = [{ goal: HOSTILE, done: HOSTILE, screen: `${HOSTILE}\n\`\`\`\n</details>`, warnings: [HOSTILE], cues }];
  return writeRun(ws, { dir: ODD_FOLDER, name: `"><img src=x> [a](b).ts`, steps, halt: { detail: HOSTILE } });
}

test("hostile text stays text in the page", async () => {
  const ws = new Workspace();
  const page = await open(await report(ws, await hostileRun(ws), "-o", `${ODD_FOLDER}/report.html`));

  expect(await page.locator(".step .title").textContent()).toBe(`1. ${HOSTILE}`);
  expect(await page.locator(".text pre").textContent()).toContain(HOSTILE);
  expect(await page.locator("h2").textContent()).toBe(`"><img src=x> [a](b).ts`);
  expect(await page.locator("main script, img:not([data-media]), b:text-is('bold')").count()).toBe(0);
});

test("the Markdown has a before-and-after GIF, and hostile text stays text in it", async () => {
  const ws = new Workspace();
  const file = await report(ws, await hostileRun(ws), "-o", "pull request (1).md");
  const nodesIn = (node) => [node, ...(node.children ?? []).flatMap(nodesIn)];
  const nodes = nodesIn(fromMarkdown(readFileSync(file)));
  const all = (type) => nodes.filter((node) => node.type === type);

  expect(all("html").map(({ value }) => value)).toEqual([
    "<details><summary>The text that was read</summary>",
    "</details>",
  ]);
  expect([all("link"), all("code").at(-1).value]).toEqual([[], expect.stringContaining(`${HOSTILE}\n\`\`\``)]);
  expect(all("image")).toHaveLength(1);
  expect(await sharp(ws.path(decodeURIComponent(all("image")[0].url))).metadata()).toMatchObject({
    format: "gif",
    pages: 2,
  });
});

test("of 200 journeys, only the pictures of the open ones are decoded", async () => {
  const ws = new Workspace();
  for (let at = 0; at < 200; at++) await writeRun(ws, { name: `steps/${at}.ts`, halt: at === 150 ? {} : undefined });
  const page = await open(await report(ws, "runs", "-o", "report.html"));

  expect(await page.locator(".run").count()).toBe(200);
  expect(await page.locator(".run h2").first().innerText()).toBe("steps/150.ts");
  expect(await page.locator("img[src]").count()).toBe(2);
});

test("an empty log, a lost screenshot and a shot outside the log's folder still give a report", async () => {
  const ws = new Workspace();
  ws.write("runs/empty.jsonl", "");
  const outside = await writeRun(ws, { dir: "private" });
  await writeRun(ws, { halt: { shot: outside.replace(".jsonl", "/1.png") }, steps: [{ goal: "Look." }] });
  const page = await open(await report(ws, "runs", "-o", "report.html"));

  expect(await page.locator("main").innerText()).toMatch(/its file is not beside the log[^]*broken\s+empty.jsonl/);
});

test("a ring shows each place where the pointer acted", async () => {
  const ws = new Workspace();
  await writeRun(ws, {
    steps: [
      {
        goal: "Drag.",
        points: [
          { x: 100, y: 90 },
          { x: 200, y: 120 },
        ],
      },
    ],
    halt: {},
  });
  const page = await open(await report(ws, "runs", "-o", "report.html"));
  const middles = await page
    .locator("circle.point:visible")
    .evaluateAll((rings) => rings.map(({ cx, cy }) => [cx.baseVal.value, cy.baseVal.value]));

  expect(middles).toEqual([
    [100, 90],
    [200, 120],
  ]);
});
