import { readdirSync } from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { APP, gtkApp } from "../support/apps.js";
import { ROOT, Workspace, expectStatus } from "../support/workspace.js";

const EXAMPLES = path.join(ROOT, "steps/examples");

test.each(readdirSync(EXAMPLES).filter((name) => name.endsWith(".ts")))("the example %s passes", async (name) => {
  const ws = new Workspace();

  expectStatus(await ws.run([path.join(EXAMPLES, name), "--strict"]), "passed", 0);
  expect(ws.leftovers()).toEqual([]);
});

test("the shipped journeys are clean under `lint`", async () => {
  expect(await new Workspace().start(["lint", path.join(ROOT, "steps")])).toMatchObject({ exitCode: 0, stdout: "" });
});

test("a WebKitGTK window, as in a Tauri app, renders and takes a click", async () => {
  const ws = new Workspace();
  gtkApp(
    ws,
    `gi.require_version("WebKit2", "4.1")
from gi.repository import WebKit2
view = WebKit2.WebView(vexpand=True)
box.add(view)
view.load_html("""<body style="font: 16px sans-serif"><p onclick="this.textContent = 'Hello from WebKit'">Greet me""")`,
  );
  ws.journey(`${APP} export const STEPS = [
    Step({ goal: "Greet.", cands: act("greet", click("Greet me")), done: "Greeted.", cues: ["Hello from WebKit"], settleMs: 20000 })];`);

  expectStatus(await ws.run(), "passed", 0);
  expect(ws.leftovers()).toEqual([]);
});
