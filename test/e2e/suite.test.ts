import { existsSync, readFileSync, readdirSync, rmSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { execa } from "execa";
import { Job } from "kubernetes-models/batch/v1";
import { expect, test, vi } from "vitest";
import { parse } from "yaml";
import { APP, FINISHES, pressF5, stepsOf, tkApp } from "../support/apps.js";
import { CUESTEP, ROOT, Workspace, expectStatus } from "../support/workspace.js";

const WAIT = { timeout: 60_000 };
const FAILS = stepsOf(["", `"Never"`, "settleMs: 100"]);
const statuses = ({ json }) =>
  Object.fromEntries(json.runs.map(({ stepfile, status }) => [stepfile.split("/").at(-1), status]));

/** A journey that writes down which display it has, and then waits to be let go. */
const held = (name) => `export const SETUP = async ({ env }) => {
  fs.writeFileSync("${name}", env.XAUTHORITY);
  while (!fs.existsSync("${name}-may-go")) await new Promise((resolve) => setTimeout(resolve, 20));
}; ${pressF5()}`;

function suite(journeys, app = FINISHES) {
  const ws = new Workspace();
  tkApp(ws, app, "steps/app.py");
  ws.write("steps/README.md", "# Our journeys\n\n1. Run them.\n");
  ws.write("steps/helper.ts", `// Not a journey, though it says: export const STEPS\nexport const shared = 1;`);
  for (const [name, body] of Object.entries(journeys)) ws.journey(APP + body, `steps/${name}.ts`);
  return ws;
}

test("a journey that crashes, hangs or exits costs the others nothing, and JUnit tells failed from broken", async () => {
  const ws = suite({
    a_exits: `process.exit(0); ${pressF5()}`,
    b_throws: `throw new Error("<boom>"); ${pressF5()}`,
    c_spins: `export const TIMEOUT_MS = 6000; export const SETUP = () => { for (;;); }; ${pressF5()}`,
    d_kills: pressF5(`check: () => process.kill(process.pid, "SIGKILL")`),
    e_fails: FAILS,
    f_passes: pressF5(),
  });
  const result = await ws.run(["steps", "--workers", "2", "--junit", "out/junit.xml"], {
    env: { GITHUB_ACTIONS: "true" },
  });

  expectStatus({ ...result, events: [] }, "failed", 1);
  expect(Object.values(statuses(result))).toEqual(["broken", "broken", "broken", "broken", "failed", "passed"]);
  expect(result.stderr).toContain("6 runs: 1 passed, 1 failed, 4 broken");
  expect(result.stderr).toContain("::error file=steps/e_fails.ts,line=6,title=steps/e_fails.ts%3A failed::Step 1");
  const counts = "concat(count(//testcase), count(//failure), count(//error))";
  expect((await execa("xmllint", ["--xpath", counts, ws.path("out/junit.xml")])).stdout).toBe("614");
  expect(ws.leftovers()).toEqual([]);
});

test("the Kubernetes Job is valid; its shards run each journey once, merge as one machine, and a lost one shows", async () => {
  const job = parse(readFileSync(`${ROOT}/ci/kubernetes.yml`, "utf8"));
  new Job(job).validate();
  const [{ command, args, env }] = job.spec.template.spec.containers;
  expect(env[0]).toEqual({ name: "SHARDS", value: String(job.spec.completions) });

  const ws = suite({ a: pressF5(), b: FAILS, c: pressF5() });
  const script = args[0].replace("npx cuestep", CUESTEP.join(" "));
  for (const index of [0, 1]) {
    await ws.start([script], {
      command,
      env: { JOB_COMPLETION_INDEX: String(index), SHARDS: "2", RUNS: `shards/${index}`, CUESTEP_SUITE_ID: "x" },
    });
  }
  const alone = await ws.run(["steps/*.ts"]);
  const merged = await ws.run(["report", "shards", "--check", "-o", "merged.xml"]);
  expect(merged.json.runs).toHaveLength(3);
  expect([merged.exitCode, merged.json.status, statuses(merged)]).toEqual([
    alone.exitCode,
    alone.json.status,
    statuses(alone),
  ]);

  rmSync(ws.path("shards/1"), { recursive: true });
  const partial = await ws.run(["report", "shards", "-o", "merged.xml"]);
  expect(Object.values(statuses(partial))).toEqual(["passed", "passed"]);
  expect([partial.exitCode, partial.json.status]).toEqual([3, "broken"]);
  expect(ws.read("merged.xml")).toContain("No log came from shard 2/2");
  rmSync(ws.path("shards/0"), { recursive: true });
  expectStatus(await ws.run(["report", "shards"]), "error", 2);
});

test("a folder is set up once, and its journeys start from copies of one signed-in home", async () => {
  const ws = new Workspace();
  tkApp(
    ws,
    `session = os.environ["HOME"] + "/session"
say("Welcome " + os.environ["GUEST"] if os.path.exists(session) else "Please sign in")
on("<F5>", lambda: (record("order", "sign in,"), open(session, "w").close(), say("Job finished")))
on("<F6>", lambda: (os.remove(session), say("Signed out")))`,
  );
  ws.write(
    "_setup.ts",
    `import fs from "node:fs";
    export const SETUP = () => { fs.appendFileSync("order", "setup,"); process.env.GUEST = "Ada"; };
    export const TEARDOWN = () => fs.appendFileSync("order", "teardown");`,
  );
  ws.journey(APP + pressF5(), "sign_in.ts");
  const signsOut = (home) => `export const APP = App({ command: ["../app.py"], window: "Probe", home: "${home}" });
    ${stepsOf(["", `"Welcome Ada"`], [`press("F6")`, `"Signed out"`])}`;
  ws.journey(signsOut("../sign_in.ts"), "suite/out.ts");

  const result = await ws.run(["suite", "--repeat", "2", "--workers", "2"]);
  expectStatus(result, "passed", 0);
  expect(result.json.runs).toHaveLength(2);
  expect(ws.read("order")).toBe("setup,sign in,teardown");
  expect((await ws.run(["report", "runs"])).json.runs).toHaveLength(2);

  expect((await ws.run(["sign_in.ts", "--save-home", "suite"])).stderr).toContain("is not a saved home");
  expectStatus(await ws.run(["sign_in.ts", "--save-home", "homes/ada"]), "passed", 0);
  ws.journey(signsOut("../homes/ada"), "suite/out.ts");
  expectStatus(await ws.run(["suite"]), "passed", 0);
  expect(readdirSync(ws.path("homes/ada"))).toContain("session");
  expect(ws.leftovers()).toEqual([]);
});

/** A step file of constants alone. */
const constant = (cue, more = "") => `import { App, Step, checkFile, press } from "cuestep";
${APP} export const STEPS = [Step({ goal: "Go.", actions: [press("F5")], cues: [${cue}], settleMs: 500, ${more} })];`;

test.each(["1", "2"])("with %s workers, only a file with code or a check is imported again to run", async (workers) => {
  const ws = suite({ code: pressF5() });
  ws.write("steps/a.ts", constant("/Job fin/"));
  ws.write("steps/b.ts", constant(`"Never"`, "tries: 1"));
  ws.write("steps/c.ts", constant(`"Job finished"`, `check: checkFile({ path: "missing.txt" })`));
  ws.write(
    "steps/d.feature",
    `Feature: D
    Scenario: D
      Given I start "./app.py" with the window "Probe"
      When I press F5
      Then I should see "Job finished"`,
  );
  const counter = ws.write(
    "count.cjs",
    `if (process.send && /host.main/.test(process.argv[1])) {
      const { send } = process;
      process.send = (reply) => (reply.id === 1 && require("fs").appendFileSync("hosts", "x"), send.call(process, reply));
    }`,
  );
  const result = await ws.run(["steps", "--workers", workers], { env: { NODE_OPTIONS: `--require ${counter}` } });

  expect(Object.values(statuses(result))).toEqual(["passed", "failed", "failed", "passed", "passed"]);
  expect(result.json.runs[2].halt.detail).toContain("missing.txt");
  expect(ws.read("hosts")).toBe("xxx");
  expect(ws.leftovers()).toEqual([]);
});

test("a file of constants runs as it is now, whatever other code did to it or to its values", async () => {
  const ws = suite({ a: `import { STEPS as B } from "./b.js"; B[0].cues.push("Never"); ${pressF5()}` });
  ws.write("steps/b.ts", constant(`"Job finished"`));
  ws.write("steps/c.ts", constant(`"Job finished"`));
  ws.write("edited.ts", constant(`"Never"`, "tries: 1"));
  ws.write(
    "_setup.ts",
    `import fs from "node:fs"; export const SETUP = () => fs.copyFileSync("edited.ts", "steps/c.ts");`,
  );

  expect(statuses(await ws.run(["steps"]))).toEqual({ "a.ts": "passed", "b.ts": "passed", "c.ts": "failed" });
});

test("a folder's failed SETUP breaks its journeys, and its failed TEARDOWN the suite", async () => {
  const ws = suite({ a: pressF5() });
  ws.write(
    "steps/_setup.ts",
    `export const SETUP = () => { throw "no server"; }; export const TEARDOWN = () => { throw "stuck"; };`,
  );
  const result = await ws.run(["steps"]);

  expectStatus(result, "broken", 3);
  expect(result.halt.detail).toBe("SETUP of steps/_setup.ts failed: no server");
  expect(result.json.faults).toEqual(["TEARDOWN of steps/_setup.ts failed: stuck"]);
});

test("tags and --grep select, --bail stops, and what matches nothing is exit 2", async () => {
  const ws = suite({
    a: `export const TAGS = ["smoke"]; ${FAILS}`,
    b: `export const TAGS = ["@smoke", "slow"]; ${pressF5()}`,
    c: pressF5(),
  });
  const expanded = readdirSync(ws.path("steps")).map((name) => `steps/${name}`);

  const bailed = await ws.run([...expanded, "--grep", "@smoke", "--bail"]);
  expect([statuses(bailed), bailed.json.notRun]).toEqual([{ "a.ts": "failed" }, ["steps/b.ts"]]);
  expect(bailed.stderr).toContain("Not a journey, so left out: steps/README.md");
  expect(ws.leftovers()).toEqual([]);
  for (const args of [
    ["steps/**/z*.ts"],
    ["steps", "--tag", "nightly"],
    ["steps", "--tag", "slow", "--grep-invert", "b\\.ts"],
  ]) {
    expectStatus(await ws.run(args), "error", 2);
  }
});

test("the next journey's display starts ahead, serves no other, and is replaced if it dies as it waits", async () => {
  const ws = suite({ a: held("a"), b: held("b"), c: held("c") });
  const servers = () => ws.processes().filter(({ argv }) => argv.startsWith("Xvfb"));
  const spareBeside = (name) => vi.waitUntil(() => servers().find(({ argv }) => !argv.includes(ws.read(name))), WAIT);
  const reach = (name) => expect.poll(() => ws.read(name), WAIT).toContain("Xauthority");
  const running = ws.start(["steps", "--json"]);

  await reach("a");
  const used = await spareBeside("a");
  ws.write("a-may-go", "");
  await reach("b");
  expect(used.argv).toContain(ws.read("b"));

  const killed = await spareBeside("b");
  process.kill(killed.pid, "SIGKILL");
  await expect.poll(() => existsSync(`/proc/${killed.pid}`), WAIT).toBe(false);
  ws.write("b-may-go", "");
  await reach("c");
  expect(servers().map(({ argv }) => argv)).toEqual([expect.stringContaining(ws.read("c"))]);
  ws.write("c-may-go", "");

  expectStatus(await ws.finish(running), "passed", 0);
  expect(ws.leftovers()).toEqual([]);
});

test("the command waits until a display that a worker started in vain is cleared away", async () => {
  const ws = suite({ a: held("a"), b: held("b") });
  const find = (start, has) => ws.processes().find(({ argv }) => argv.startsWith(start) && has(argv));
  const isUsed = (argv) => ["a", "b"].some((name) => argv.includes(ws.read(name)));
  const running = ws.start(["steps", "--workers", "2", "--json"]);
  for (const name of ["a", "b"]) await expect.poll(() => ws.read(name), WAIT).toContain("Xauthority");
  const spare = await vi.waitUntil(() => find("Xvfb", (argv) => !isUsed(argv)), WAIT);
  const janitor = find("/bin/sh", (argv) => argv.includes(/(\S+)\/Xauthority/.exec(spare.argv)[1]));
  process.kill(janitor.pid, "SIGSTOP");
  for (const name of ["a", "b"]) ws.write(`${name}-may-go`, "");
  await vi.waitUntil(() => !find("Xvfb", isUsed), WAIT);

  expect(await Promise.race([running.then(() => "ended"), sleep(1500, "waiting")])).toBe("waiting");
  process.kill(janitor.pid, "SIGCONT");
  expectStatus(await ws.finish(running), "passed", 0);
  expect(ws.leftovers()).toEqual([]);
});

test("Ctrl-C ends every worker's run properly", async () => {
  const waits = pressF5("settleMs: 600000");
  const ws = suite({ a: waits, b: waits, c: waits }, `on("<F5>", lambda: record("pressed", "x"))`);
  const running = ws.start(["steps", "--workers", "2", "--json"]);
  await expect.poll(() => ws.read("pressed"), { timeout: 60_000 }).toBe("xx");
  process.kill(running.pid, "SIGINT");
  const result = await ws.finish(running);

  expectStatus(result, "broken", 130);
  expect(result.json).toMatchObject({
    runs: [{ halt: { reason: "interrupted" } }, { halt: { reason: "interrupted" } }],
    notRun: ["steps/c.ts"],
  });
  expect(ws.leftovers()).toEqual([]);
});
