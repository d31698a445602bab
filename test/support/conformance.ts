import { existsSync, mkdirSync, readFileSync, readdirSync, writeFileSync } from "node:fs";
import path from "node:path";
import { execa } from "execa";
import { expect, onTestFinished, test } from "vitest";
import { saveHome } from "../../src/desktop/home.js";
import { desktopFor } from "../../src/desktop/registry.js";
import { isSameObservation } from "../../src/evidence/observation.js";
import { tkApp } from "./apps.js";
import { Workspace } from "./workspace.js";

const SIZE = { width: 1440, height: 1080 };
const signal = new AbortController().signal;
export const EDITOR = `text = tk.Text(root, height=8)
text.pack()
text.focus_set()
text.bind("<FocusIn>", lambda event: record("focused", "yes"))
on("<F5>", lambda: (record("typed", text.get("1.0", "end-1c")), say("Job finished")))`;

export const eventually = (read) => expect.poll(read, { timeout: 20_000, interval: 20 });

/** Opens a desktop for an app, which is not launched yet. It is closed when the test ends. */
export async function openDesktop(flags, body, { app = {}, seed, probe = TK } = {}) {
  const ws = new Workspace();
  const output = {};
  const own = await probe.appOf(ws, body);
  const desktop = await desktopFor(
    { size: SIZE, ...(typeof flags === "function" ? flags() : flags) },
    {
      secrets: probe.secrets,
      app: { ...own, env: { WORKSPACE: ws.dir }, cwd: ws.dir, startMs: 20_000, ...app },
      seedHome: seed?.(ws),
      onAppOutput: (streams) => Object.assign(output, streams),
    },
  );
  onTestFinished(() => desktop.close());
  return { ws, desktop: Object.assign(desktop, await desktop.open(signal)), output };
}

export async function launchDesktop(flags, body, more) {
  const opened = await openDesktop(flags, body, more);
  await opened.desktop.app.launch({}, signal);
  await opened.desktop.input.focusApp(signal);
  // A session would wait until the window is drawn. Before that, Tk keeps the keyboard from the editor.
  if (String(body).includes(EDITOR)) await eventually(() => opened.ws.read("focused")).toContain("yes");
  return opened;
}

function colourAt({ pixels, width }, { x, y }) {
  const at = (y * width + x) * 4;
  return [pixels[at + 2], pixels[at + 1], pixels[at]];
}

/** The suite's apps, in Tk. */
export const TK = {
  appOf: (ws, body) => ({ command: [tkApp(ws, body)], window: "Probe" }),
  window: { width: 700, height: 360 },
  exited: "The app exited",
  savedBesides: [],
  paint: `root.config(bg="#102030")\non("<F5>", lambda: root.config(bg="#c86432"))`,
  late: `on("<F5>", lambda: root.after(200, lambda: say("Job finished")))`,
  editor: `${EDITOR}\non("<Control-Shift-K>", lambda: text.insert("end", "chord"))`,
  pointer: `label.destroy()
for name in "Button-1 Double-1 ButtonRelease-1 Button-3 Button-5".split():
    root.bind(f"<{name}>", lambda event, name=name: record("pointer", f"{name} {event.x} {event.y},"))
root.bind("<Motion>", lambda event: record("moves", f"{event.x} {event.y},"))
root.bind("<Leave>", lambda event: record("moves", "left,"))`,
  notes: `other = tk.Toplevel(root)
other.title("Notes")
root.bind_all("<Key>", lambda event: record("keys", event.widget.winfo_toplevel().title() + event.char))`,
  starts: `import json, subprocess
subprocess.Popen(["sleep", "600"], start_new_session=True)
print("started", flush=True)
record("starts", json.dumps([os.environ["WORDS"], os.getcwd(), os.listdir(os.environ["HOME"])]) + "\\n")
open(os.path.expanduser("~/state"), "w").close()`,
  hang: `def hang():
    while not os.path.exists("go"):
        time.sleep(0.02)
    print("out of cheese", file=sys.stderr, flush=True)
    os._exit(7)
on("<F5>", hang)`,
  seed: `os.chdir(os.environ["HOME"])
open("joined", "w").write(open("seed file").read() + open("made/by setup").read())
os.remove("seed file")`,
  red: `on("<F5>", lambda: root.config(bg="#ff0000"))`,
};

/** What every desktop driver must do. `flags` gives the flags that choose one, and `probe` has apps that run on it. */
export function conformance(flags, probe = TK) {
  screenAndInput(flags, probe);
  appAndWindows(flags, probe);
}

/** The part for a desktop that gives only pixels, and refuses a journey that needs more. */
export function screenAndInput(flags, probe) {
  const launch = (body) => launchDesktop(flags, body, { probe });
  // Where a window's box includes its frame, `inset` is the corner of its inside.
  const inside = (main, x, y) => ({ x: main.x + x + (probe.inset?.x ?? 0), y: main.y + y + (probe.inset?.y ?? 0) });

  test("a frame has the screen's true pixels, and is the same object until they change", async () => {
    const { desktop } = await launch(probe.paint);
    const { frame, windows, main } = await desktop.screen.observe();
    const corner = async () => colourAt((await desktop.screen.observe()).frame, inside(main, 699, 359));

    expect(frame).toMatchObject(SIZE);
    expect(windows).toMatchObject([probe.window]);
    await eventually(corner).toEqual([0x10, 0x20, 0x30]);
    await desktop.input.press("F5", signal);
    await eventually(corner).toEqual([0xc8, 0x64, 0x32]);
    await eventually(
      async () => (await desktop.screen.observe()).frame === (await desktop.screen.observe()).frame,
    ).toBe(true);
  });

  test("the next observation is one that differs, or the same one once the time is up", async () => {
    const { desktop } = await launch(probe.late);
    const { screen } = desktop;
    let last = await screen.observe();
    await eventually(async () => {
      const before = last;
      last = await screen.next(before, 300);
      return isSameObservation(last, before);
    }).toBe(true);
    await desktop.input.press("F5", signal);

    expect(isSameObservation(await screen.next(last, 60_000), last)).toBe(false);
    await expect(screen.next(last, 60_000, AbortSignal.abort("stop"))).rejects.toBe("stop");
  });

  test("text, pasted text and chords arrive exactly", async () => {
    const ascii = String.fromCharCode(...Array.from({ length: 95 }, (_, index) => 32 + index));
    const text = `${ascii}\nÉÀÇ ßẞ Привет, ЖЁЛТЫЙ мир! Ελληνικά 日本語のテキスト 😀\ttabbed\n`;
    const { ws, desktop } = await launch(probe.editor);

    await desktop.input.type(text, signal);
    await desktop.input.paste("$(pasted) 한국어", signal);
    await desktop.input.press("ctrl+shift+k", signal);
    await desktop.input.press("F5", signal);
    await eventually(() => ws.read("typed")).toBe(`${text}$(pasted) 한국어chord`);
  });

  test("the pointer clicks, drags, scrolls, hovers and parks", async () => {
    const { ws, desktop } = await launch(probe.pointer);
    const { main } = await desktop.screen.observe();
    const at = (x, y) => inside(main, x, y);

    await desktop.input.click(at(10, 20), "left", signal);
    await desktop.input.click(at(110, 20), "double", signal);
    await desktop.input.click(at(210, 20), "right", signal);
    await desktop.input.drag(at(310, 20), at(400, 200), signal);
    await desktop.input.scroll(at(510, 20), "down", 1, signal);
    await eventually(() => ws.read("pointer")).toBe(
      "Button-1 10 20,ButtonRelease-1 10 20," +
        "Button-1 110 20,ButtonRelease-1 110 20,Double-1 110 20,ButtonRelease-1 110 20," +
        "Button-3 210 20,Button-1 310 20,ButtonRelease-1 400 200,Button-5 510 20,",
    );
    await desktop.input.hover(at(33, 44), signal);
    await eventually(() => ws.read("moves")).toMatch(/33 44,$/);
    await desktop.input.park();
    await eventually(() => ws.read("moves")).toMatch(/left,$/);
  });

  test("a recording ends on this machine, with the last thing that the app showed", async () => {
    const { ws, desktop } = await launch(probe.red);
    const before = Date.now() / 1000;
    const recording = await desktop.record(ws.path("a video.mp4"), signal);
    const { main } = await desktop.screen.observe();
    const spot = { x: main.x + 50, y: main.y + 300 };
    await desktop.input.press("F5", signal);
    await eventually(async () => colourAt((await desktop.screen.observe()).frame, spot)).toEqual([255, 0, 0]);
    await recording.stop();

    const crop = ["-vf", `crop=2:2:${spot.x}:${spot.y}`, "-f", "rawvideo", "-pix_fmt", "rgb24", "-"];
    const { stdout } = await execa("ffmpeg", ["-i", ws.path("a video.mp4"), ...crop], { encoding: "buffer" });
    const isRed = ([red, green]) => red > 230 && green < 30;
    expect([isRed(stdout), isRed(stdout.subarray(-3))]).toEqual([false, true]);
    expect(recording.firstFrame).toBeGreaterThan(before - 1);
    expect(recording.firstFrame).toBeLessThan(Date.now() / 1000);
  });
}

function appAndWindows(flags, probe) {
  const open = (body, more) => openDesktop(flags, body, { ...more, probe });
  const launch = (body) => launchDesktop(flags, body, { probe });

  test("keys go to the window that is named, and one that is missing is a halt that lists the rest", async () => {
    const { ws, desktop } = await launch(probe.notes);
    for (const [title, key] of Object.entries({ Notes: "1", Probe: "2" })) {
      await desktop.input.focus(title, 10_000, signal);
      await desktop.input.type(key, signal);
    }

    await eventually(() => ws.read("keys")).toBe("Notes1Probe2");
    await expect(desktop.input.focus("Nowhere", 10, signal)).rejects.toMatchObject({
      reason: "target-not-found",
      message: expect.stringContaining('"Notes"'),
    });
  });

  test("the app gets its environment, folder and an empty home, restarts, and ends with its helpers", async () => {
    const words = ["two words", "$(touch x); 'q' \"d\" `b` *"];
    const { ws, desktop, output } = await open(probe.starts);
    await desktop.app.launch({ WORDS: words.join() }, signal);
    await desktop.app.restart(signal);
    const starts = ws.read("starts").trim().split("\n");

    expect(starts.map((line) => JSON.parse(line))).toEqual([
      [words.join(), ws.dir, []],
      [words.join(), ws.dir, ["state"]],
    ]);
    expect(desktop.signal.aborted).toBe(false);
    await desktop.close();
    expect(output.stdout).toBe("started\nstarted\n");
    expect(ws.processes()).toEqual([]);
  });

  test("an app that hangs is known to, and one that crashes aborts with its status and stderr", async () => {
    const { ws, desktop } = await launch(probe.hang);
    await eventually(() => desktop.app.isHung()).toBe(false);
    await desktop.input.press("F5", signal);
    await eventually(() => desktop.app.isHung()).toBe(true);
    ws.write("go", "");

    await eventually(() => desktop.signal.reason).toMatchObject({
      reason: "app-exited",
      message: `${probe.exited} with status 7. Its last stderr:\nout of cheese`,
    });
  });

  test("a program that is not there is named", async () => {
    const { desktop } = await open("", { app: { command: ["no such program"] } });

    await expect(desktop.app.launch({}, signal)).rejects.toMatchObject({
      reason: "setup",
      message: expect.stringMatching(/no such program is not on the PATH/),
    });
  });

  test("a seed and SETUP's files reach the app, and a check and a saved home see what it did", async () => {
    const { ws, desktop } = await open(probe.seed, { seed: (ws) => path.dirname(ws.write("seed/seed file", "one ")) });
    mkdirSync(path.join(desktop.homes.own, "made"));
    writeFileSync(path.join(desktop.homes.own, "made/by setup"), "two");
    await desktop.app.launch({}, signal);
    await desktop.homes.fetch?.("app");

    expect(readFileSync(path.join(desktop.homes.app, "joined"), "utf8")).toBe("one two");
    expect(existsSync(path.join(desktop.homes.app, "seed file"))).toBe(false);
    await saveHome(desktop, ws.path("saved"));
    expect(readdirSync(ws.path("saved")).sort()).toEqual([...probe.savedBesides, "joined", "made"]);
  });
}
