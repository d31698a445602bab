import { expect, test } from "vitest";
import { APP, FINISHES, pressF5, tkApp } from "../support/apps.js";
import { Workspace, expectStatus } from "../support/workspace.js";

const TEARDOWN = `export const TEARDOWN = ({ home }) => fs.writeFileSync("torn-down", String(fs.existsSync(home)));`;
/** Helpers that ignore SIGTERM: one leaves the app's session, and one drops its environment. */
const STUBBORN = `import subprocess
subprocess.Popen(["sh", "-c", "trap '' TERM; sleep 300", os.environ["WORKSPACE"]], start_new_session=True)
subprocess.Popen(["/bin/sh", "-c", "trap '' TERM; while :; do sleep 1; done", os.environ["WORKSPACE"]], env={})`;

function expectCleanHalt(ws, result, [status, exitCode, reason, detail]) {
  expectStatus(result, status, exitCode);
  expect(result.halt).toMatchObject({ reason, detail: expect.stringMatching(detail) });
  expect(result.stderr).toContain(result.halt.detail.split("\n")[0]);
  expect(result.stderr).not.toMatch(/\n +at .*(dist|node:)/);
  expect(ws.leftovers()).toEqual([]);
}

const app = (fields) => `export const APP = App({ window: "Probe", ${fields} });`;

test.each([
  [
    "crashes",
    `on("<F5>", lambda: (print("boom", file=sys.stderr, flush=True), os.abort()))`,
    APP,
    "settleMs: 60000",
    ["failed", 1, "app-exited", /killed by SIGABRT.*\nboom/],
  ],
  ["exits at its start", `sys.exit("no config")`, APP, "", ["failed", 1, "app-exited", /status 1.*\nno config/]],
  [
    "hangs",
    `${STUBBORN}\non("<F5>", lambda: time.sleep(300))`,
    APP,
    "settleMs: 300, tries: 2",
    ["failed", 1, "postcondition", /The app is not responding/],
  ],
  [
    "never opens a window",
    "time.sleep(300)",
    app(`command: ["./app.py"], startMs: 700`),
    "",
    ["broken", 3, "timeout", /No window with "Probe".*0.7 s.*none/],
  ],
  [
    "has another title",
    `root.title("Other")`,
    app(`command: ["./app.py"], startMs: 3000`),
    "",
    ["broken", 3, "timeout", /Windows on the screen: "Other"/],
  ],
  ["does not exist", "", app(`command: ["./nothing"]`), "", ["broken", 3, "setup", /nothing does not exist/]],
  [
    "is not on the PATH",
    "",
    app(`command: ["no-such-app"]`),
    "",
    ["broken", 3, "setup", /no-such-app is not on the PATH/],
  ],
  ["is not executable", "", app(`command: ["./journey.ts"]`), "", ["broken", 3, "setup", /not an executable/]],
])("an app that %s", async (_, body, appExport, more, expected) => {
  const ws = new Workspace();
  tkApp(ws, body);
  ws.journey(appExport + TEARDOWN + pressF5(more));

  expectCleanHalt(ws, await ws.run(), expected);
  expect(ws.read("torn-down")).toBe("true");
});

test.each([
  [
    "a check that spins for ever",
    "",
    "settleMs: 1000, check() { for (;;); }",
    ["broken", 3, "timeout", /check did not return in 11 s/],
  ],
  ["a check that exits", "", "check: () => process.exit(0)", ["broken", 3, "setup", /exited with status 0/]],
  ["a check that returns nothing", "", "settleMs: 1000, check() {}", ["failed", 1, "check", /returned undefined/]],
  [
    "a SETUP that throws",
    `export const SETUP = () => { throw new Error("no database"); };`,
    "",
    ["broken", 3, "setup", /SETUP failed: no database\n.*journey.ts:\d+/],
  ],
])("%s", async (_, exports, more, expected) => {
  const ws = new Workspace();
  tkApp(ws, FINISHES);
  ws.journey(APP + TEARDOWN + exports + pressF5(more));

  expectCleanHalt(ws, await ws.run(), expected);
  expect(ws.read("torn-down")).toBe("true");
});

async function startWaiting(ws) {
  tkApp(ws, STUBBORN);
  ws.journey(APP + TEARDOWN + pressF5("settleMs: 600000"));
  const running = ws.start(["journey.ts", "--json"]);
  await ws.untilEvent("act");
  return { running };
}

test("an X server that dies", async () => {
  const ws = new Workspace();
  const { running } = await startWaiting(ws);
  process.kill(ws.processes().find(({ argv }) => argv.startsWith("Xvfb")).pid, "SIGKILL");

  expectCleanHalt(ws, await ws.finish(running), ["broken", 3, "desktop-error", /X server/]);
});

test.each([
  ["SIGINT", 130],
  ["SIGTERM", 143],
])("%s", async (signal, exitCode) => {
  const ws = new Workspace();
  const { running } = await startWaiting(ws);
  process.kill(running.pid, signal);

  expectCleanHalt(ws, await ws.finish(running), ["broken", exitCode, "interrupted", new RegExp(signal)]);
  expect(ws.read("torn-down")).toBe("true");
});

test("nothing is left after a SIGKILL, and the log still reads", async () => {
  const ws = new Workspace();
  const { running } = await startWaiting(ws);
  process.kill(running.pid, "SIGKILL");

  await expect.poll(() => ws.leftovers(), { timeout: 30_000 }).toEqual([]);
  expect(ws.events()).toMatchObject({
    status: "broken",
    cutOff: true,
    events: [{ event: "start" }, {}, { event: "act" }],
  });
});

test.each(["journey.ts/runs", "/proc/cuestep/runs"])("the unwritable runs folder %s", async (folder) => {
  const ws = new Workspace();
  ws.journey(APP + pressF5());
  const result = await ws.run(["journey.ts", "--runs-dir", folder]);

  expectStatus(result, "error", 2);
  expect(result.stderr).toContain(`Cannot write to the runs folder ${folder}`);
  expect(ws.leftovers()).toEqual([]);
});

test("a runs folder that goes away during the run", async () => {
  const ws = new Workspace();
  tkApp(ws, FINISHES);
  ws.journey(`${APP} ${TEARDOWN} export const SETUP = () => fs.rmSync("runs", { recursive: true }); ${pressF5()}`);
  const { exitCode, stderr } = await ws.start(["journey.ts"]);

  expect(exitCode).toBe(3);
  expect(stderr).toContain("The runs folder can no longer be written");
  expect(ws.read("torn-down")).toBe("true");
  expect(ws.leftovers()).toEqual([]);
});

test("programs that are missing are named, with their packages", async () => {
  const ws = new Workspace();
  ws.journey(APP + pressF5());

  expectCleanHalt(ws, await ws.run(undefined, { env: { PATH: ws.dir } }), [
    "broken",
    3,
    "desktop-error",
    /apt-get install xvfb openbox dbus/,
  ]);
});
