import { cpSync } from "node:fs";
import path from "node:path";
import sharp from "sharp";
import { expect, test } from "vitest";
import { APP, gtkApp, stepsOf, tkApp } from "../support/apps.js";
import { connect } from "../support/mcp.js";
import { ROOT, Workspace } from "../support/workspace.js";

test("an agent tries the demo, writes a journey, lints it, runs it, and has a halt explained", async () => {
  const ws = new Workspace();
  cpSync(path.join(ROOT, "demo"), ws.path("shop"), { recursive: true });
  const { client, call, heard } = await connect(ws, {
    CUESTEP_SECRET_USER: "demo",
    CUESTEP_SECRET_WRONG: "quince-lantern-77",
  });
  expect((await client.listTools()).tools).toHaveLength(9);
  expect(await call("read_screen")).toMatchObject({ isError: true, text: expect.stringContaining("start_app first") });

  expect(await call("start_app", { command: ["./shop/app.py"] })).toMatchObject({ window: "Stockroom" });
  const screen = await call("read_screen", { cues: ["Welcome back"] });
  expect(screen.lines).toContainEqual({ text: "Welcome back", box: screen.cues[0].box });
  expect(await sharp(Buffer.from(screen.picture, "base64")).metadata()).toMatchObject({ width: 900, height: 620 });
  for (const [action, message] of [
    [{ type: "press", keys: ["ctrl-n"] }, 'Did you mean "ctrl+n"?'],
    [{ type: "typeText", text: "$nobody" }, "The secret $nobody is missing"],
    [{ type: "click", target: "No such button" }, "target-not-found"],
  ]) {
    expect(await call("act", { actions: [action], waitMs: 0 })).toMatchObject({
      isError: true,
      text: expect.stringContaining(message),
    });
  }

  const signIn = await call("act", {
    goal: "Sign in.",
    actions: [{ type: "typeText", text: "$user\nstockroom\n" }],
    cues: ["All items"],
    waitMs: 9000,
  });
  expect(signIn).toMatchObject({
    step: "Kept as step 1.",
    appeared: expect.arrayContaining(["Signed in as [secret]"]),
  });
  const weak = await call("act", {
    goal: "Open the form.",
    actions: [{ type: "press", keys: ["ctrl+n"] }],
    cues: ["Stockroom"],
    waitMs: 500,
  });
  expect(weak.step).toContain("held before the actions too");
  const form = await call("act", { goal: "Open the form.", actions: [], cues: ["New item", { never: "Error" }] });
  expect(form.step).toBe("Kept as step 2.");
  expect((await call("save_journey", { file: "steps/form.ts" })).source).toContain('press("ctrl+n")');
  expect((await call("save_journey", { file: "steps/form.ts" })).isError).toBe(true);
  await call("stop_app");

  expect(await call("lint_journey", { journey: "form" })).toMatchObject({ findings: [], journeys: 1 });
  expect(await call("run_journey", { journey: "form" })).toMatchObject({ status: "passed" });
  ws.write(
    "steps/form.ts",
    ws.read("steps/form.ts").replaceAll("$user", "$wrong").replace("settleMs: 9000", "tries: 1"),
  );
  expect(await call("run_journey", { journey: "form" })).toMatchObject({
    status: "failed",
    runs: [{ halt: { step: 1 } }],
  });
  expect(await call("explain_halt")).toMatchObject({
    text: expect.stringMatching(/\$wrong[^]*shop\/sign_in\.py/),
    picture: expect.any(String),
  });
  expect(heard.join()).not.toMatch(/lantern|Signed in as demo/);
  await client.close();
  expect(ws.leftovers()).toEqual([]);
});

test.each([
  ["its client closes", ({ client }) => client.close()],
  ["it is killed", ({ transport }) => process.kill(transport.pid, "SIGKILL")],
])("no desktop outlives the server when %s, with an app up and a run under way", async (_, end) => {
  const ws = new Workspace();
  tkApp(ws);
  ws.journey(`${APP}\n${stepsOf(["wait(60_000)", '"Never"'])}`);
  const server = await connect(ws);
  await server.call("start_app", { command: ["./app.py"] });
  const running = server.call("run_journey", { journey: "journey.ts" }).catch(() => undefined);
  await ws.untilEvent("choice");
  expect(ws.processes().filter(({ argv }) => argv.startsWith("Xvfb"))).toHaveLength(2);

  await end(server);
  await running;
  await expect.poll(() => ws.leftovers(), { timeout: 20_000 }).toEqual([]);
});

test("an agent is shown the widgets, and a step on them is saved as a file that passes", async () => {
  const ws = new Workspace();
  gtkApp(ws, 'box.add(Gtk.CheckButton(label="Send reminders"))');
  const { client, call } = await connect(ws);
  const target = { role: "checkbox", name: "Send reminders" };

  const { widgets } = await call("start_app", { command: ["./app.py"] });
  expect(widgets).toContainEqual(expect.stringContaining('checkbox "Send reminders" (not checked'));
  const actions = [{ on: true, target, type: "setChecked" }];
  expect(await call("act", { goal: "Tick it.", actions, cues: [{ ...target, checked: true }] })).toMatchObject({
    step: "Kept as step 1.",
  });
  await call("save_journey", { file: "tick.ts" });
  await client.close();

  expect(ws.read("tick.ts")).toContain('setChecked({ role: "checkbox", name: "Send reminders" }, true)');
  expect((await ws.run(["tick.ts", "--strict"])).exitCode).toBe(0);
});
