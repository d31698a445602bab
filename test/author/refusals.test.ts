import { expect, test } from "vitest";
import { START } from "../support/plain.js";
import { Workspace } from "../support/workspace.js";

function logOf(stepfile, reason) {
  const start = { event: "start", stepfile, steps: 1, judge: "cues" };
  const halt = { event: "halt", step: 1, reason, detail: "Why.", p: null, screen: "", shot: null };
  return [start, halt].map((event) => JSON.stringify({ v: 1, t: 0, run: "r", ...event })).join("\n");
}

test("what cannot be authored is refused before anything starts, and no file is touched", async () => {
  const ws = new Workspace();
  ws.write("free.md", `1. ${START}\n2. Tidy up`);
  ws.write("taken.md", `1. ${START}\n2. Press F5`);
  ws.write("taken.ts", "// Mine.");
  ws.write("check.jsonl", logOf("taken.ts", "check"));
  const causes = {
    "free.md": "free.md:2 is not in the vocabulary. That takes a model: set ANTHROPIC_API_KEY.",
    "taken.md": "taken.ts is there already",
    "--heal check.jsonl": 'halted with "check", which no change of the interface explains',
  };
  const results = await Promise.all(Object.keys(causes).map((args) => ws.start(["author", ...args.split(" ")])));

  expect(results).toMatchObject(
    Object.values(causes).map((cause) => ({ exitCode: 2, stderr: expect.stringContaining(cause) })),
  );
  expect(ws.read("taken.ts")).toBe("// Mine.");
});
