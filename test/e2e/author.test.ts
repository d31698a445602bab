import { existsSync, readFileSync } from "node:fs";
import path from "node:path";
import { execa } from "execa";
import { expect, test } from "vitest";
import { anthropicServer, clickOn, done, key, type } from "../support/anthropic-server.js";
import { APP, gtkApp, stepsOf, tkApp } from "../support/apps.js";
import { ROOT, Workspace, expectStatus } from "../support/workspace.js";

const PASSWORD = { CUESTEP_SECRET_USER_PASSWORD: "stockroom" };
const ADD_ITEM = `# Add an item
1. I start "${ROOT}/demo/app.py" with the window "Stock"
2. Sign in as demo, with the password $user_password.
3. Add twelve blue mugs at 8.50 each.

Expected: the list has "Blue mug" at 8.50.
`;

async function author(ws, args, env) {
  const { exitCode, stdout, stderr } = await ws.start(["author", ...args, "--json"], { env });
  return { exitCode, stderr, ...JSON.parse(stdout).results[0] };
}

function typeCheck(ws, file) {
  const compilerOptions = {
    strict: true,
    noUnusedLocals: true,
    noEmit: true,
    skipLibCheck: true,
    types: [],
    module: "preserve",
  };
  const paths = { cuestep: [path.join(ROOT, "dist/index.d.ts")] };
  ws.write("tsconfig.json", JSON.stringify({ compilerOptions: { ...compilerOptions, paths }, files: [file] }));
  return execa(path.join(ROOT, "node_modules/.bin/tsc"), ["-p", ws.dir], { reject: false });
}

test("a model's work becomes a file that type-checks, lints, follows the window and halts on a bug", async () => {
  const ws = new Workspace();
  ws.write("add_item.md", ADD_ITEM);
  const server = await anthropicServer(
    [clickOn("User", 200), type("demo\t$user_password"), clickOn("Sign in")],
    done(["All items"]),
    key("ctrl+n"),
    [type("Blue mug\tKitchen\t12\t8.50"), clickOn("Save")],
    done(),
    done(["Item saved"]),
  );
  const result = await author(ws, ["add_item.md"], { ...server.env, ...PASSWORD });

  expect(result, result.stderr).toMatchObject({ exitCode: 0, status: "written" });
  expect(result.stderr.match(/Passed/gi).length).toBeGreaterThanOrEqual(2);
  const text = ws.read("add_item.ts");
  for (const part of ['click({ field: "User" })', "$user_password", 'click("Save")', '"8.50"', "ESCAPE"])
    expect(text).toContain(part);
  expect(text).not.toMatch(/\bx:/);
  expect(text + readFileSync(result.log, "utf8") + server.requests.map(({ raw }) => raw).join()).not.toContain(
    "stockroom",
  );

  const [types, lint] = await Promise.all([typeCheck(ws, "add_item.ts"), ws.start(["lint", "add_item.ts"])]);
  expect([types, lint]).toMatchObject(Array(2).fill({ exitCode: 0, stdout: "" }));
  // The window opens in the middle of the screen, so another size moves it.
  expectStatus(await ws.run(["add_item.ts", "--size", "1000x700"], { env: PASSWORD }), "passed", 0);
  const broken = await ws.run(["add_item.ts"], { env: { ...PASSWORD, DEMO_BUG: "late-error" } });
  expect(broken).toMatchObject({
    exitCode: 1,
    halt: { reason: "postcondition", screen: expect.stringContaining("sync failed") },
  });
  expect(ws.leftovers()).toEqual([]);
});

test("a bug gives a report, a looping model and a refused key end clearly, and none writes a file", async () => {
  const ws = new Workspace();
  tkApp(ws, `on("<F5>", lambda: say("Error: no job"))`);
  const scenario = (title) =>
    `Scenario: ${title}\nGiven I start "./app.py" with the window "Probe"\nWhen I do the job\n`;
  ws.write("job.feature", `Feature: Jobs\n${["Bug", "Loop", "Key", "Never"].map(scenario).join("")}`);
  const server = await anthropicServer(key("F5"), done(), ...Array(4).fill("Hm."), {
    status: 401,
    message: "invalid key",
  });
  const { exitCode, stdout, stderr } = await ws.start(["author", "job.feature", "--json"], { env: server.env });
  const { results } = JSON.parse(stdout);

  expect(exitCode).toBe(3);
  expect(results).toMatchObject([{ status: "bug" }, { status: "broken", reason: "stuck" }, { reason: "key-refused" }]);
  expect(readFileSync(results[0].report, "utf8")).toMatch(
    /When I do the job +\(job.feature:4\)[^]*Error: no job[^]*bug.png/,
  );
  expect(stderr).toContain("refused the key in ANTHROPIC_API_KEY");
  expect(["bug", "loop", "key"].filter((name) => existsSync(ws.path(`job_${name}.ts`)))).toEqual([]);
  expect(ws.leftovers()).toEqual([]);
});

test("input from xdotool is recorded into a file that replays, with masked text as a secret", async () => {
  const ws = new Workspace();
  tkApp(
    ws,
    `fields = [tk.Entry(root), tk.Entry(root, show="*")]
for row, name in enumerate(["Name", "Passphrase"]):
    tk.Label(root, text=name).place(x=20, y=100 + 50 * row)
    fields[row].place(x=140, y=100 + 50 * row)
def enter():
    say("Hello there" if [field.get() for field in fields] == ["Zoë Lee", "walnut-4471"] else "Refused")
tk.Button(root, text="Enter now", command=enter).place(x=140, y=220)`,
  );
  ws.journey(APP + stepsOf(["", '"Ready to go"']));
  const { display } = (await ws.run(["journey.ts", "--keep"])).json.runs[0];
  const xdotool = (...args) => execa("xdotool", args, { env: { DISPLAY: display, LC_ALL: "C.UTF-8" } });
  const clickAt = (x, y) => xdotool("search", "--name", "Probe", "mousemove", "--window", "%1", x, y, "click", "1");

  const recording = ws.start([
    "author",
    "--record",
    "-o",
    "out.ts",
    "--display",
    display,
    "--window",
    "Probe",
    "--command",
    "./app.py",
  ]);
  await new Promise((resolve) =>
    recording.stderr.on("data", (text) => String(text).includes("Recording") && resolve()),
  );
  await clickAt("200", "110");
  await xdotool("type", "--delay", "60", "Zoë Lee\twalnut-4471");
  await clickAt("180", "235");
  recording.kill("SIGINT");
  const { exitCode, stderr } = await recording;
  await ws.start(["stop", display]);

  expect({ exitCode, stderr }).toEqual({ exitCode: 0, stderr: expect.stringContaining("It passed both replays") });
  for (const part of [
    'click({ field: "Name" })',
    'typeText("Zoë Lee")',
    'typeText("$passphrase")',
    'click("Enter now")',
    '"Hello there"',
  ])
    expect(ws.read("out.ts")).toContain(part);
  expect(
    (await execa("grep", ["-rl", "walnut", "out.ts", "runs"], { cwd: ws.dir, reject: false })).stdout + stderr,
  ).not.toContain("walnut");
});

test("a heal shows its diff, and --yes does not take a new postcondition", async () => {
  const ws = new Workspace();
  tkApp(ws, `tk.Button(root, text="Launch it", command=lambda: say("Work complete")).pack()`);
  ws.journey(APP + stepsOf(['click("Start")', '"Job finished"', "settleMs: 500"]));
  const written = ws.read("journey.ts");
  const { log } = (await ws.run()).json.runs[0];
  const server = await anthropicServer(clickOn("Launch it"), done(["Work complete"]));
  const result = await author(ws, ["--heal", log, "--yes"], server.env);

  expect(result, result.stderr).toMatchObject({ exitCode: 0, status: "proposed", changesPostcondition: true });
  expect(result.stderr).toMatch(/THIS CHANGES THE POSTCONDITION[^]*"Job finished" becomes "Work complete"/);
  expect(ws.read("journey.ts")).toBe(written);
  await execa("git", ["apply", result.patch], { cwd: ws.dir });
  expect(ws.read("journey.ts")).toMatch(/click\("Launch it"\)[^]*cues: \["Work complete"\]/);
});

test("a recorded click on an icon is written as its role and name, with the key that was held", async () => {
  const ws = new Workspace();
  gtkApp(
    ws,
    `sort = Gtk.Button(image=Gtk.Image(icon_name="view-sort-ascending-symbolic"), vexpand=True)
sort.get_accessible().set_name("Sort by title")
sort.connect("clicked", lambda _: say("Sorted backwards" if Gtk.get_current_event_state()[1] & Gdk.ModifierType.SHIFT_MASK else "Sorted"))
box.add(sort)`,
  );
  ws.journey(APP + stepsOf(["", '"Ready to go"']));
  const { display } = (await ws.run(["journey.ts", "--keep"])).json.runs[0];
  const flags = ["-o", "out.ts", "--display", display, "--window", "Probe", "--command", "./app.py"];
  const recording = ws.start(["author", "--record", ...flags]);
  await new Promise((resolve) =>
    recording.stderr.on("data", (text) => String(text).includes("Recording") && resolve()),
  );
  // A person takes a moment to reach for the mouse.
  for (const hand of ["sleep 3 search --name Probe mousemove --window %1 100 300", "keydown shift click 1 keyup shift"])
    await execa("xdotool", hand.split(" "), { env: { DISPLAY: display } });
  recording.kill("SIGINT");
  const { exitCode, stderr } = await recording;
  await ws.start(["stop", display]);

  expect(exitCode, stderr).toBe(0);
  expect(ws.read("out.ts")).toContain('click({ role: "button", name: "Sort by title" }, { modifiers: ["shift"] })');
});
