import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { absent, press, typeText } from "../../src/index.js";
import { validate } from "../../src/journeys/validate.js";
import { lint } from "../../src/lint/lint.js";
import { APP, pressF5 } from "../support/apps.js";
import { ROOT, Workspace } from "../support/workspace.js";

const cand = (more = {}) => ({ id: "go", does: "Go", actions: [press("enter")], ...more });
const types = (text, does = "Go") => ({ cands: [cand({ does, actions: [typeText(text)] })] });

function findings(more) {
  const STEPS = [{ goal: "Go.", done: "It is saved.", cands: [cand()], cues: ["Item saved"], ...more }];
  return lint("a.ts", validate("a.ts", { STEPS }), new Map([["db", "s3cr3t-value"]]));
}

test.each([
  [{}, []],
  [{ cands: [] }, []],
  [{ cands: [cand({ once: true })] }, ["no-way-out"]],
  [{ cands: [cand({ when: ["Form"] })] }, ["no-way-out"]],
  [{ cands: [cand({ once: true, when: ["Form"] }), cand({ id: "cancel" })] }, []],
  [{ cands: [cand({ when: ["Tip"] })], optional: true }, []],
  [{ cues: [] }, ["nothing-to-verify"]],
  [{ cues: [], check: () => true }, []],
  [{ cues: [], lintIgnore: ["nothing-to-verify"] }, []],
  [{ done: "It says 'Item saved', and the user's list isn't empty." }, []],
  [{ done: `It says “item SAVED” and no "Error".`, cues: ["Item saved.", absent(/Err/)] }, []],
  [{ done: "It says 'Items saved' and 'Blue mug'." }, ["phrase-not-a-cue", "phrase-not-a-cue"]],
  [types("ada\thunter2\n", "Type the user and password"), ["plain-secret"]],
  [types("ada\t$user_password\n", "Type the user and password"), []],
  [types(`ghp_${"a".repeat(30)}`), ["plain-secret"]],
  [types("x s3cr3t-value"), ["plain-secret"]],
  [types("Spinning top", "Type the shipping name"), []],
])("%j gives %j", (more, rules) => {
  expect(findings(more).map(({ rule }) => rule)).toEqual(rules);
  expect(JSON.stringify(findings(more))).not.toMatch(/hunter2|s3cr3t|ghp_/);
});

test("the command names the file, line and rule, and exits 1", async () => {
  const ws = new Workspace();
  ws.journey(APP + pressF5("cues: []"), "steps/weak.ts");

  expect(await ws.start(["lint"])).toMatchObject({
    exitCode: 1,
    stdout: expect.stringMatching(/^steps\/weak.ts:5: step 1: .*\[nothing-to-verify\]$/),
  });
});

test.each(["README.md", "docs/step-files.md"])("the example in %s passes", async (page) => {
  const ws = new Workspace();
  ws.write("steps/example.ts", /```ts\n([^]*?)```/.exec(readFileSync(`${ROOT}/${page}`, "utf8"))[1]);

  expect(await ws.start(["lint"])).toMatchObject({ exitCode: 0, stderr: "0 findings in 1 journey." });
});
