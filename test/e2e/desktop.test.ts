import { readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { APP, FINISHES, pressF5, tkApp } from "../support/apps.js";
import { foreignDisplay } from "../support/display.js";
import { Workspace, expectStatus } from "../support/workspace.js";

const RECORDS_ENV = `import json
record("environments", json.dumps(dict(os.environ, FILES=os.listdir(os.environ["HOME"]), CWD=os.getcwd())) + "\\n")`;

const environments = (ws) =>
  ws
    .read("environments")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));

test("the app gets an empty home, a bus, SETUP's files and variables, and none of the user's keys or session", async () => {
  const ws = new Workspace();
  tkApp(ws, `${RECORDS_ENV}\n${FINISHES}`, "sub/app.py");
  ws.journey(
    `export const APP = App({ command: ["./app.py"], window: /^Pro/, env: { MINE: "1", UNWANTED: undefined } });
    export const SETUP = ({ home }) => { console.log("hello from SETUP"); fs.writeFileSync(home + "/seed", JSON.stringify(fs.readdirSync(home))); process.env.PORT = "81"; };
    ${pressF5(`check: ({ home, runDir }) => fs.readFileSync(home + "/seed", "utf8") === "[]" && fs.existsSync(runDir)`)}`,
    "sub/journey.ts",
  );
  const theirs = {
    ANTHROPIC_API_KEY: "k",
    GITHUB_TOKEN: "k",
    WAYLAND_DISPLAY: "w",
    XDG_CONFIG_HOME: "/x",
    UNWANTED: "1",
  };
  const result = await ws.run(["sub"], { env: { ...theirs, DBUS_SESSION_BUS_ADDRESS: "theirs", DISPLAY: "theirs" } });

  expectStatus(result, "passed", 0);
  const [env] = environments(ws);
  expect(Object.keys(env).filter((name) => name in theirs)).toEqual([]);
  expect(env).toMatchObject({ MINE: "1", PORT: "81", FILES: expect.arrayContaining(["seed"]), CWD: ws.path("sub") });
  expect(env.DBUS_SESSION_BUS_ADDRESS).toMatch(/^unix:/);
  expect(result.stderr).toContain("hello from SETUP");
  expect(readdirSync(ws.env.HOME)).toEqual([]);
  expect(ws.leftovers()).toEqual([]);
});

test("two runs started together share no display, home or log", async () => {
  const ws = new Workspace();
  tkApp(ws, `${RECORDS_ENV}\n${FINISHES}`);
  // Each waits for the other, so the two desktops are up at once.
  ws.journey(
    APP + pressF5(`settleMs: 30000, check: () => fs.readFileSync("environments", "utf8").split("\\n").length > 2`),
  );
  const results = await Promise.all([ws.run(), ws.run()]);

  for (const result of results) expectStatus(result, "passed", 0);
  const [a, b] = environments(ws);
  for (const name of ["DISPLAY", "HOME", "DBUS_SESSION_BUS_ADDRESS"]) expect(a[name]).not.toBe(b[name]);
  expect(results[0].json.runs[0].log).not.toBe(results[1].json.runs[0].log);
});

test("--keep leaves a desktop that the printed commands resume on and stop", async () => {
  const ws = new Workspace();
  tkApp(
    ws,
    `${RECORDS_ENV}
on("<F5>", lambda: (open(os.environ["HOME"] + "/state", "w").close(), say("Job finished")))
on("<F6>", lambda: os.path.exists(os.environ["WORKSPACE"] + "/fixed") and say("All over"))`,
  );
  ws.journey(
    `${APP} ${pressF5()} STEPS.push(Step({ goal: "End.", cands: act("end", press("F6")), done: "Over.", cues: ["All over"],
      tries: 1, check: ({ home }) => fs.existsSync(home + "/state") }));`,
    "it's here.ts",
  );
  const first = await ws.run(["it's here.ts", "--keep"]);
  expectStatus(first, "failed", 1);
  const printed = (label) => new RegExp(`${label} +(.*)`).exec(first.stderr)[1];
  const shell = (line) => ws.start(["-c", line], { command: ["sh"] });

  ws.write("fixed", "");
  const resumed = await ws.finish(shell(`${printed("Resume")} --json`));
  expectStatus(resumed, "passed", 0);
  expect(resumed.all("choice").map(({ step, id }) => [step, id])).toEqual([[2, "end"]]);
  expect(resumed.events[0].warnings).toEqual([]);
  expect(environments(ws)).toHaveLength(1);

  expect((await shell(printed("Stop"))).exitCode).toBe(0);
  expect(ws.leftovers()).toEqual([]);
});

test("FROM_STEP on a fresh desktop warns", async () => {
  const ws = new Workspace();
  tkApp(ws, FINISHES);
  ws.journey(`${APP} ${pressF5()} STEPS.unshift(Step({ goal: "Never.", cands: [], done: "No.", cues: ["Nowhere"] }));`);
  const result = await ws.run(undefined, { env: { FROM_STEP: "2" } });

  expectStatus(result, "passed", 0);
  expect(result.stderr).toContain("the earlier steps' state is not there");
});

test("--display starts the app only if no window matches, and stops only what it started", async () => {
  const ws = new Workspace();
  const display = await foreignDisplay(ws);
  const app = tkApp(ws, `${RECORDS_ENV}\n${FINISHES}`);
  ws.journey(APP + pressF5());
  const isApp = ({ argv }) => argv.includes("app.py");

  expectStatus(await ws.run(["journey.ts", "--display", display]), "passed", 0);
  expect(ws.processes().filter(isApp)).toEqual([]);

  void ws.start([], { command: [app], env: { DISPLAY: display } });
  ws.journey(`export const APP = App({ window: "Probe" }); ${pressF5()}`, "waits.ts");
  expectStatus(await ws.run(["waits.ts"], { env: { CUESTEP_DISPLAY: display } }), "passed", 0);
  ws.journey(pressF5(), "no-app.ts");
  const again = await ws.run(["journey.ts", "no-app.ts", "--display", display]);

  expectStatus(again, "passed", 0);
  expect(again.all("choice")[0].id).toBe("already-done");
  expect(environments(ws)).toHaveLength(2);
  expect(ws.processes().filter(isApp)).toHaveLength(1);
  expect((await ws.start(["stop", display])).stderr).toContain("nothing was stopped");
});

test("an absent() cue is not met by a window that is not drawn", async () => {
  const ws = new Workspace();
  tkApp(ws, "label.destroy()");
  ws.journey(`export const APP = App({ command: ["./app.py"], window: "Probe", startMs: 2500 });
    export const STEPS = [Step({ goal: "Look.", cands: [], done: "No error.", cues: [absent("Error")], settleMs: 200 })];`);
  const result = await ws.run();

  expectStatus(result, "failed", 1);
  expect(result.halt.detail).toContain("since the app shows nothing");
});

test("a 400 ms toast is seen beside a caret, a spinner and a clock", async () => {
  const ws = new Workspace();
  tkApp(
    ws,
    `entry = tk.Entry(root)
entry.pack()
entry.focus_set()
clock = tk.Label(root)
clock.pack()
canvas = tk.Canvas(root, width=48, height=48)
canvas.pack()
arc = canvas.create_arc(4, 4, 44, 44, extent=90, style="arc", width=4)
def tick(angle=0):
    canvas.itemconfig(arc, start=angle)
    clock.config(text="%.1f" % time.monotonic())
    root.after(30, tick, angle + 20)
tick()
on("<F5>", lambda: root.after(300, lambda: (say("Job finished"), root.after(400, say, ""))))`,
  );
  // A wait that did not end early would outlast the test.
  ws.journey(APP + pressF5("settleMs: 600000, tries: 1"));
  const result = await ws.run();

  expectStatus(result, "passed", 0);
  expect(result.all("verify")[0].screen).toContain("Job finished");
});
