import { cpSync, existsSync, readFileSync } from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { APP, stepsOf, tkApp } from "../support/apps.js";
import { repository } from "../support/repository.js";
import { sentryEnvelope, service } from "../support/service.js";
import { ROOT, Workspace } from "../support/workspace.js";

async function cycle(ws, journey, flags, env = {}) {
  const { exitCode, stdout, stderr } = await ws.start(["cycle", journey, ...flags, "--json"], { env });
  return { exitCode, stderr, ...JSON.parse(stdout) };
}

function expectEnd(ws, result, reason, exitCode) {
  expect([result.reason, result.exitCode], result.stderr).toEqual([reason, exitCode]);
  expect(result.stderr).toContain(`cycle: ${reason}.`);
  expect(ws.leftovers()).toEqual([]);
}

/** It knows nothing of the app: it moves down whichever top-aligned widget the prompt leads it to. */
const TOAST_AGENT = `
import { readFileSync, writeFileSync } from "node:fs";
const prompt = readFileSync(0, "utf8");
if (!/Missing: "Blue mug"/.test(prompt) || !/^Item saved$/m.test(prompt)) process.exit(1);
for (const file of new Set(prompt.match(/[\\w/]+\\.py/g))) {
  writeFileSync(file, readFileSync(file, "utf8").replace(/valign=Gtk.Align.START, margin_top=\\d+/, "valign=Gtk.Align.END, margin_bottom=56"));
}`;

test("the covering toast is found from the prompt alone, fixed, committed, and green from step 1", async () => {
  const ws = new Workspace();
  cpSync(path.join(ROOT, "demo"), ws.path("demo"), {
    recursive: true,
    filter: (file) => !file.includes("__pycache__"),
  });
  for (const name of ["demo_submit.ts", "demo_open_form.ts"])
    cpSync(path.join(ROOT, "steps", name), ws.path("steps", name));
  ws.write("demo/toast.py", ws.read("demo/toast.py").replace('switches.bug == "toast-covers-item"', "True"));
  const git = repository(ws);
  ws.write("demo/README.md", "My uncommitted words.\n");
  const sentry = await service();
  const echt = await service();
  const stage = (name) => [`--${name}`, `echo ${name} "$CUESTEP_COMMIT" >> home/stages`];
  const flags = [
    "--agent",
    `node ${ws.write("home/agent.mjs", TOAST_AGENT)}`,
    ...["test", "release", "install"].flatMap(stage),
  ];
  const result = await cycle(ws, "demo_submit", flags, { SENTRY_DSN: sentry.dsn, ECHT_URL: echt.url, ECHT_TOKEN: "t" });

  expectEnd(ws, result, "fixed", 0);
  const [halted, proof] = result.runs;
  const commit = git("rev-parse", "HEAD");
  expect([halted.halt.step, proof.status]).toEqual([4, "passed"]);
  expect(JSON.parse(readFileSync(proof.log, "utf8").split("\n")[0])).toMatchObject({ fromStep: 1, commit });
  expect(result.rounds).toMatchObject([{ run: halted.run, changed: ["demo/toast.py"], commit, rerun: proof.run }]);
  expect(JSON.parse(readFileSync(result.chain)).rounds).toEqual(result.rounds);
  expect(readFileSync(result.rounds[0].prompt, "utf8")).toContain("Goal: Save it.");
  expect(git("show", "--name-only", "--format=%(trailers:key=Cuestep-Run,valueonly)").split(/\n+/)).toEqual([
    halted.run,
    "demo/toast.py",
  ]);
  expect([ws.read("demo/README.md"), git("tag"), ws.read("home/stages")]).toEqual([
    "My uncommitted words.\n",
    "",
    `test \nrelease ${commit}\ninstall ${commit}\n`,
  ]);
  const link = { run: halted.run, commit, rerun: proof.run, outcome: "fixed" };
  expect(sentry.requests.map((each) => sentryEnvelope(each).event.tags)).toMatchObject([
    { reason: "postcondition" },
    link,
  ]);
  expect(echt.requests.map(({ body }) => JSON.parse(body).events[0].attributes)).toMatchObject([
    { status: "failed" },
    { status: "passed" },
    link,
  ]);
});

/** An app that shows what is in reply.txt on F5, with a journey that wants "Job finished" there. */
function brokenApp(ws) {
  ws.write("reply.txt", "Job refused");
  tkApp(ws, 'on("<F5>", lambda: say(open(os.path.join(os.environ["WORKSPACE"], "reply.txt")).read()))');
  ws.write("cues.ts", 'export const CUE = "Job finished";');
  const steps = stepsOf(["", '"Ready to go"'], ['press("F5")', "CUE", "settleMs: 700"]);
  ws.journey(`import { CUE } from "./cues.js";\n${APP}\n${steps}`);
  return repository(ws);
}
const FIX = "printf 'Job finished' > reply.txt";
const SMALL = ["--size", "800x500"];

test.each([
  ["weakens what the step file imports", ["--agent", "sed -i s/finished/refused/ cues.ts"], "tampered", "cues.ts", 1],
  ["changes nothing", ["--agent", "cat"], "no-change", "the same halt came back: step 2", 2],
  [
    "breaks the tests",
    ["--agent", FIX, "--test", "! grep finished reply.txt"],
    "tests-failed",
    "Nothing was released",
    1,
  ],
  ["hangs", ["--agent", "setsid sleep 600 & sleep 600", "--agent-timeout", "300ms"], "agent-timeout", "0.3 s", 1],
  ["is missing", ["--agent", "no-such-agent -p"], "agent-missing", "no-such-agent: not found", 1],
  ["needs a person", ["--agent", `${FIX}; echo 'ME: Renew the licence.'`], "handoff", "ME: Renew the licence.", 1],
])("an agent that %s ends red", async (_, flags, reason, detail, runs) => {
  const ws = new Workspace();
  const git = brokenApp(ws);
  const result = await cycle(ws, "journey.ts", [...flags, "--release", "touch released", ...SMALL]);

  expectEnd(ws, result, reason, 1);
  expect([result.detail, result.runs.length]).toEqual([expect.stringContaining(detail), runs]);
  expect([existsSync(ws.path("released")), git("rev-list", "--count", "HEAD")]).toEqual([false, "1"]);
});

test("Claude Code gets failing tests back in the same session, and a kept desktop is resumed before the proof", async () => {
  const ws = new Workspace();
  const answer = {
    type: "result",
    subtype: "success",
    is_error: false,
    result: "Done.",
    session_id: "s-1",
    total_cost_usd: 0.75,
  };
  const script = `echo "$*" >> home/args; ${FIX}; grep -q '^the docs are stale' && touch docs; echo '${JSON.stringify(answer)}' | sed "s/0.75/$(test -e docs && echo 1.5 || echo 0.75)/"`;
  ws.write("home/bin/claude", `#!/bin/sh\n${script}`, 0o755);
  const git = brokenApp(ws);
  const flags = ["--test", "test -e docs || ! echo the docs are stale", "--max-cost", "2", "--keep", ...SMALL];
  const result = await cycle(ws, "journey.ts", flags, { PATH: `${ws.path("home/bin")}:${process.env.PATH}` });
  await ws.start(["stop", [...result.stderr.matchAll(/ stop (:\d+)/g)].at(-1)[1]]);

  expectEnd(ws, result, "fixed", 0);
  const headless = "-p --output-format json --permission-mode acceptEdits --max-turns 40 --max-budget-usd";
  const rerun = /## Rerun\n+```sh\n(.*)/.exec(readFileSync(result.rounds[0].prompt, "utf8"))[1];
  const allowed = `--allowedTools Bash(test -e docs) Bash(! echo the docs are stale) Bash(${rerun})`;
  expect(ws.read("home/args")).toBe(`${headless} 2 ${allowed}\n${headless} 1.25 --resume s-1 ${allowed}\n`);
  expect([result.cost, result.rounds.map(({ tests }) => tests)]).toEqual([1.5, ["failed", "passed"]]);
  const starts = result.runs.map(({ log }) => JSON.parse(readFileSync(log, "utf8").split("\n")[0]));
  expect(starts.map(({ fromStep }) => fromStep)).toEqual([1, 2, 1]);
  expect(git("show", "--name-only", "--format=")).toBe("docs\nreply.txt");
});

test("a broken run goes to a person, and a cycle that could prove nothing is refused", async () => {
  const ws = new Workspace();
  ws.journey(`${APP}\n${stepsOf(["", '"Ready"'])}`);
  const refusal = async (...flags) => (await cycle(ws, "journey.ts", flags)).error;
  expect(await refusal()).toContain("no git repository");
  repository(ws);
  expect(await refusal("--judge", "mock")).toContain("cannot prove a fix");
  const result = await cycle(ws, "journey.ts", ["--agent", "touch called", ...SMALL]);

  expectEnd(ws, result, "handoff", 3);
  expect([result.detail, existsSync(ws.path("called"))]).toEqual([
    expect.stringContaining("ME: Check that the app is built"),
    false,
  ]);
});
