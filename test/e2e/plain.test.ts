import path from "node:path";
import { expect, test } from "vitest";
import { ROOT, Workspace, expectStatus } from "../support/workspace.js";

const PLAIN = path.join(ROOT, "steps/plain");

test("a feature runs on the demo with no model, though a key is set", async () => {
  const ws = new Workspace();
  const env = { TYPESAFE_API_KEY: "ts-test-0123456789abcdef", TYPESAFE_BASE_URL: "no server" };
  const result = await ws.run([path.join(PLAIN, "sign_in.feature"), "--strict"], { env });

  expectStatus(result, "passed", 0);
  expect(result.events[0]).toMatchObject({ judge: "cues", steps: 7 });
  expect(ws.leftovers()).toEqual([]);
});

test("a Markdown journey halts on a bug, and each output has the tester's words and line", async () => {
  const ws = new Workspace();
  const result = await ws.run([path.join(PLAIN, "restart.md"), "--junit", "out.xml"], {
    env: { DEMO_BUG: "late-error" },
  });
  await Promise.all(["out.html", "out.md"].map((file) => ws.start(["report", "runs", "-o", file])));

  expectStatus(result, "failed", 1);
  expect(result.events[0].places[result.halt.step - 1]).toEqual({ file: path.join(PLAIN, "restart.md"), line: 16 });
  expect(result.stderr).toContain('restart.md:16  I should not see "Error".');
  for (const file of ["out.xml", "out.html", "out.md"])
    expect(ws.read(file)).toMatch(/line 16 \(I should not see .*Error/);
});
