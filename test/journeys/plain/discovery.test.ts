import { existsSync } from "node:fs";
import { expect, test } from "vitest";
import { APP, pressF5 } from "../../support/apps.js";
import { START, scenariosOf } from "../../support/plain.js";
import { Workspace } from "../../support/workspace.js";

const FREE = `Feature: F\nScenario: S\nGiven ${START}\nWhen I tidy up\nThen I shoud see "Tidy"\n`;

test("every sentence that is not understood is named before anything runs", async () => {
  const ws = new Workspace();
  ws.journey(APP + pressF5(), "steps/a.ts");
  ws.write("steps/b.feature", FREE);
  ws.write("steps/c.md", `1. ${START}\n2. Dance`);
  const { exitCode, stderr } = await ws.start(["steps"]);

  expect(exitCode).toBe(2);
  expect(stderr).toContain("steps/b.feature:4: Not understood: When I tidy up");
  expect(stderr).toMatch(/b.feature:5: .*\n.*nearest known sentence is: I should see "Item saved"/);
  expect(stderr).toContain("steps/c.md:2: Not understood: Dance");
  expect(existsSync(ws.path("runs"))).toBe(false);
});

test("notes beside step files are no journeys, and an authored file stands for its scenario", async () => {
  const ws = new Workspace();
  const [{ digest }] = await scenariosOf("b.feature", FREE);
  ws.journey(`// cuestep-authored: ${digest}\n${APP}${pressF5()}`, "steps/b.ts");
  ws.write("steps/b.feature", FREE);
  ws.write("steps/README.md", `1. ${START}\n2. Enjoy`);
  ws.write("steps/todo.md", "## Steps\n1. I must write more tests\n\n## Expected\n- Fewer bugs");
  ws.write("steps/by-hand.md", '1. Click "Save"\n2. Look at it');
  ws.write("steps/phrases.ts", "export const greeting = 1;");
  const { exitCode, stderr } = await ws.start(["lint", "steps"]);

  expect({ exitCode, stderr }).toEqual({ exitCode: 0, stderr: expect.stringContaining("0 findings in 1 journey") });
  expect(stderr).toContain("steps/b.ts was authored from steps/b.feature:2 S, and runs in its place.");
});
