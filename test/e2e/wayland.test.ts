import { existsSync, readFileSync } from "node:fs";
import path from "node:path";
import sharp from "sharp";
import { describe, expect, onTestFinished, test } from "vitest";
import { APP, FINISHES, gtkApp, pressF5, stepsOf } from "../support/apps.js";
import { conformance, eventually } from "../support/conformance.js";
import { GTK } from "../support/gtk-probe.js";
import { DEMO_SUBMIT, ROOT, Workspace, expectStatus } from "../support/workspace.js";

describe("the Wayland desktop", () => conformance(() => ({ wayland: true }), GTK));

test("the demo and a GTK 4 example pass unchanged, on two workers", async () => {
  const ws = new Workspace();
  const journeys = [DEMO_SUBMIT, path.join(ROOT, "steps/examples/calculator.ts")];

  expectStatus(await ws.run([...journeys, "--wayland", "--strict", "--workers", "2"]), "passed", 0);
  expect(ws.leftovers()).toEqual([]);
});

test("the app has no X server, and a kept desktop is resumed and stopped", async () => {
  const ws = new Workspace();
  gtkApp(ws, `${FINISHES}\nrecord("starts", type(Gdk.Display.get_default()).__name__ + os.environ.get("DISPLAY", ""))`);
  const steps = (last) => stepsOf(['press("F5")', '"Job finished"'], ["", last, "settleMs: 100"]);
  ws.journey(APP + steps('"Never there"'));
  const halted = await ws.run(["journey.ts", "--wayland", "--keep"]);
  const { display } = halted.json.runs[0];
  onTestFinished(() => ws.start(["stop", display]));

  expect(halted.halt).toMatchObject({ step: 2 });
  ws.journey(APP + steps('{ role: "text", name: "Job finished" }'));
  expectStatus(await ws.run(["journey.ts", "--display", display, "--from-step", "2"]), "passed", 0);
  expect(ws.read("starts")).toBe("GdkWaylandDisplay");
  expect(await ws.start(["stop", display])).toMatchObject({ exitCode: 0 });
  expect([ws.leftovers(), existsSync(path.resolve(display, "../.."))]).toEqual([[], false]);
});

test("a compositor that dies gives a broken run, and a runner that is killed leaves nothing", async () => {
  const ws = new Workspace();
  gtkApp(ws, `on("<F5>", lambda: record(os.environ["NOTE"], os.environ["XDG_RUNTIME_DIR"]))`);
  ws.journey(APP + pressF5("settleMs: 60_000"));
  const start = async (NOTE) => {
    const running = ws.start(["journey.ts", "--wayland", "--json"], { env: { NOTE } });
    await eventually(() => ws.read(NOTE)).toContain("run");
    const folder = path.dirname(ws.read(NOTE));
    return { running, folder, sway: parseInt(readFileSync(path.join(folder, "processes"), "utf8")) };
  };

  const first = await start("first");
  process.kill(first.sway, "SIGKILL");
  const result = await ws.finish(first.running);
  expectStatus(result, "broken", 3);
  expect(result.halt).toMatchObject({ reason: "desktop-error", detail: expect.stringContaining("compositor (sway)") });

  const second = await start("second");
  second.running.kill("SIGKILL");
  await eventually(() => [ws.leftovers(), existsSync(second.folder)]).toEqual([[], false]);
});

const MENUS = `root.set_titlebar(Gtk.HeaderBar(title="Probe"))
def menu(*items):
    made = Gtk.Menu()
    for item in items:
        made.add(item)
    return made
def item(name):
    made = Gtk.MenuItem(label=name)
    made.connect("activate", lambda _: say("Chose " + name))
    return made
bar = Gtk.MenuBar()
bar.add(Gtk.MenuItem(label="File", submenu=menu(item("Open"), Gtk.MenuItem(label="More", submenu=menu(item("Print"), item("Share"))))))
box.add(bar)
box.add(Gtk.Entry(text="hello"))`;

test.each([
  ["Wayland", ["--wayland"]],
  ["X11", []],
])("on %s, menus are found at --scale 2, in a window that draws its own frame", async (_, flags) => {
  const ws = new Workspace();
  gtkApp(ws, MENUS);
  const selectAll = 'rightClick({ role: "textbox" }), click({ role: "menuitem", name: "Select All" }), press("ctrl+c")';
  ws.journey(APP + stepsOf(['menu("File", "More", "Share")', '"Chose Share"'], [selectAll, '{ clipboard: "hello" }']));
  const result = await ws.run(["journey.ts", ...flags, "--scale", "2", "--size", "800x600", "--strict"]);

  expectStatus(result, "passed", 0);
  const { shot } = result.all("verify")[0];
  expect(await sharp(ws.path("runs", shot)).metadata()).toMatchObject({ width: 1600, height: 1200 });
});

test("what Wayland cannot do is refused before the run", async () => {
  const ws = new Workspace();
  ws.journey(APP + stepsOf(["", "{ tray: true }"]));
  const expectRefused = async (flags, why) =>
    expect(await ws.start(["journey.ts", ...flags])).toMatchObject({ exitCode: 2, stderr: expect.stringMatching(why) });

  await expectRefused(["--wayland"], /cannot run with --wayland:\n.*does not tell of the tray/);
  await expectRefused(["--wayland", "--display", ":7"], /--wayland is for a desktop of the run's own/);
});
