import { cpSync, readdirSync } from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { tkApp } from "../support/apps.js";
import { useChromium } from "../support/browser.js";
import { PATIENT, StudioPage, startStudio } from "../support/studio.js";
import { ROOT, Workspace, expectStatus } from "../support/workspace.js";

const open = useChromium();
const SLOW = { timeout: 180_000 };
const SMALL = ["--size", "900x620"];

async function studioIn(ws, args, env) {
  const { link, stop } = await startStudio(ws, args, env);
  const page = await open(link, { viewport: { width: 1440, height: 860 } });
  return { page, stop, studio: new StudioPage(page) };
}

test("a journey for the demo is made by pointing, passes from the command line, and halts on a bug", SLOW, async () => {
  const ws = new Workspace();
  cpSync(path.join(ROOT, "demo"), ws.path("shop"), { recursive: true });
  const { page, studio, stop } = await studioIn(ws);
  await page.getByText("This project has none yet.").waitFor();
  await studio.create("./shop/app.py", "steps/add.ts");

  await studio.click('{ role: "textbox", name: "User" }');
  await page.keyboard.type("demo");
  await page.keyboard.press("Tab");
  await page.keyboard.type("stockroom");
  await studio.click('{ role: "button", name: "Sign in" }');
  await studio.accept("All items");
  await studio.pointAt('"Add"');
  await expect
    .poll(() => page.locator(".facts").innerText(), PATIENT)
    .toMatch(/button "Add \(Ctrl\+N\)"[^]*Target\s+"Add/);
  await studio.click('"Add"');
  await studio.pick('"Cancel"');
  await studio.probe('{ title: "Stockroom" }', /weak/);
  await studio.probe('{ role: "textbox" }', /ambiguous/);
  await studio.click('{ role: "textbox", name: "Name" }');
  await page.keyboard.type("Blue mug");
  for (const text of ["Kitchen", "12", "8.50"]) {
    await page.keyboard.press("Tab");
    await page.keyboard.type(text);
  }
  await page.keyboard.press("Enter");
  await studio.accept("Item saved");
  await studio.accept("Blue mug");
  await studio
    .steps()
    .toEqual([
      expect.stringContaining("$password"),
      expect.stringContaining("Cancel"),
      expect.stringMatching(/\n"Item saved"\s*"Blue mug"/),
    ]);

  await page.reload();
  await studio.steps().toHaveLength(3);
  await studio.press("Save");
  await studio.notice().toMatch(/Saved steps\/add.ts.*CUESTEP_SECRET_PASSWORD/);
  expect((await stop()).exitCode).toBe(130);
  expect(ws.leftovers()).toEqual([]);
  await page.getByText("The studio does not answer.").waitFor();
  await page.close();

  expect(ws.read("steps/add.ts")).not.toContain('"stockroom"');
  const env = { CUESTEP_SECRET_PASSWORD: "stockroom" };
  expectStatus(await ws.run(["add", "--strict"], { env }), "passed", 0);
  const broken = await ws.run(["add", ...SMALL], { env: { ...env, DEMO_BUG: "form-never-opens" } });
  expect(broken.halt).toMatchObject({ step: 2, reason: "postcondition" });
});

test("a feature for Mousepad is made by pointing, and passes from the command line", SLOW, async () => {
  const ws = new Workspace();
  const { page, studio, stop } = await studioIn(ws);
  await studio.create("mousepad", "steps/find.feature");
  await studio.click('"Search"');
  await studio.click('"Find and Replace"');
  await studio.accept('"Search for"');
  await studio.click('"Match case"');
  await studio.accept("checked: true");
  await studio.click('{ role: "button", name: "Close" }');
  await studio.accept("absent(");
  await studio.steps().toHaveLength(8);
  await page.keyboard.press("Control+s");
  await studio.notice().toContain("Saved");
  await page.close();
  await stop();

  expect(ws.read("steps/find.feature")).toContain('    Then the "Match case" checkbox should be checked\n');
  expectStatus(await ws.run(["find", "--strict"]), "passed", 0);
});

const COUNTER = `record("starts", "x")
on("<F5>", lambda: (record("presses", "x"), say("First <b>page</b>")))
on("<F6>", lambda: say("Second page, key " + os.environ["SHOWN"]))
on("<F7>", lambda: say("Third page"))`;
const HAND_WRITTEN = `import { App, Step, press } from "cuestep";\r
export const APP   = App({ command: ["./app.py"], window: "Probe", env: { SHOWN: process.env.SHOWN } }); // by hand\r
export const STEPS = [\r
  Step({ goal: "Open <i>one</i>.", actions: [press("F5")], cues: ["Frist"], settleMs: 300, tries: 1 }),\r
\r
  Step({ goal: "Open two.", actions: [press("F6")], cues: ["Second page"] }),\r
\r
  Step({ goal: "Open three.", actions: [press("F7")], cues: ["Fourth page"], settleMs: 300, tries: 1 }),\r
];\r
`;

test("a halt is mended in the studio and in an editor, and goes on with the same app", SLOW, async () => {
  const ws = new Workspace();
  tkApp(ws, COUNTER);
  ws.write("journey.ts", HAND_WRITTEN);
  const secret = "marmalade-walrus";
  const { page, studio, stop } = await studioIn(ws, ["journey.ts"], { SHOWN: secret, CUESTEP_SECRET_KEY: secret });
  const frames = [];
  page.on("websocket", (socket) => socket.on("framereceived", ({ payload }) => frames.push(payload)));
  await page.reload();
  await page.getByText("The app is here").waitFor();
  await studio.press("Run");
  await studio.notice().toContain("Halted");
  await studio
    .steps()
    .toEqual([expect.stringContaining("Open <i>one</i>. halted"), expect.anything(), expect.anything()]);

  await studio.press("Edit: step 1");
  const source = page.getByLabel("Source of step 1");
  await source.fill((await source.inputValue()).replace("Frist", "First"));
  await source.press("Control+Enter");
  await studio.press("Run to here: step 2");
  await studio
    .steps()
    .toEqual([expect.stringContaining("passed"), expect.stringContaining("passed"), 'Open three.\n\n"Fourth page"']);
  await studio.pointAt("Second page");
  const { x, y, width, height } = await page.locator("canvas").boundingBox();
  const picture = await page.screenshot({ clip: { x, y, width, height } });
  expect((await ws.start(["read", ws.write("shown.png", picture)])).stdout).not.toMatch(/marmalade|Second/);
  expect(frames.filter((each) => typeof each === "string").join()).not.toContain(secret);

  await studio.press("Step");
  await studio.notice().toContain("Halted");
  await studio.press("Timeline");
  await expect.poll(() => page.frameLocator("iframe").locator("img[src]").count(), PATIENT).toBe(8);
  await studio.press("Delete: step 1");
  ws.write("journey.ts", ws.read("journey.ts").replace("Fourth", "Third"));
  await studio.steps().toEqual([expect.stringContaining("Open two."), 'Open three.\n\n"Third page"']);
  await studio.press("Continue");
  await studio.notice().toContain("No step halted");
  expect([ws.read("starts"), ws.read("presses")]).toEqual(["x", "x"]);
  const saved = HAND_WRITTEN.replace(/.*Frist.*\r\n/, "").replace("Fourth", "Third");
  expect(ws.read("journey.ts")).toBe(saved);

  await studio.press("Delete: step 1");
  await studio.steps().toHaveLength(1);
  ws.write("journey.ts", saved.replace("Open two", "Open the second"));
  await page.getByText("An editor has changed the same lines").waitFor();
  await page.keyboard.press("Control+s");
  await studio.notice().toContain("Nothing was saved");
  await page.close();
  expect((await stop()).stderr).toContain("had changes that were not saved");
  expect(ws.read("journey.ts")).toContain("Open the second");
  expect(readdirSync(ws.path("runs")).filter((name) => name.endsWith(".unsaved"))).toHaveLength(1);
  expect(ws.leftovers()).toEqual([]);
});
