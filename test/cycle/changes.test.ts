import { mkdirSync, readFileSync, rmSync, symlinkSync } from "node:fs";
import { expect, test } from "vitest";
import { Changes } from "../../src/cycle/changes.js";
import { Guard, withImports } from "../../src/cycle/guard.js";
import { WorkTree } from "../../src/cycle/work-tree.js";
import { repository } from "../support/repository.js";
import { Workspace } from "../support/workspace.js";

const REF = "refs/cuestep/test";
const lines = (changed = {}) => Array.from({ length: 9 }, (_, at) => `${changed[at] ?? `line ${at}`}\n`).join("");

function setUp() {
  const ws = new Workspace();
  for (const name of ["app.py", "other.py", "gone.py"]) ws.write(name, lines());
  const git = repository(ws);
  const changes = new Changes(new WorkTree(ws.dir, ws.path("tmp"), ws.path("runs")), REF);
  const turn = (work) =>
    changes.during(
      async () => work(),
      () => undefined,
    );
  const warnings = [];
  const commit = () =>
    changes.commit({ run: "the-run", halt: { step: 2, reason: "check" } }, "Fix", true, (text) => warnings.push(text));
  return { ws, git, changes, turn, commit, warnings };
}

test("the commit has the agent's change and none of the user's, even in the same file", async () => {
  const { ws, git, changes, turn, commit } = setUp();
  ws.write("app.py", lines({ 0: "mine" }));
  ws.write("other.py", "staged\n");
  git("add", "other.py");
  ws.write("notes.txt", "mine");
  const odd = ":(odd) *'name'\n.txt";
  await turn(() => {
    ws.write("app.py", lines({ 0: "mine", 7: "fixed" }));
    ws.write(odd, Buffer.of(0xe9, 0x0a));
    ws.write("runs/log.jsonl", "ours");
    rmSync(ws.path("gone.py"));
  });
  ws.write("made-by-the-tests.pyc", "");

  expect(await commit()).toBe(git("rev-parse", "HEAD"));
  expect(git("ls-tree", "-z", "--name-only", "HEAD").split("\0")).toEqual([
    ".gitignore",
    odd,
    "app.py",
    "other.py",
    "",
  ]);
  expect(`${git("show", "HEAD:app.py")}\n`).toBe(lines({ 7: "fixed" }));
  expect(git("log", "-1", "--format=%(trailers:key=Cuestep-Run,valueonly)")).toContain("the-run");
  expect(git("status", "--short").split("\n")).toEqual([
    " M app.py",
    "M  other.py",
    "?? made-by-the-tests.pyc",
    "?? notes.txt",
    "?? runs/",
  ]);
  expect([ws.read("app.py"), readFileSync(ws.path(odd))]).toEqual([
    lines({ 0: "mine", 7: "fixed" }),
    Buffer.of(0xe9, 0x0a),
  ]);
  expect(await changes.close()).toContain("app.py");
});

test("a change to the user's own lines is left uncommitted, with all as it was", async () => {
  const { ws, git, turn, commit, warnings } = setUp();
  ws.write("app.py", lines({ 4: "mine" }));
  await turn(() => {
    ws.write("app.py", lines({ 4: "mine, fixed" }));
    return ws.write("other.py", "fixed\n");
  });

  expect([await commit(), warnings]).toEqual([
    undefined,
    [expect.stringContaining("overlaps your uncommitted work in app.py")],
  ]);
  expect([git("rev-list", "--count", "HEAD"), git("status", "--short")]).toEqual(["1", " M app.py\n M other.py"]);
});

test("work that the agent throws away can be had back", async () => {
  const { ws, git, changes, turn } = setUp();
  ws.write("app.py", "mine");
  ws.write("notes.txt", "mine too");
  await turn(() => {
    git("reset", "--hard");
    return git("clean", "--force");
  });

  expect(await changes.close()).toContain(
    `app.py, notes.txt. To get one back as it was: git restore --source ${REF} FILE`,
  );
  git("restore", "--source", REF, "app.py", "notes.txt");
  expect([ws.read("app.py"), ws.read("notes.txt")]).toEqual(["mine", "mine too"]);
});

test("the agent's own commit gets a note, and nothing is left of the copy of work that it did not touch", async () => {
  const { ws, git, changes, turn, commit } = setUp();
  ws.write("notes.txt", "mine");
  await turn(() => {
    ws.write("app.py", "fixed");
    return git("commit", "--all", "--message", "Its own");
  });

  expect(await commit()).toBe(git("rev-parse", "HEAD"));
  expect(git("log", "-1", "--format=%s %N")).toContain("Its own Cuestep-Run: the-run");
  expect([await changes.close(), git("for-each-ref", "refs/cuestep")]).toEqual([undefined, ""]);
});

test("a change that a later turn takes back is no change", async () => {
  const { ws, changes, turn } = setUp();
  await turn(() => ws.write("app.py", "tried"));
  expect(changes.any).toBe(true);
  await turn(() => ws.write("app.py", lines()));
  expect(changes.any).toBe(false);
});

test("the guard follows imports of every kind, and sees a file that takes another's place", async () => {
  const ws = new Workspace();
  const journey = ws.write(
    "steps/a.ts",
    'import "cuestep"; import "./b.js"; import "shared"; import "./gone.js"; require("../lib/c.cjs"); await import("./d.json");',
  );
  ws.write("steps/b.ts", 'export * from "./e.js";');
  const files = ["steps/e.ts", "lib/c.cjs", "steps/d.json", "shared/index.js"].map((name) => ws.write(name, "1"));
  mkdirSync(ws.path("node_modules"));
  symlinkSync("../shared", ws.path("node_modules/shared"));
  const guard = await Guard.over(() => withImports([journey]));
  ws.write("app.py", "not imported");
  expect(await guard.changed()).toEqual([]);

  for (const name of ["steps/e.ts", "lib/c.cjs", "steps/b.js", "shared/index.js"]) ws.write(name, "2");
  rmSync(files[2]);
  expect((await guard.changed()).sort()).toEqual([...files, ws.path("steps/b.js")].sort());
});
