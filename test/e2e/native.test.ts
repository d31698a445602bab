import path from "node:path";
import { afterAll, beforeAll, describe, expect, test, vi } from "vitest";
import { DEFAULT_SIZE } from "../../src/desktop/desktop.js";
import { Display } from "../../src/desktop/x11/display.js";
import { APP, gtkApp, stepsOf } from "../support/apps.js";
import { conformance, eventually, launchDesktop } from "../support/conformance.js";
import { GTK } from "../support/gtk-probe.js";
import { DEMO_SUBMIT, Workspace, expectStatus } from "../support/workspace.js";

const signal = new AbortController().signal;
/** With Openbox's frame. */
const FRAMED = { ...GTK, window: { width: 702, height: 387 }, inset: { x: 1, y: 22 } };

// It stands for the user's own desktop. xa11y connects once in a process, so all tests share it.
const display = new Display(() => undefined);
beforeAll(async () => {
  // The height of a title bar goes by the font that the machine has for "sans".
  vi.stubEnv("FONTCONFIG_FILE", path.join(import.meta.dirname, "native/fonts.conf"));
  await display.start(DEFAULT_SIZE, signal);
  vi.unstubAllEnvs();
  for (const [name, value] of Object.entries({ ...display.addresses, XDG_SESSION_TYPE: "x11" }))
    vi.stubEnv(name, value);
});
afterAll(async () => {
  vi.unstubAllEnvs();
  await display.close();
});

/** A program of the user's, which is given the keyboard as it opens. It ends with the test. */
async function otherProgram(body) {
  const ws = new Workspace();
  const notes = `root.connect("key-press-event", lambda *_: record("input", "key"))
root.connect("focus-in-event", lambda *_: record("input", "focus"))`;
  const env = { ...display.env, WORKSPACE: ws.dir };
  display.scope.spawn([gtkApp(ws, `${notes}\n${body}`)], { env, stdio: ["ignore", "ignore", "ignore"] });
  await eventually(() => ws.read("input")).toContain("focus");
  return ws;
}

const runNatively = (ws, args, env = {}) => ws.run([...args, "--native"], { env: { ...display.addresses, ...env } });

describe("this machine's desktop", () => conformance(() => ({ native: true }), FRAMED));

test("no double click loses its second half while the window manager holds the first", async () => {
  const { ws, desktop } = await launchDesktop({ native: true }, GTK.pointer, { probe: GTK });
  const { main } = await desktop.screen.observe();

  for (let x = 20; x <= 600; x += 20) await desktop.input.click({ x: main.x + x, y: main.y + 60 }, "double", signal);

  await eventually(() => ws.read("pointer").match(/Double-1/g)).toHaveLength(30);
});

test("the demo passes unchanged", async () => {
  const ws = new Workspace();

  expectStatus(await runNatively(ws, [DEMO_SUBMIT, "--strict"]), "passed", 0);
  expect(ws.leftovers()).toEqual([]);
});

test("widgets are found, and another program with the app's title is neither read nor used", async () => {
  const other = await otherProgram('say("Private letter")\nroot.maximize()');
  const ws = new Workspace();
  gtkApp(
    ws,
    'box.add(Gtk.CheckButton(label="Gift wrap"))\nbox.add(Gtk.Label(label="Note", xalign=0))\nbox.add(Gtk.Entry(text="old"))',
  );
  const tick = 'role: "checkbox", name: "Gift wrap"';
  ws.journey(
    APP +
      stepsOf(
        [`click({ ${tick} })`, `{ ${tick}, checked: true }`],
        ['click({ role: "textbox" }), press("mod+a"), typeText("new")', '{ role: "textbox", value: "new" }'],
        ["", '"Private letter"', "settleMs: 100"],
      ),
  );
  const result = await runNatively(ws, ["journey.ts"]);

  expect(result.halt, result.stderr).toMatchObject({ step: 3, reason: "postcondition" });
  expect(
    result
      .all("verify")
      .map(({ screen }) => screen)
      .join(),
  ).not.toContain("letter");
  expect(other.read("input")).not.toContain("key");
});

test("text in a window that is not read is not taken to be absent", async () => {
  const ws = new Workspace();
  gtkApp(
    ws,
    'say("Disk is full")\nother = Gtk.Window(title="Notes")\nother.add(Gtk.Label(label="All is well"))\nother.show_all()',
  );
  ws.journey(APP + stepsOf(['focus("Notes")', '"All is well", absent("Disk is full")', "settleMs: 500"]));

  expect((await runNatively(ws, ["journey.ts"])).halt?.detail).toContain("reads only the window that has the keyboard");
});

test("once another program has the keyboard, nothing is sent and nothing is seen", async () => {
  const { desktop } = await launchDesktop({ native: true }, "", { probe: FRAMED });
  await expect(desktop.input.click({ x: 5, y: 5 }, "left", signal)).rejects.toThrow("is on no window of the app");
  const other = await otherProgram('root.set_title("Chat")');

  await expect(desktop.input.type("secret", signal)).rejects.toThrow("Another program has the keyboard");
  const { frame, windows, hiddenTitles } = await desktop.screen.observe();
  expect([frame.pixels.some(Boolean), windows, hiddenTitles]).toEqual([false, [], ["Probe"]]);
  expect(other.read("input")).not.toContain("key");
});

test("a journey with no APP, or with a cue that it cannot serve, is refused", async () => {
  const ws = new Workspace();
  ws.journey(stepsOf(["", '{ clipboard: "84" }']));

  expect(await ws.start(["journey.ts", "--native"])).toMatchObject({
    exitCode: 2,
    stderr: expect.stringMatching(/cannot run with --native:\n.*cannot read the clipboard\n.*with no APP/),
  });
});
