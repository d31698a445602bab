import { readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { APP, FINISHES, pressF5, tkApp } from "../support/apps.js";
import { CUESTEP, Workspace, expectStatus } from "../support/workspace.js";

test.each([
  ["no APP and no desktop", pressF5(), [], /--display :N.*never types into the ambient DISPLAY/],
  [
    "an unknown key",
    APP + pressF5("setleMs: 1"),
    [],
    /journey.ts.*\n.*step 1 \("Do the job."\).*Did you mean "settleMs"/,
  ],
  ["a syntax error", "export const STEPS = [", [], /journey.ts could not be loaded[^]*journey.ts:\d+/],
  ["a step file that throws", `throw new Error("no config")`, [], /could not be loaded: no config/],
  ["a step file that exits", "process.exit(0)", [], /could not be loaded: its process exited/],
  ["a step past the last", APP + pressF5(), ["--from-step", "2"], /Cannot start at step 2/],
  ["step 0", APP + pressF5(), ["--from-step", "0"], /whole number/],
  ["a misspelt flag", APP + pressF5(), ["--stritc"], /Did you mean --strict/],
  ["a bad size", APP + pressF5(), ["--size", "big"], /WxH/],
  ["jev with no key", APP + pressF5(), ["--judge", "jev"], /needs TYPESAFE_API_KEY/],
  ["a second file that is missing", APP + pressF5(), ["nothing"], /No step file "nothing"/],
  [
    "a language that is not installed",
    APP.replace("window:", `lang: "deu", window:`) + pressF5(),
    [],
    /npm install @tesseract.js-data\/deu/,
  ],
])("%s is exit 2, and nothing starts", async (_, body, args, message) => {
  const ws = new Workspace();
  ws.journey(body);
  const result = await ws.run(["journey.ts", ...args], { env: { DISPLAY: "ambient" } });

  expectStatus(result, "error", 2);
  expect(result.stderr).toMatch(message);
  expect(readdirSync(ws.dir)).not.toContain("runs");
  expect(ws.leftovers()).toEqual([]);
});

test("a misspelt name in steps/ gets a suggestion", async () => {
  const ws = new Workspace();
  ws.journey(APP + pressF5(), "steps/sign_in.ts");

  expect((await ws.run(["sing_in"])).stderr).toContain('Did you mean "sign_in"?');
});

test("step files load under any package type, with helpers and top-level await, each with its own state", async () => {
  const ws = new Workspace();
  const files = { none: undefined, commonjs: `{ "type": "commonjs" }`, module: `{ "type": "module" }`, awaits: "{}" };
  for (const [folder, manifest] of Object.entries(files)) {
    if (manifest) ws.write(`all/${folder}/package.json`, manifest);
    tkApp(ws, FINISHES, `all/${folder}/app.py`);
    ws.write(`all/${folder}/helper.ts`, `import { press } from "cuestep"; export const F5: unknown = press("F5");`);
    const steps = pressF5("check: () => (globalThis.calls = (globalThis.calls ?? 0) + 1) === 1").replace(
      'press("F5")',
      "F5",
    );
    ws.journey(
      `import { F5 } from "./helper"; ${folder === "awaits" ? "await null;" : ""} ${APP} ${steps}`,
      `all/${folder}/j.ts`,
    );
  }
  const result = await ws.run(["all"]);

  expectStatus(result, "passed", 0);
  expect(result.stderr).toContain("4 runs: 4 passed");
});

test("APP's lang reads a language whose package is installed", async () => {
  const ws = new Workspace();
  tkApp(ws, `on("<F5>", lambda: say("Reçu, cœur préféré"))`);
  ws.journey(
    APP.replace("window:", `lang: "fra", window:`) + pressF5(`cues: ["Reçu", "préféré"], tries: 1, settleMs: 10000`),
  );

  expectStatus(await ws.run(), "passed", 0);
});

test("--strict turns an unverified run into exit 1", async () => {
  const ws = new Workspace();
  tkApp(ws, FINISHES);
  ws.journey(APP + pressF5());

  expectStatus(await ws.run(["journey.ts", "--mock", "--strict"]), "unverified", 1);
});

test("on a terminal there is a live line, in colour unless NO_COLOR is set", async () => {
  const ws = new Workspace();
  tkApp(ws, FINISHES);
  ws.journey(APP + pressF5());
  const onTerminal = async (env) =>
    (await ws.start(["-qec", `${CUESTEP.join(" ")} journey.ts`, "/dev/null"], { command: ["script"], env })).stdout;

  const coloured = await onTerminal({ TERM: "xterm" });
  expect(coloured).toContain("\u001b[2K  ⠋ Starting the app");
  expect(coloured).toContain("\u001b[32m✓");
  const plain = await onTerminal({ TERM: "xterm", NO_COLOR: "1" });
  expect(plain).toMatch(/✓ 1 Do the job. +go +\d+\.\d s/);
  expect(plain).not.toMatch(/\[\d+m/);
});

test("`read` shows what a run read", async () => {
  const ws = new Workspace();
  tkApp(ws, FINISHES);
  ws.journey(APP + pressF5());
  const [verify] = (await ws.run()).all("verify");
  const { stdout } = await ws.start([
    "read",
    `runs/${verify.shot}`,
    "--cue",
    "job FINISHED",
    "--cue",
    "Jobs finished",
    "--json",
  ]);

  expect(JSON.parse(stdout)).toMatchObject([
    {
      text: verify.screen,
      cues: [
        { cue: "job FINISHED", seen: true, box: verify.cues[0].box },
        { cue: "Jobs finished", seen: false, box: null, closest: "Job finished" },
      ],
    },
  ]);
  expect(await ws.start(["read", "journey.ts"])).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining("journey.ts"),
  });
});
