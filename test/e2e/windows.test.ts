import { existsSync } from "node:fs";
import sharp from "sharp";
import { expect, test } from "vitest";
import { APP, FINISHES, stepsOf, tkApp } from "../support/apps.js";
import { Workspace, expectStatus } from "../support/workspace.js";

test("a splash screen, a title that changes, and a Tk menu that stays open between steps", async () => {
  const ws = new Workspace();
  tkApp(
    ws,
    `root.withdraw()
splash = tk.Toplevel(root)
splash.title("Probe is loading")
splash.attributes("-type", "splash")
tk.Label(splash, text="Loading").pack(padx=80, pady=80)
root.after(1200, lambda: (splash.destroy(), root.deiconify()))
bar, menu = tk.Menu(root), tk.Menu(root, tearoff=False)
bar.add_cascade(label="Actions", menu=menu)
menu.add_command(label="Archive", command=lambda: say("Archived now"))
menu.add_command(label="Publish", command=lambda: say("Published now"))
root.config(menu=bar)
on("<F5>", lambda: root.title("Quite another"))`,
  );
  ws.journey(
    APP +
      stepsOf(
        [`press("F5")`, `"Quite another"`],
        [`click("Actions")`, `"Publish"`],
        [`click("Publish")`, `"Published now"`],
        [`click("Actions")`, `"Archive"`],
        [`press("enter")`, `"Archived now"`],
      ),
  );

  expectStatus(await ws.run(), "passed", 0);
});

test("a launcher may fork and exit, and the app's own exit still halts", async () => {
  const ws = new Workspace();
  tkApp(ws, `${FINISHES}\non("<F6>", lambda: os._exit(3))`);
  ws.journey(
    `export const APP = App({ command: ["sh", "-c", "(sleep 0.5; exec setsid ./app.py) &"], window: "Probe" });` +
      stepsOf([`press("F5")`, `"Job finished"`], [`press("F6")`, `"Never"`, "settleMs: 600000"]),
  );

  expect((await ws.run()).halt).toMatchObject({ step: 2, reason: "app-exited" });
  expect(ws.leftovers()).toEqual([]);
});

const COUNTS_STARTS = `with open(os.environ["HOME"] + "/starts", "a") as file:
    file.write("x")
say("Start number %d" % os.path.getsize(os.environ["HOME"] + "/starts"))
import subprocess
on("<F2>", lambda: (subprocess.Popen(sys.argv), root.destroy()))
on("<F3>", root.destroy)
on("<F4>", lambda: os._exit(1))`;

test("an app may restart itself, quit and be restarted, but not crash in place of quitting", async () => {
  const ws = new Workspace();
  tkApp(ws, COUNTS_STARTS);
  ws.journey(
    APP +
      stepsOf(
        [`press("F2")`, `"Start number 2"`, "settleMs: 10000"],
        [`press("F3")`, "", `exits: true, check: checkFile({ path: "~/starts", equals: "xx" })`],
        ["restart()", `"Start number 3"`],
        ["restart()", `"Start number 4"`],
        [`press("F4")`, "", "exits: true"],
      ),
  );
  const result = await ws.run();

  expect(result.halt, result.stderr).toMatchObject({
    step: 5,
    reason: "app-exited",
    detail: expect.stringContaining("status 1"),
  });
  expect(ws.leftovers()).toEqual([]);
});

test.each([
  ["does not quit when it should", `press("F9")`, "", "exits: true, settleMs: 400", "postcondition", "still running"],
  ["quits when it should not", `press("F3")`, `absent("Error")`, "settleMs: 600000", "app-exited", "status 0"],
])("an app that %s", async (_, actions, cues, more, reason, detail) => {
  const ws = new Workspace();
  tkApp(ws, COUNTS_STARTS);
  ws.journey(APP + stepsOf([actions, cues, more]));

  expect((await ws.run()).halt).toMatchObject({ reason, detail: expect.stringContaining(detail) });
});

test("a modal pop-up is dismissed at any step, and captured text is typed as text", async () => {
  const ws = new Workspace();
  tkApp(
    ws,
    `def nag(then=None):
    top = tk.Toplevel(root)
    top.transient(root)
    tk.Label(top, text="Rate this program").pack(padx=120, pady=60)
    tk.Button(top, text="Later", command=lambda: (top.destroy(), then and then())).pack()
    top.wait_visibility()
    top.grab_set()
entry = tk.Entry(root)
entry.pack()
entry.focus_set()
root.after(1, nag)
on("<F5>", lambda: nag(lambda: say("Your code is $pass 4821")))
on("<Return>", lambda: (record("typed", entry.get()), say("Job finished")))`,
  );
  ws.journey(
    `${APP} export const POPUPS = [Cand({ id: "rate", does: "Decline", when: ["Rate this program"], actions: [click("Later")] })];` +
      stepsOf(
        ["", `absent("Rate this program")`],
        [`press("F5")`, "", "capture: { code: /code is (.*)/ }"],
        [
          'typeText(captured("code") + "\\n")',
          `"Job finished"`,
          `check: checkFile(({ captured }) => ({ path: "typed", equals: captured.code }))`,
        ],
      ),
  );
  const result = await ws.run(["journey.ts", "--strict"]);

  expectStatus(result, "passed", 0);
  expect(result.all("popup").map(({ id }) => id)).toEqual(["rate", "rate"]);
  expect(ws.read("typed")).toBe("$pass 4821");
});

test("a snapshot is stored on request, ignores its masks, and catches a colour that text cannot", async () => {
  const ws = new Workspace();
  tkApp(
    ws,
    `import random
tk.Frame(root, bg=os.environ.get("LAMP", "green")).place(x=300, y=200, width=16, height=16)
tk.Frame(root, bg="#%06x" % random.getrandbits(24)).place(x=10, y=10, width=50, height=50)`,
  );
  const journey = (more = "") =>
    ws.journey(
      APP +
        stepsOf([
          "",
          `{ snapshot: "shots/lamp.png", masks: [{ x: 10, y: 10, width: 50, height: 50 }], ${more} }`,
          "settleMs: 300",
        ]),
    );
  journey();

  expect((await ws.run()).stderr).toMatch(/lamp.png does not exist.*--update-snapshots/);
  expectStatus(await ws.run(["journey.ts", "--update-snapshots"]), "unverified", 0);
  expect(await sharp(ws.path("shots/lamp.png")).metadata()).toMatchObject({ width: 700, height: 360 });
  expectStatus(await ws.run(["journey.ts", "--size", "1024x768"]), "passed", 0);

  const red = await ws.run(undefined, { env: { LAMP: "red" } });
  expectStatus(red, "failed", 1);
  expect(red.halt.detail).toContain("256 pixels differ");
  expect(existsSync(ws.path("runs", red.halt.cues[0].diff))).toBe(true);
  journey("tolerance: 0.002");
  expectStatus(await ws.run(undefined, { env: { LAMP: "red" } }), "passed", 0);
});
