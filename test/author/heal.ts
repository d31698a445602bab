import { expect, test } from "vitest";
import { Bug } from "../../src/author/endings.js";
import { WrittenStep } from "../../src/author/heal/edit.js";
import { mend } from "../../src/author/heal/mend.js";
import { absent, click, press } from "../../src/index.js";
import { validateSteps } from "../../src/journeys/validate.js";
import { writtenCand, writtenStep } from "../../src/runner/journey.js";
import { anthropicServer, clickOn, done } from "../support/anthropic-server.js";
import { agentAt, drawnApp } from "../support/drawn-app.js";

const SAVE = { id: "save", does: "Save it", when: ["New item", "Save"], actions: [press("ctrl+s")] };
const stepWith = (cues) =>
  validateSteps([{ goal: "Save.", done: "It says 'Item saved'.", cands: [SAVE], cues }]).steps[0];

async function mended(cues, after, replies) {
  const step = stepWith(cues);
  const server = await anthropicServer(clickOn("Store"), ...replies);
  const halted = { step, cand: { at: 0, old: writtenCand(step.cands[0]) }, detail: "", earlier: [], captures: {} };
  return mend(halted, await drawnApp(["New item", "Store"], { Store: after }).begin(), agentAt(server)).catch(
    (error) => error,
  );
}

test("where the old cues hold, only the actions change, whatever the model says", async () => {
  expect(await mended(["Item saved"], ["Item saved", "Thanks"], [done(["Thanks"])])).toMatchObject({
    cand: { now: { id: "save", actions: [click("Store")], when: ["New item"] } },
    reworded: [],
  });
});

test("a cue is reworded only by text that appeared, once the model has been told that it is missing", async () => {
  const replies = [done(["Item stored"]), done(["New item"]), done(["Item stored"])];

  expect((await mended(["Item saved"], ["New item", "Item stored"], replies)).reworded).toEqual([
    { old: "Item saved", now: "Item stored" },
  ]);
  expect(await mended(["Item saved"], ["Error: not saved"], [done(["not saved"])])).toMatchObject({ reason: "stuck" });
});

test.each([
  [["8.50"], ["8.00"]],
  [
    ["Item saved", absent("Error")],
    ["Item saved", "Error"],
  ],
])("a number that differs, or text that must be absent, is a bug: %j", async (cues, after) => {
  expect(await mended(cues, after, [done(after)])).toBeInstanceOf(Bug);
});

function edited(text, reworded = []) {
  const line = text.split("\n").findIndex((each) => each.includes('Step({ goal: "Save."')) + 1;
  const step = { ...writtenStep(stepWith(["Item saved"])), place: { file: "a.ts", line } };
  const old = step.cands[0];
  return new WrittenStep("a.ts", text, step).mended({
    cand: { at: 0, old, now: { ...old, actions: [click("Store")] } },
    reworded,
  });
}

const FILE = `import { Cand, Step, press, type Hook } from "cuestep";
// 😀 Step({ goal: "Save" })
const SAVE = Cand({ id: "save", does: "Save it", actions: [press("ctrl+s")] });
export const STEPS = [
  Step({ goal: "Save.", cands: [SAVE], done: "It says 'Item saved'.", cues: ['Item saved'], check }),
];
`;

test("an edit changes the actions and the import, and no other byte", () => {
  const expected = FILE.replace('press("ctrl+s")', 'click("Store")').replace("press, ", "click, ");

  expect(edited(FILE)).toBe(expected);
  expect(edited(FILE.replaceAll("\n", "\r\n"))).toBe(expected.replaceAll("\n", "\r\n"));
  expect(edited(FILE, [{ old: "Item saved", now: "Stored" }])).toBe(
    expected.replace("'Item saved'.", "'Stored'.").replace("['Item saved']", '["Stored"]'),
  );
});

test("a short step stays short", () => {
  const text = `import { Step, press } from "cuestep";
export const STEPS = [Step({ goal: "Save.", actions: [press("ctrl+s")], cues: ["Item saved"] })];
`;

  expect(edited(text, [{ old: "Item saved", now: "Stored" }])).toBe(
    text.replace("press }", "click }").replace('press("ctrl+s")', 'click("Store")').replace("Item saved", "Stored"),
  );
});

test("a step that a helper of the same file makes is found by its goal", () => {
  const step = { ...writtenStep(stepWith(["Item saved"])), place: { file: "a.ts", line: 1 } };
  const reworded = [{ old: "Item saved", now: "Stored" }];

  expect(new WrittenStep("a.ts", FILE, { ...step, goal: "Save." }).mended({ reworded })).toContain('["Stored"]');
});

test("a candidate that another step uses, or a table that a helper makes, is replaced in this step alone", () => {
  const inline = 'Cand({ id: "save", does: "Save it", when: ["New item", "Save"], actions: [click("Store")] })';

  for (const text of [`${FILE}export const MORE = [SAVE];`, FILE.replace("[SAVE]", "tableOf(SAVE)")]) {
    expect(edited(text)).toContain('actions: [press("ctrl+s")]');
    expect(edited(text).replaceAll(/\s+|,(?=\s*[\]}])/g, "")).toContain(`cands:[${inline.replaceAll(" ", "")}]`);
  }
});

test("a step that is not written out is refused", () => {
  expect(() => edited('const s = Step({ goal: "Save.", ...rest });')).toThrow("cannot be edited");
});
