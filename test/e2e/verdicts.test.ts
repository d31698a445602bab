import { truncateSync } from "node:fs";
import { expect, test } from "vitest";
import { APP, FINISHES, gtkApp, pressF5, stepsOf, tkApp } from "../support/apps.js";
import { foreignDisplay } from "../support/display.js";
import { Workspace, expectStatus } from "../support/workspace.js";

const QUICK = "settleMs: 600";
const warningsOf = ({ events }) => events.flatMap(({ warnings = [] }) => warnings).join("\n");

/** Runs scenarios on one app, and gives each one's halt reason or status. */
async function outcomesOf(ws, scenarios) {
  const start = 'Given I start "./app.py" with the window "Probe"';
  const text = scenarios.map((sentences, at) => [`Scenario: ${at}`, start, ...sentences].join("\n"));
  ws.write("a.feature", `Feature: F\n${text.join("\n")}\n`);
  const { json, stderr } = await ws.run(["a.feature", "--strict", "--workers", "2"]);
  return { outcomes: json.runs.map(({ status, halt }) => halt?.reason ?? status), runs: json.runs, stderr };
}

test("a field must hold what was typed into it, however it shows that", async () => {
  const ws = new Workspace();
  gtkApp(
    ws,
    `for name, more in [("Code", {"sensitive": False}), ("Pin", {"max_length": 3}), ("Word", {"visibility": False}),
                   ("Note", {"width_chars": 12, "max_width_chars": 12})]:
    row = Gtk.Box(spacing=12)
    row.add(Gtk.Label(label=name))
    row.add(Gtk.Entry(**more))
    box.add(row)
${FINISHES}`,
  );
  const filling = (...fields) => [
    ...fields.map(([field, text]) => `When I type "${text}" into "${field}"`),
    "And I press F5",
    'Then I should see "Job finished"',
  ];
  const { outcomes, runs, stderr } = await outcomesOf(ws, [
    filling(["Code", "Mug"]),
    filling(["Pin", "12345"]),
    filling(["Pin", "123"], ["Word", "lantern"], ["Note", "Deliver to the back door before noon"]),
  ]);

  expect(outcomes, stderr).toEqual(["postcondition", "postcondition", "passed"]);
  expect(runs[1].halt.detail).toContain('does not hold "12345"');
});

test("a row's control is its own, a menu is in the menu bar, and the log says where each click went", async () => {
  const ws = new Workspace();
  tkApp(
    ws,
    `bar = tk.Menu(root)
menu = tk.Menu(bar, tearoff=False)
menu.add_command(label="Archive", command=lambda: say("All archived"))
bar.add_cascade(label="Orders", menu=menu)
root.config(menu=bar)
tk.Label(root, text="Orders").pack(side="bottom")
for at, name in enumerate(["Kettle", "Teapot", "Ladle"]):
    tk.Label(root, text=name).place(x=30, y=90 + 45 * at)
    if name != "Teapot":
        tk.Button(root, text="Remove", command=lambda name=name: say(name + " is gone")).place(x=300, y=85 + 45 * at)`,
  );
  ws.journey(
    APP +
      stepsOf(
        ['click({ label: "Orders" }), click({ menuItem: "Archive" })', '"All archived"'],
        ['click({ text: "Remove", near: "Ladle" })', '"Ladle is gone"'],
        ['click({ text: "Remove", near: "Teapot" })', '"is gone"', QUICK],
      ),
  );
  const result = await ws.run();

  expect(result.halt, result.stderr).toMatchObject({ step: 3, reason: "target-not-found" });
  expect(result.halt.nearby).toContain("Teapot");
  expect(result.all("act").map(({ points }) => points.length)).toEqual([2, 1, 0]);
});

test("an error window behind the app fails absent(), and one that flashes fails never()", async () => {
  const ws = new Workspace();
  tkApp(
    ws,
    `def hide_error():
    window = tk.Toplevel(root)
    window.title("Error")
    window.geometry("200x60+%d+%d" % (root.winfo_rootx() + 100, root.winfo_rooty() + 150))
    window.wait_visibility()
    root.lift()
    root.after(300, lambda: say("Job finished"))
on("<F5>", hide_error)
on("<F6>", lambda: (say("Error"), root.after(300, lambda: say("Job finished"))))`,
  );
  ws.journey(APP + stepsOf(['press("F5")', '"Job finished", absent("Error")', "settleMs: 1500"]), "behind.ts");
  ws.journey(APP + stepsOf(['press("F6")', '"Job finished", never("Error")']), "flash.ts");
  const { json } = await ws.run(["behind.ts", "flash.ts"]);

  expect(json.runs.map(({ halt }) => halt.detail)).toEqual([
    expect.stringContaining("covered or off the screen"),
    expect.stringContaining("It must never show"),
  ]);
});

test("text that is still in its field, and a traceback, warn; text that moved to a list does not", async () => {
  const ws = new Workspace();
  tkApp(
    ws,
    `entry = tk.Entry(root)
entry.pack()
entry.focus()
on("<F5>", lambda: {}["missing key"])
on("<F6>", lambda: (say(entry.get()), entry.delete(0, "end")))`,
  );
  ws.journey(APP + stepsOf(['typeText("Blue mug"), press("F5")', '"Blue mug"', QUICK], ['press("F6")', '"Blue mug"']));
  const result = await ws.run(["journey.ts", "--strict"]);

  expectStatus(result, "passed", 0);
  expect(result.all("verify").map(({ weak }) => weak)).toEqual(["typed-text", undefined]);
  expect(warningsOf(result)).toContain("KeyError: 'missing key'");
  expect(result.stderr).toContain("passed  1 weak");
});

test("an app that freezes with its cues on the screen halts", async () => {
  const ws = new Workspace();
  gtkApp(ws, `on("<F5>", lambda: (say("Job finished"), GLib.timeout_add(60, time.sleep, 600)))`);
  ws.journey(APP + pressF5("holdMs: 300"));

  expect((await ws.run()).halt.detail).toContain("not been responding");
});

test("on a shared display, another program's text meets no cue and is in no log", async () => {
  const ws = new Workspace();
  const display = await foreignDisplay(ws);
  const other = tkApp(
    ws,
    `root.title("Mail")
root.geometry("400x120+0+400")
say("Job finished with my private letter")
root.wait_visibility()
record("shown", "yes")`,
    "other.py",
  );
  void ws.start([], { command: [other], env: { DISPLAY: display } });
  await expect.poll(() => ws.read("shown"), { timeout: 20_000 }).toBe("yes");
  tkApp(ws);
  ws.journey(APP + pressF5(`tries: 1, ${QUICK}`));
  ws.journey(stepsOf(["", '"private letter"']), "no-app.ts");
  const result = await ws.run(["journey.ts", "--display", display]);

  expectStatus(result, "failed", 1);
  expect(result.halt.screen).toBe("Ready to go");
  expect(JSON.stringify(result.events) + result.stderr).not.toContain("letter");
  expectStatus(await ws.run(["no-app.ts", "--display", display]), "passed", 0);
});

test("text arrives exactly after the app changes the keyboard layout", async () => {
  const ws = new Workspace();
  gtkApp(
    ws,
    `os.system("setxkbmap fr")
entry = Gtk.Entry()
box.add(entry)
def take(_):
    record("typed", entry.get_text() + "\\n")
    entry.set_text("")
    os.system("setxkbmap de")
    say(label.get_text() + " again")
entry.connect("activate", take)`,
  );
  const type = 'typeText("lazy quiz, 42 @ {é}\\n")';
  ws.journey(APP + stepsOf([type, '"go again"'], [type, '"again again"']));

  expectStatus(await ws.run(), "passed", 0);
  expect(ws.read("typed")).toBe("lazy quiz, 42 @ {é}\n".repeat(2));
});

test("a pattern that never ends breaks the run, and an app's escape codes reach no annotation", async () => {
  const ws = new Workspace();
  tkApp(
    ws,
    `say("a long line of plain words that goes on and on, and on to its end!".replace(",", ""))
on("<F5>", lambda: (sys.stderr.write("\\033]0;title\\007\\033[31mOut of ink\\n"), sys.stderr.flush(), os._exit(1)))`,
  );
  ws.journey(APP + stepsOf(["", "/(\\w+\\s?)+ done$/"]), "pattern.ts");
  ws.journey(APP + pressF5());
  const { json, stderr } = await ws.run(["pattern.ts", "journey.ts"], {
    env: { GITHUB_ACTIONS: "true", NO_COLOR: "1" },
  });

  expect(json.runs.find(({ status }) => status === "broken").halt.detail).toContain("(\\w+\\s?)+ done$");
  expect(stderr).toMatch(/::error .*Out of ink/);
  expect(stderr).not.toContain("\u001b");
});

test("a halt points at the journey's own line, and not at its helper's", async () => {
  const ws = new Workspace();
  tkApp(ws);
  ws.journey(
    `export const seeing = (cue) => Step({ goal: "Look.", done: "Seen.", cands: [], cues: [cue], tries: 1, ${QUICK} });`,
    "helper.ts",
  );
  ws.journey(
    `import { seeing } from "./helper.js"; ${APP}\nexport const STEPS = [\nseeing("Ready"),\nseeing("Nowhere"),\n];`,
  );

  expect((await ws.run()).stderr).toMatch(/Step +journey.ts:8 /);
});

test.each([
  ["lint", "a.md"],
  ["run", "a.feature"],
  ["run", "a.ts"],
  ["report", "a.jsonl"],
])("%s refuses a huge %s by its size", async (command, name) => {
  const ws = new Workspace();
  truncateSync(ws.write(name, ""), 100 * 2 ** 20);
  const { exitCode, stderr } = await ws.start([command, name]);

  expect({ exitCode, stderr }).toEqual({
    exitCode: 2,
    stderr: expect.stringContaining("100 MB, which is over the limit"),
  });
});
