import { cpSync, existsSync } from "node:fs";
import path from "node:path";
import { execa } from "execa";
import { expect, test } from "vitest";
import { readLog } from "../../../src/log/index.js";
import { anthropicServer, clickOn, done } from "../../support/anthropic-server.js";
import { freePort } from "../../support/loopback.js";
import { SMALL, exportSpec, runSpecs, servePages, serveShop, webJourney } from "../../support/web.js";
import { ROOT, Workspace } from "../../support/workspace.js";

function typeCheck(ws) {
  const paths = { "@playwright/test": [path.join(ROOT, "node_modules/@playwright/test/index.d.ts")] };
  const options = { strict: true, noUnusedLocals: true, noEmit: true, skipLibCheck: true, module: "preserve", paths };
  const types = { types: ["node"], typeRoots: [path.join(ROOT, "node_modules/@types")] };
  ws.write(
    "types/tsconfig.json",
    JSON.stringify({ compilerOptions: { ...options, ...types }, files: ["../e2e/a.spec.ts"] }),
  );
  return execa(path.join(ROOT, "node_modules/.bin/tsc"), ["-p", ws.path("types")], { reject: false });
}

test(
  "frames, shadow DOM, tabs, alerts, uploads and downloads pass as a journey, and as its spec",
  { timeout: 180_000 },
  async () => {
    const ws = new Workspace();
    ws.write("package.json", '{ "type": "module" }');
    ws.write("notes/a note.txt", "Dear shopkeeper");
    webJourney(ws, { url: await serveShop() }, [
      [
        "Enter.",
        `...fill("Password", "$pin"), click("Enter")`,
        `never("Go away")`,
        "capture: { order: /Order (\\d+) is/ }",
      ],
      ["Look it up.", `...fill("Lookup", captured("order"))`, "`Looking for ${captured('order')}`"],
      [
        "Wrap it.",
        `setChecked("Gift wrap", true), setChecked({ role: "checkbox", name: /^I know/ }, true), select("Size", "Large")`,
        `"Size is Large", { role: "checkbox", name: "Gift wrap", checked: true }`,
      ],
      ["Empty it.", `click("Empty")`, `"Really empty the basket?"`],
      ["Say who.", `click("OK"), focus("This page says"), typeText("Ada\\n")`, `"Basket emptied, Ada"`],
      [
        'A "goal" with `${signs}` */',
        `click({ role: "button", name: /^Quote/ })`,
        '{ role: "heading", name: "It\'s `back` at ${HOME} \\"soon\\"" }',
      ],
      ["Attach.", `click("Attach"), typeText("notes/a note.txt\\n")`, `"Dear shopkeeper"`],
      [
        "Download.",
        `click("Download prices")`,
        `"Prices sent"`,
        `check: checkFile({ path: "~/Downloads/prices.csv", contains: "mug;8.50" })`,
      ],
      ["Get help.", `click("Help")`, `"How to order", { title: "Manual" }`],
      ["Make trouble.", `press("ctrl+w"), click("Trouble")`, `"Trouble made"`],
      ["Buy and rate.", `click({ text: "Buy", near: "Kettle" }), click("Rate it")`, `"Kettle bought", "Rated highly"`],
      ["Pay.", `...fill("Card number", "4242"), click("Pay")`, `"Payment taken"`],
      [
        "Accept.",
        `scroll("down", { until: "Accept the terms", by: 10 }), click("Accept the terms")`,
        `"Thanks for reading"`,
      ],
    ]);
    const result = await exportSpec(ws, "journey.ts", ["--strict"], { CUESTEP_SECRET_PIN: "quince-7714" });

    expect(result, result.stderr).toMatchObject({ exitCode: 0, status: "written" });
    const spec = ws.read("e2e/a.spec.ts");
    expect(result.notCarried).toEqual(["Step 8: its check, since that is code which runs outside the page."]);
    expect(spec).toContain("// Not carried over: its check");
    expect(spec.match(/test\.step\(/g)).toHaveLength(13);
    expect(spec).toContain('secret("CUESTEP_SECRET_PIN")');
    expect(spec).toContain("pressSequentially(captured.order)");
    expect(spec.match(/\.check\(.*\)/g)).toEqual([".check()", ".check({ force: true })"]);
    expect(spec).not.toMatch(/quince|from "cuestep|waitForTimeout|xpath|css-1x9z8k|mouse\.|position:|\.nth\(/);
    expect(await typeCheck(ws)).toMatchObject({ exitCode: 0, stdout: "" });

    const { events } = readLog(result.logs[0]);
    expect(events.flatMap(({ warnings = [] }) => warnings)).toEqual([
      "The app wrote an exception to its stderr: Uncaught ReferenceError: nothing is not defined",
      expect.stringMatching(/^A request failed: GET http:.*\/broken: 500$/),
    ]);
    expect(ws.leftovers()).toEqual([]);
  },
);

async function webDemo() {
  const ws = new Workspace();
  for (const folder of ["demo-web", "steps/web"]) cpSync(path.join(ROOT, folder), ws.path(folder), { recursive: true });
  ws.write("package.json", '{ "type": "module" }');
  const env = { DEMO_PORT: String(await freePort()) };
  return { ws, env };
}

/** The step at which the spec fails on the demo, with each of these bugs or in the light style. */
async function failingSteps(ws, names) {
  const variants = names.map((name) => [name, name === "light" ? { DEMO_STYLE: name } : { DEMO_BUG: name }]);
  const webServer = [];
  for (const [name, own] of variants) {
    const port = await freePort();
    webServer.push({
      command: "node demo-web/server.js",
      port,
      env: { ...own, PORT: String(port), HOME: ws.path("homes", name) },
    });
  }
  // Each project has its own server, and the spec takes its address from the environment.
  const ports = Object.fromEntries(variants.map(([name], at) => [name, webServer[at].port]));
  const baseUrl = `baseURL: ({}, use, { project }) => use("http://127.0.0.1:" + ${JSON.stringify(ports)}[project.name]),`;
  ws.write("e2e/a.spec.ts", ws.read("e2e/a.spec.ts").replace(/baseURL: .*/, baseUrl));
  const projects = variants.map(([name]) => ({ name }));
  const results = await runSpecs(ws, { webServer, projects, expect: { timeout: 2500 } });
  const failedAt = ({ status, steps }) => (status === "passed" ? status : steps.findIndex(({ error }) => error) + 1);

  return Object.fromEntries(Object.entries(results).map(([name, each]) => [name, failedAt(each)]));
}

const BUGS = {
  "sign-in-refused": 1,
  "form-never-opens": 2,
  "crash-on-save": 3,
  "wrong-price": 3,
  "late-error": 3,
  "toast-covers-item": 3,
  "save-stores-nothing": 4,
};

test(
  "each bug of the demo halts its journey and fails its spec, and a new style does neither",
  { timeout: 300_000 },
  async () => {
    const { ws, env } = await webDemo();
    expect(await exportSpec(ws, "steps/web/add_item.ts", [], env)).toMatchObject({ status: "written", notCarried: [] });
    expect(await exportSpec(ws, "steps/web/add_item.ts", ["--check"], { ...env, DEMO_STYLE: "light" })).toMatchObject({
      exitCode: 0,
      status: "unchanged",
    });

    for (const [bug, halting] of Object.entries(BUGS)) {
      const steps = `OWN.map((step, at) => (at + 1 === ${halting} ? { ...step, tries: 1 } : step))`;
      ws.write(
        `steps/web/bugs/${bug}.ts`,
        `import { APP as OWN_APP, STEPS as OWN } from "../add_item.js";
export const APP = { ...OWN_APP, cwd: "..", env: { DEMO_BUG: "${bug}" } };\nexport const STEPS = ${steps};`,
      );
    }
    const { runs } = (await ws.run(["steps/web/bugs", ...SMALL], { env })).json;
    const halts = runs.map(({ stepfile, status, halt }) => [
      path.parse(stepfile).name,
      status === "failed" && halt.step,
    ]);
    expect(Object.fromEntries(halts)).toEqual(BUGS);

    // A toast that covers a row is a fault of pixels only.
    expect(await failingSteps(ws, ["light", ...Object.keys(BUGS)])).toEqual({
      ...BUGS,
      light: "passed",
      "toast-covers-item": "passed",
    });
  },
);

test(
  "the demo's bugs of order and of removal halt its feature and fail its spec, at the same sentence",
  { timeout: 180_000 },
  async () => {
    const { ws, env } = await webDemo();
    const bugs = { "sort-backwards": 12, "remove-keeps-item": 17 };
    expect(await exportSpec(ws, "steps/web/tidy_up.feature", [], env)).toMatchObject({
      status: "written",
      notCarried: [],
    });

    for (const [bug, step] of Object.entries(bugs)) {
      const { halt } = await ws.run(["steps/web/tidy_up.feature", ...SMALL], { env: { ...env, DEMO_BUG: bug } });
      expect(halt, bug).toMatchObject({ step, reason: "postcondition" });
    }
    expect(await failingSteps(ws, Object.keys(bugs))).toEqual(bugs);
  },
);

const formWith = (button, more = "") =>
  `<h1>Orders of ${new Date().toISOString()}</h1><p><button>Cancel</button> ${more}
<button onclick="this.after(' Order stored')" style="margin-left: 40px">${button}</button></p>`;
const SAVE = [["Save the order.", 'click("Save")', '"Order stored"']];

test(
  "a renamed button is shown by --check, healed with no model, and rewritten in a spec that was edited",
  { timeout: 180_000 },
  async () => {
    const ws = new Workspace();
    const pages = { "/": formWith("Save") };
    webJourney(ws, { url: await servePages(pages) }, SAVE);
    expect(await exportSpec(ws, "journey.ts")).toMatchObject({ status: "written" });
    const edited = `// Ours.\n${ws.read("e2e/a.spec.ts").replaceAll('"', "'")}`;
    ws.write("e2e/a.spec.ts", edited);

    pages["/"] = formWith("Keep it");
    const checked = await exportSpec(ws, "journey.ts", ["--check"]);
    expect(checked).toMatchObject({ exitCode: 1, status: "changed" });
    expect(checked.differences).toEqual([
      expect.stringMatching(/first page has changed[^]*\n-button "Save"\n\+button "Keep it"$/),
    ]);
    expect(ws.read("e2e/a.spec.ts")).toBe(edited);

    const healed = await ws.start(["author", "--heal", checked.logs[0], "--yes"]);
    expect(healed.exitCode, healed.stderr).toBe(0);
    expect(ws.read("journey.ts")).toContain('actions: [click("Keep it")]');
    expect(await exportSpec(ws, "journey.ts")).toMatchObject({ exitCode: 0, status: "written" });
    expect(ws.read("e2e/a.spec.ts")).toBe(edited.replace("'Save',", "'Keep it',"));
  },
);

/** Each proposer signs its version. The merger first drops an assertion, then breaks a locator, and then does it right. */
const AGENT = `
import { appendFileSync, existsSync, readFileSync, writeFileSync } from "node:fs";
const { CUESTEP_SPEC: file, CUESTEP_ROLE: role, WORKSPACE, STUBBORN } = process.env;
const prompt = readFileSync(0, "utf8");
const draft = role === "proposer" ? readFileSync(file, "utf8") : /## The draft\\n\\n\`+\\n([^]*?)\\n\`+\\n/.exec(prompt)[1];
appendFileSync(WORKSPACE + "/home/turns", JSON.stringify({ role, sawAnother: existsSync("mark"), prompt }) + "\\n");
writeFileSync("mark", "");
const helped = 'import { shows } from "./helpers";\\n' + draft.replace(/await expect\\((.*)\\).toBeVisible\\(.*\\)/, "await shows($1)");
const versions = {
  proposer: helped,
  first: draft.replace(/await expect.*/, "await expect(page.locator('body')).toBeVisible();"),
  second: helped.replace("./helpers", "./no-such-helpers"),
};
const turn = role === "proposer" ? role : /It is red/.test(prompt) ? "last" : /It has lost/.test(prompt) && !STUBBORN ? "second" : "first";
writeFileSync(file, versions[turn] ?? helped);`;

test(
  "free-form sentences are authored first, and --refine takes only a version that is green and whole",
  { timeout: 180_000 },
  async () => {
    const ws = new Workspace();
    const url = await servePages({ "/": formWith("Save") });
    ws.write(
      "order.md",
      `1. I open "${url}"\n2. Put the order away for later.\n\nExpected: I should see "Order stored"`,
    );
    ws.write(
      "e2e/helpers.ts",
      `import { expect } from "@playwright/test";\nexport const shows = (it) => expect(it).toBeVisible();`,
    );
    const flags = ["--refine", "--proposers", "2", "--agent", `node ${ws.write("home/agent.mjs", AGENT)}`];
    const model = await anthropicServer(clickOn("Save"), done(["Order stored"]));

    const refused = await exportSpec(ws, "order.md", [...flags, "--max-rounds", "1"], { ...model.env, STUBBORN: "1" });
    expect(refused, refused.stderr).toMatchObject({ exitCode: 1, status: "not-refined" });
    expect(refused.detail).toMatch(/lost or changed these assertions[^]*Order stored/);
    expect(ws.read("e2e/a.spec.ts")).toMatch(/expect\(page.getByText\(.*Order stored/);

    ws.write("home/turns", "");
    const refined = await exportSpec(ws, "order.md", flags);
    const turns = ws.read("home/turns").trim().split("\n").map(JSON.parse);
    expect(refined, refined.stderr).toMatchObject({ exitCode: 0, status: "written" });
    expect(ws.read("e2e/a.spec.ts")).toContain("await shows(page.getByText(");
    expect(turns.map(({ role, sawAnother }) => [role, sawAnother])).toEqual(
      ["proposer", "proposer", "merger", "merger", "merger"].map((role) => [role, false]),
    );
    expect(turns[2].prompt.match(/## Proposal \d\n\n`+\nimport \{ shows/g)).toHaveLength(2);
    expect(existsSync(ws.path("mark"))).toBe(false);
  },
);
