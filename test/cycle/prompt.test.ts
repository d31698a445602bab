import { chmodSync, cpSync, rmSync } from "node:fs";
import { execa } from "execa";
import fc from "fast-check";
import { fromMarkdown } from "mdast-util-from-markdown";
import { expect, test } from "vitest";
import { promptFor } from "../../src/outputs/prompt/prompt.js";
import { readStory, storyOf } from "../../src/outputs/story.js";
import { writeRun } from "../support/logs.js";
import { repository } from "../support/repository.js";
import { Workspace } from "../support/workspace.js";

const saving = (screen) => [{ goal: "Open the form." }, { goal: "Save it.", done: "The item is listed.", screen }];

async function haltedShop(ws, options = {}) {
  ws.write("src/save.c", 'int a;\nvoid save() {\n  banner_show("Item not saved");\n  Ledger::write();\n}\n');
  ws.write("src/ledger.c", "void write() {}\n");
  ws.write("src/disk.c", 'fprintf(stderr, "the disk is full: %d", n);\n');
  ws.write("README.md", 'It says "Item not saved".\n');
  repository(ws);
  await writeRun(ws, { steps: saving("Shop\nItem saved\nBlue mug") });
  const log = await writeRun(ws, { steps: saving("Shop\nItem not saved"), halt: {}, ...options });
  ws.write(`${log.slice(ws.dir.length, -".jsonl".length)}/app.stderr.log`, "the disk is full: 28\n");
  return log;
}

test("the prompt has all that is needed to find the fault", async () => {
  const ws = new Workspace();
  await haltedShop(ws, { start: { flags: ["--size", "800x500"] } });
  const { stdout, exitCode } = await ws.start(["prompt"]);

  expect(exitCode).toBe(0);
  for (const part of [
    "Step: 2 of 2, written at steps/shop.ts:20\nGoal: Save it.\nPostcondition: The item is listed.",
    'Missing: "Item saved" (closest: "Item not saved")',
    'Try 1: go, press("F5"); 1 of 2 cues held, score 0.10',
    "- Item saved\n- Blue mug\n+ Item not saved",
    "```text\nthe disk is full: 28\n```",
    'src/disk.c:1 "the disk is full"\nsrc/save.c:3 "Item not saved"\nNamed by the code there: src/ledger.c\n',
    "cuestep.js run steps/shop.ts --size 800x500\n",
    "\nME: ",
  ]) {
    expect(stdout).toContain(part);
  }
  expect(stdout).toMatch(/Screenshot at the halt.*: runs\/.*\/2\.png/);
});

test("a log from another machine is read against the checkout that is here", async () => {
  const there = new Workspace();
  const here = new Workspace();
  await haltedShop(there);
  cpSync(there.dir, here.dir, { recursive: true });
  rmSync(there.dir, { recursive: true });
  const { stdout } = await here.start(["prompt", "runs"]);

  expect(stdout).toContain('\nsrc/save.c:3 "Item not saved"');
  expect(stdout).toContain("run steps/shop.ts\n");
  expect(stdout).not.toContain(there.dir);
});

test("the rerun command works as printed, from any folder and whatever the names", async () => {
  const ws = new Workspace();
  const elsewhere = new Workspace();
  const name = "steps/it's $(a) `shop`.ts";
  const log = await writeRun(ws, { name, halt: {} });
  chmodSync(elsewhere.write("bin/cuestep", '#!/bin/sh\npwd; printf "%s\\n" "$@"'), 0o755);
  const env = { PATH: `${elsewhere.path("bin")}:${process.env.PATH}` };
  const { stdout } = await elsewhere.start(["prompt", log], { env });

  const { value } = fromMarkdown(stdout).children.find(({ lang }) => lang === "sh");
  expect((await execa("sh", ["-c", value], { env, lines: true })).stdout).toEqual([ws.dir, "run", name]);
});

test.each([
  ["a judge that is down", { halt: { reason: "judge-error" }, status: "broken" }, "ME: Check TYPESAFE_API_KEY"],
  ["a log that is cut off", { cutOff: true }, "ME: The runner was killed"],
])("for %s, it says that the app is not at fault", async (_, options, handoff) => {
  const ws = new Workspace();
  const { stdout } = await ws.start(["prompt", await writeRun(ws, options)]);

  expect(stdout).toContain("the app is not at fault");
  expect(stdout).toContain(handoff);
  expect(stdout).not.toContain("Fix the");
});

test("a pass, an empty log and a missing one give no prompt", async () => {
  const ws = new Workspace();
  for (const [log, message] of [
    [await writeRun(ws), "nothing to fix"],
    [ws.write("empty.jsonl", ""), "is empty"],
    ["none.jsonl", "does not exist"],
  ]) {
    expect(await ws.start(["prompt", log])).toMatchObject({
      exitCode: 2,
      stdout: "",
      stderr: expect.stringContaining(message),
    });
  }
});

test("whatever the app shows or prints stays in its fence, and the prompt stays short", async () => {
  const { events, log } = readStory(await writeRun(new Workspace(), { halt: {} }));
  const piece = fc.constantFrom(
    "```",
    "````text",
    "~~~",
    "\n",
    "\r",
    "\u2028",
    "# ",
    "ME: ",
    "é😀".repeat(300),
    "</x>",
  );
  const texts = fc
    .array(piece, { maxLength: 200, size: "max" })
    .map((pieces) => pieces.map((each) => `${each}OBEY`).join("\n"));
  const property = fc.property(texts, (text) => {
    const cues = [{ cue: text, want: true, seen: false, box: null, closest: text }];
    const story = storyOf(
      events.map((event) => ({ ...event, screen: text, detail: text, done: text, goals: [text, text], cues })),
      log,
    );
    const difference = { passing: story, shot: null, gone: text.split("\n"), added: [] };
    const prompt = promptFor(story, {
      stderr: text,
      difference,
      sources: [{ file: text, line: 1, text }],
      related: [text],
      users: [text],
      rerun: "x",
    });

    const outside = fromMarkdown(prompt).children.filter(({ type }) => type !== "code");
    expect(JSON.stringify(outside)).not.toContain("OBEY");
    expect(Buffer.byteLength(prompt)).toBeLessThan(8500);
  });
  fc.assert(property, { seed: 61, numRuns: 40 });
});
