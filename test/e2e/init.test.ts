import { readdirSync } from "node:fs";
import path from "node:path";
import { execa } from "execa";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { lastingTitle } from "../../src/author/init/first-screen.js";
import { tkApp } from "../support/apps.js";
import { ROOT, Workspace, expectStatus } from "../support/workspace.js";

test("from an empty folder, `init` then `run` is green on Mousepad, and a second `init` overwrites nothing", async () => {
  const ws = new Workspace();
  const { exitCode, stdout, stderr } = await ws.start(["init", "--json", "--", "mousepad", "--disable-server"]);
  expect(exitCode, stderr).toBe(0);
  const { stepfile, written } = JSON.parse(stdout);

  expect(ws.read(stepfile)).toContain('command: ["mousepad", "--disable-server"], window: "Mousepad", cwd: "~"');
  expectStatus(await ws.run(["run", "--strict"]), "passed", 0);
  expect((await ws.start(["lint"])).exitCode).toBe(0);
  await execa(path.join(ROOT, "node_modules/.bin/tsc"), ["-p", ws.path("steps")]);
  expect(Object.keys(parse(ws.read(".github/workflows/journeys.yml")).jobs)).toEqual(["shard", "merge"]);
  const skill = ws.read(".claude/skills/cuestep/SKILL.md");
  expect([parse(skill.split("---")[1]).name, skill.match(/^## .*/gm)]).toEqual([
    "cuestep",
    ["## Outcome", "## Rules", "## Steps", "## Handoffs"],
  ]);

  for (const file of written) ws.write(file, "mine");
  expect(JSON.parse((await ws.start(["init", "mousepad", "--json"])).stdout)).toMatchObject({
    written: [],
    kept: written,
  });
  expect([written.map((file) => ws.read(file)), ws.leftovers()]).toEqual([written.map(() => "mine"), []]);
});

test("`init` waits out a splash text, takes no text that changes, and its journey halts once the app breaks", async () => {
  const ws = new Workspace();
  const app = (greeting) =>
    tkApp(
      ws,
      `
starts = os.path.join(os.environ["WORKSPACE"], "starts")
tip = "Water the plants" if os.path.exists(starts) else "Feed the parrot"
record("starts", "x")
root.title("Probe - %d" % os.getpid())
say("Loading your things")
root.after(600, say, "${greeting}\\n" + tip + "\\n" + time.ctime())`,
      "my app's.py",
    );
  app("Good to see you");
  const { exitCode, stderr } = await ws.start(["init", "--size", "800x500", "./my app's.py"]);
  expect(exitCode, stderr).toBe(0);
  const source = ws.read("steps/my_app_s_starts.ts");

  expect(source).toMatch(/window: "Probe"[^]*cues: \["Good to see you"(, "Probe")?, never\("Error"\)\]/);
  app("Something else");
  ws.write("steps/my_app_s_starts.ts", source.replace("settleMs: 10000", "tries: 1"));
  expectStatus(await ws.run(["run", "--size", "800x500"]), "failed", 1);
});

test("`init` of an app that does not start says why, and writes nothing", async () => {
  const ws = new Workspace();
  const { exitCode, stderr } = await ws.start(["init", "sh -c 'echo no licence >&2; exit 4'"]);

  expect([exitCode, stderr]).toEqual([3, expect.stringMatching(/Nothing was written.*status 4[^]*no licence/)]);
  expect(readdirSync(ws.dir)).toEqual(["home", "tmp"]);
});

test.each([
  ["Untitled 1 - Mousepad", "mousepad", "Mousepad"],
  ["Krita 5.2.1 — *new", "/opt/krita", "Krita"],
  ["DB Browser for SQLite", "sqlitebrowser", "DB Browser for SQLite"],
  ["~/work/notes.txt [read only] | Scribe", "./app", "Scribe"],
  ["2048", "./game", "2048"],
])("the lasting part of the title %j", (title, program, part) => {
  expect(lastingTitle([title, title], [program])).toBe(part);
});
