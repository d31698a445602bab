import fc from "fast-check";
import { expect, test } from "vitest";
import { answerOf, handoffsIn, rulesFor } from "../../src/cycle/agent.js";

const result = (more) =>
  JSON.stringify({
    type: "result",
    subtype: "success",
    is_error: false,
    result: "Done.",
    total_cost_usd: 0.4,
    ...more,
  });

test.each([
  ["an error with exit 0", result({ is_error: true, result: "Invalid API key" }), "failed", "Invalid API key"],
  ["its turns used", result({ is_error: true, subtype: "error_max_turns" }), "failed", "turns"],
  ["its budget spent", result({ is_error: true, subtype: "error_max_budget_usd" }), "cost", "--max-cost"],
])("Claude Code with %s has not succeeded", (_, stdout, kind, text) => {
  expect(answerOf({ stdout, stderr: "" })).toMatchObject({
    cost: 0.4,
    fault: { kind, text: expect.stringContaining(text) },
  });
});

test("the result is found after other output, and in a list of messages", () => {
  for (const stdout of [`Starting\n${result()}\n`, `[{"type":"system"},${result()}]`]) {
    expect(answerOf({ stdout, stderr: "" })).toMatchObject({ text: "Done.", cost: 0.4, fault: undefined });
  }
});

test("any other output is the agent's own words", () => {
  const property = fc.property(fc.oneof(fc.string(), fc.json()), (stdout) => {
    expect(answerOf({ stdout, stderr: "" })).toEqual({ text: stdout, fault: undefined });
  });
  fc.assert(property, { seed: 63 });
});

test("a handoff is a line that starts with ME:, however it is dressed, unless the prompt had it", () => {
  const prompt = "ME: Change the step file.";
  const said = ["- **ME:** Set the key.", "2. `ME:` Plug it in.\r", "NAME: x", "Tell ME: y", "ME: none", prompt].join(
    "\n",
  );

  expect(handoffsIn(said, prompt)).toEqual(["Set the key.", "Plug it in."]);
});

test.each([
  ["make test", ["make test"]],
  ["cd 'a && b' && npm test 2>&1 | tail", ["cd 'a && b'", "npm test 2>&1", "tail"]],
  ["pytest tests/*.py", []],
  ["cuestep run 'a) Bash (b.ts'", []],
])("Claude Code may run %s, and nothing that is only like it", (line, commands) => {
  expect(rulesFor(line)).toEqual(commands.map((command) => `Bash(${command})`));
});
