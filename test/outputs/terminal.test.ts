import { expect, test } from "vitest";
import { Terminal } from "../../src/outputs/terminal/terminal.js";

const CUES = [
  { cue: "Item saved", want: true, seen: false, box: null, closest: "Item not saved" },
  { cue: "Error", want: false, seen: true, box: { x: 5, y: 9, width: 1, height: 1 } },
];

function shown(events) {
  let text = "";
  const terminal = new Terminal({ write: (more) => (text += more) }, {});
  for (const event of events) terminal.show(event, "runs/r.jsonl");
  return text;
}

test("a halt shows each cue beside what was seen, and screen text cannot steer the terminal", () => {
  const text = shown([
    { event: "start", stepfile: "a.ts", steps: 1, judge: "jev", goals: ["Save\u001b[2J it."] },
    { event: "choice", step: 1, try: 1, id: "save", confidence: 0.82 },
    { event: "verify", step: 1, try: 1, p: 0.1, ok: false, ms: 2040, warnings: [] },
    {
      event: "halt",
      step: 1,
      reason: "postcondition",
      detail: "Not done.",
      screen: "Item not saved\u0007",
      cues: CUES,
      shot: "r/halt.png",
    },
    { event: "end", status: "failed", ms: 3000, usage: { calls: 2, input_tokens: 200, output_tokens: 6 } },
  ]);

  expect(text).toBe(`a.ts  1 step  judge: jev (the TypeSafe model)
  ✗ 1 Save it.  save (0.82)  score 0.10  2.0 s

  Halted at step 1: postcondition
  Not done.

    Expected      Seen
  ✗ "Item saved"  closest: "Item not saved"
  ✗ no "Error"    there, at (5, 9)

  On the screen
  │ Item not saved

  Screenshot  runs/r/halt.png

failed  at step 1 of 1, 3.0 s, judged by jev, 2 calls, 206 tokens
  Log         runs/r.jsonl
`);
});

test("with no model, a halt is told in plain words, by what changed and what is near the target", () => {
  const halt = {
    reason: "postcondition",
    detail: "Not done.",
    screen: "File\nBlue mug\nDisk full",
    cues: [],
    shot: null,
  };
  const text = shown([
    { event: "start", stepfile: "a.ts", steps: 1, judge: "cues", goals: ["Save it."] },
    { event: "choice", step: 1, try: 1, id: "reobserve", confidence: 1 },
    { event: "verify", step: 1, try: 1, p: 0, ok: false, ms: 2040, warnings: [] },
    { event: "halt", step: 1, ...halt, changes: { appeared: ["Disk full"], gone: [] }, nearby: ["Blue mug"] },
    { event: "end", status: "failed", ms: 3000, usage: { calls: 0, input_tokens: 0, output_tokens: 0 } },
  ]);

  expect(text).toMatch(/Since the last action\n +\+ Disk full/);
  expect(text).not.toMatch(/reobserve|score|token|File/);
});
