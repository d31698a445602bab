import { existsSync } from "node:fs";
import { expect, onTestFinished, test } from "vitest";
import { Halt, UsageError, launch, run } from "../../dist/api.js";
import { absent, click, never, press, typeText } from "../../dist/index.js";
import { APP, FINISHES, pressF5, tkApp } from "../support/apps.js";
import { Workspace } from "../support/workspace.js";

async function launched(body, options = {}) {
  const ws = new Workspace();
  const command = [tkApp(ws, body)];
  const app = await launch({ command, window: "Probe", env: { WORKSPACE: ws.dir }, settleMs: 1500, ...options });
  onTestFinished(() => app.close().catch(() => undefined));
  return { ws, app };
}

test("`run` gives what --json prints, and each event as it is logged, from workers too", async () => {
  const ws = new Workspace();
  tkApp(ws, FINISHES);
  const journeys = [
    ws.journey(APP + pressF5(), "a.ts"),
    ws.journey(APP + pressF5("tries: 1, settleMs: 300").replace("F5", "F6"), "b.ts"),
  ];
  const events = [];
  const options = { workers: 2, runsDir: ws.path("runs"), size: "800x600", timeout: "1m", junit: ws.path("out.xml") };
  const result = await run(journeys, { ...options, onEvent: ({ event }, log) => events.push([event, log]) });
  const printed = JSON.parse((await ws.start(["report", "runs", "--json"])).stdout);

  expect(result).toMatchObject({
    status: "failed",
    runs: [{ status: "passed" }, { halt: { reason: "postcondition" } }],
  });
  expect(result).toEqual(printed);
  expect(events.filter(([, log]) => log === result.runs[0].log).map(([event]) => event)).toEqual(
    "start choice act verify end".split(" "),
  );
  expect(ws.read("out.xml")).toContain("<failure");
});

test("an `onEvent` that throws ends the run properly, and is what `run` rejects with", async () => {
  const ws = new Workspace();
  tkApp(ws, FINISHES);
  const onEvent = ({ event }) => expect(event).not.toBe("choice");

  await expect(run(ws.journey(APP + pressF5()), { runsDir: ws.path("runs"), onEvent })).rejects.toThrow("choice");
  expect(ws.events().events.at(-1)).toMatchObject({ event: "end", status: "broken" });
  expect(ws.processes()).toEqual([]);
});

test.each([
  [() => run("steps", { worker: 2 }), 'Unknown key "worker". Did you mean "workers"?'],
  [() => run("steps", { workers: 0 }), "workers: Give a whole number"],
  [() => run("steps", { timeout: "soon" }), "timeout: Give a time"],
  [() => run("steps", { lock: true, frozen: true }), "both lock and frozen"],
  [() => run({ workers: 2 }), "Its options come second"],
  [() => run("no-such-journey.ts"), "no-such-journey.ts"],
  [() => launch({ command: "./app", window: "W" }), "command: Must be a list"],
  [() => launch({ command: ["app"], windw: "W" }), 'Did you mean "window"?'],
  [() => launch({ window: "W" }), "needs the app's command"],
])("bad input is refused with its cause: %#", async (call, message) => {
  const error = await call().catch((thrown) => thrown);

  expect(error).toBeInstanceOf(UsageError);
  expect(error.message).toContain(message);
});

test("`expect` rejects with the halt's story, and the app can be used on", async () => {
  const { ws, app } = await launched(`${FINISHES}\non("<F6>", lambda: say("Job not finished"))`);
  await app.do(press("F6"));
  const halt = await app.expect("Job finished", absent("Error")).catch((error) => error);

  expect(halt).toBeInstanceOf(Halt);
  expect(halt.reason).toBe("postcondition");
  expect(halt.message).toMatch(/closest: "Job not finished"[^]*- Ready to go/);
  await expect(app.do(click("Nowhere"))).rejects.toMatchObject({ reason: "target-not-found" });
  await expect(app.do(click("Ready", { force: true }))).rejects.toThrow('Unknown key "force"');
  await app.do(press("F5"));
  await app.expect("Job finished");
  await app.close();
  expect([existsSync(app.home), ws.processes()]).toEqual([false, []]);
  await expect(app.expect("Job finished")).rejects.toThrow("has been closed");
});

test("a launched app is held to the rules of a verdict", async () => {
  const flash = `on("<F6>", lambda: (say("Error"), root.after(400, lambda: say("Job finished"))))`;
  const { app } = await launched(flash, { strict: true });
  await app.expect("Ready to go");
  await app.do(press("F7"));
  await expect(app.expect("Ready to go")).rejects.toThrow("held before the action");
  await app.do(press("F6"));
  await expect(app.expect("Job finished", never("Error"))).rejects.toThrow("must never show");
});

test("a secret is typed by its name, and is in nothing that is read", async () => {
  const entry = `entry = tk.Entry(root)\nentry.pack()\nentry.focus()`;
  const { app } = await launched(entry, { secrets: { word: "walnut-harbour" } });
  await app.do(typeText("$word"));

  expect(await app.read()).toContain("[secret]");
  await expect(app.expect("Nowhere")).rejects.not.toThrow("walnut");
  await expect(app.do(typeText("$nobody"))).rejects.toThrow("The secret $nobody is missing");
});

test("a crash that no call has told of rejects `close`, and an abort leaves nothing running", async () => {
  const crashing = await launched(`on("<F5>", lambda: root.after(300, lambda: os._exit(3)))`);
  await crashing.app.do(press("F5"));
  await expect.poll(() => crashing.ws.processes(), { timeout: 20_000 }).toEqual([]);
  const stop = new AbortController();
  const { ws, app } = await launched("", { signal: stop.signal, settleMs: 60_000 });
  const waiting = app.expect("Nowhere");
  stop.abort();

  await expect(waiting).rejects.toMatchObject({ reason: "interrupted" });
  await expect.poll(() => ws.processes(), { timeout: 20_000 }).toEqual([]);
  await expect(crashing.app.close()).rejects.toMatchObject({ reason: "app-exited" });
});
