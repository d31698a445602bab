import { cpSync, existsSync, mkdirSync, readFileSync, readdirSync, symlinkSync } from "node:fs";
import path from "node:path";
import { execa } from "execa";
import { globSync } from "tinyglobby";
import ts from "typescript";
import { expect, test } from "vitest";
import { FINISHES, tkApp } from "../support/apps.js";
import { NODES, ROOT, Workspace, expectStatus } from "../support/workspace.js";

const JOURNEY = `import { App, Cand, Step, absent, press } from "cuestep";
export const APP = App({ command: ["./app.py"], window: "Probe" });
const GO = Cand({ id: "go", does: "Press F5", actions: [press("F5")] });
export const STEPS = [Step({ goal: "Go.", cands: [GO], done: "Done.", cues: ["Job finished", absent("Error")], holdMs: 1 })];
`;

/** Runs two journeys at once, and aborts the one that would wait for an hour. */
const SCRIPT = `import { run, type SuiteResult } from "cuestep/api";
declare const process: any;
const handlers: string[] = [];
process.on("newListener", (name: string) => name.startsWith("SIG") && handlers.push(name));
const stop = new AbortController();
const results: SuiteResult[] = await Promise.all([
  run("journey.ts", { runsDir: "api-runs" }),
  run("stuck.ts", { runsDir: "api-runs", signal: stop.signal, onEvent: ({ event }) => event === "act" && stop.abort() }),
]);
console.log(JSON.stringify([handlers, ...results.map(({ status, runs }) => runs[0]?.halt?.reason ?? status)]));
export {};
`;

/** The project as a clone would have it: no dist/ and no node_modules/. */
async function copyProject(to) {
  const { stdout } = await execa("git", ["ls-files", "-co", "--exclude-standard"], { cwd: ROOT, lines: true });
  for (const file of stdout.filter((each) => existsSync(path.join(ROOT, each))))
    cpSync(path.join(ROOT, file), path.join(to, file));
}

const SOURCES = {
  async "npm pack"(dir) {
    symlinkSync(path.join(ROOT, "node_modules"), path.join(dir, "node_modules"));
    await execa("npm", ["pack"], { cwd: dir });
    return path.join(
      dir,
      readdirSync(dir).find((name) => name.endsWith(".tgz")),
    );
  },
  async "a git URL"(dir) {
    const git = (...args) =>
      execa("git", ["-c", "user.name=test", "-c", "user.email=test@example.com", ...args], { cwd: dir });
    await git("init");
    await git("add", ".");
    await git("commit", "-m", "Copy");
    return `git+file://${dir}`;
  },
};

async function install(ws, source) {
  await copyProject(ws.path("project"));
  const spec = await SOURCES[source](ws.path("project"));
  await execa("npm", ["install", "--prefer-offline", "--no-audit", spec], { cwd: ws.dir });
  const { stdout } = await execa("du", ["-sm", "node_modules"], { cwd: ws.dir });
  expect(parseInt(stdout), "megabytes installed").toBeLessThan(250);
}

/** What an install gives, without its minutes of copying: the packed files, and links to the declared dependencies. */
function unpack(ws) {
  const { bin, dependencies, files } = JSON.parse(readFileSync(path.join(ROOT, "package.json"), "utf8"));
  for (const file of globSync([...files, "package.json"], { cwd: ROOT })) {
    cpSync(path.join(ROOT, file), ws.path("node_modules/cuestep", file));
  }
  const links = Object.keys(dependencies).map((name) => [path.join(ROOT, "node_modules", name), name]);
  for (const [target, name] of [...links, [ws.path("node_modules/cuestep", bin.cuestep), ".bin/cuestep"]]) {
    mkdirSync(path.dirname(ws.path("node_modules", name)), { recursive: true });
    symlinkSync(target, ws.path("node_modules", name));
  }
}

/** What an editor shows when the pointer is over a word of the file. */
function editorFor(file) {
  const service = ts.createLanguageService({
    ...ts.sys,
    useCaseSensitiveFileNames: () => true,
    getCompilationSettings: () => ({ strict: true, types: [], module: ts.ModuleKind.NodeNext }),
    getScriptFileNames: () => [file],
    getScriptVersion: () => "1",
    getScriptSnapshot: (name) => ts.ScriptSnapshot.fromString(ts.sys.readFile(name) ?? ""),
    getDefaultLibFileName: ts.getDefaultLibFilePath,
  });
  return {
    errors: ts.getPreEmitDiagnostics(service.getProgram()).map(({ messageText }) => messageText),
    hover: (word) =>
      ts.displayPartsToString(service.getQuickInfoAtPosition(file, JOURNEY.lastIndexOf(word)).documentation),
    completions: (word) =>
      service.getCompletionsAtPosition(file, JOURNEY.lastIndexOf(word), {}).entries.map(({ name }) => name),
  };
}

test.each([
  ...Object.keys(SOURCES).map((source) => [`installed from ${source}`, (ws) => install(ws, source)]),
  ["with only its own files and dependencies", unpack],
  ["on Node 26", unpack, NODES[26]],
])("%s, it passes a journey and serves an editor", { timeout: 600_000 }, async (_, provide, node) => {
  const ws = new Workspace();
  if (typeof node === "string") ws.env.PATH = `${path.dirname(node)}:${ws.env.PATH}`;
  ws.write("package.json", `{ "private": true }`);
  await provide(ws);
  tkApp(ws, FINISHES);
  const file = ws.write("journey.ts", JOURNEY);

  expectStatus(await ws.run(["run", "journey.ts"], { command: [ws.path("node_modules/.bin/cuestep")] }), "passed", 0);
  const script = `import { readLog } from "cuestep/log"; console.log(readLog(process.argv[1]).status)`;
  const log = ws.path(
    "runs",
    readdirSync(ws.path("runs")).find((name) => name.endsWith(".jsonl")),
  );
  expect((await ws.start(["--input-type=module", "-e", script, log], { command: ["node"] })).stdout).toBe("passed");

  ws.write("stuck.ts", JOURNEY.replace('"F5")', '"F6")').replace("holdMs: 1", "settleMs: 3_600_000"));
  ws.write("script.mjs", ts.transpile(SCRIPT, { module: ts.ModuleKind.ESNext, target: ts.ScriptTarget.ES2022 }));
  const { exitCode, stdout, stderr } = await ws.start(["script.mjs"], { command: ["node"] });
  expect({ exitCode, stdout, stderr }).toEqual({ exitCode: 0, stdout: '[[],"passed","interrupted"]', stderr: "" });
  expect(ws.leftovers()).toEqual([]);
  expect(editorFor(ws.write("script.mts", SCRIPT)).errors).toEqual([]);

  const editor = editorFor(file);
  expect(editor.errors).toEqual([]);
  expect(editor.hover("holdMs")).toContain("must keep holding");
  expect(editor.hover("press")).toContain("keysyms");
  expect(editor.completions("holdMs")).toEqual(expect.arrayContaining(["settleMs", "check", "optional"]));
});
