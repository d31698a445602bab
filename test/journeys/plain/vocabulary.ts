import { readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import {
  Cand,
  Phrase,
  Step,
  absent,
  click,
  drag,
  fill,
  holdKey,
  hover,
  never,
  press,
  restart,
  rightClick,
  scroll,
  select,
  setChecked,
  typeText,
} from "../../../src/index.js";
import { phraseFilesOf } from "../../../src/journeys/plain/phrase-files.js";
import { inQuotes, split } from "../../../src/journeys/plain/quotes.js";
import { EXAMPLES } from "../../../src/journeys/plain/vocabulary.js";
import { meaningOf, scenarioOf, scenariosOf, scratch } from "../../support/plain.js";

const stepsOf = async (sentence, phrases?) => meaningOf(await scenarioOf([`When ${sentence}`], phrases)).steps;
const faultsOf = async (sentence, phrases?) => (await scenarioOf([`When ${sentence}`], phrases)).faults.join("\n");

test.each([
  ['I press "ctrl+n"', [press("ctrl+n")]],
  ["I press Ctrl + Shift + S", [press("Ctrl+Shift+S")]],
  ["I press the Tab key 3 times", [press("Tab", "Tab", "Tab")]],
  ['I type "Blue mug" into "Name"', fill("Name", "Blue mug")],
  ['I fill in "Name" with "Blue mug"', fill("Name", "Blue mug")],
  ['I type "5" into the "Count" field near "Mugs"', fill({ field: "Count", near: "Mugs" }, "5")],
  ['I type "click \\"Save\\" into it"', [typeText('click "Save" into it')]],
  ['I click "Save"', [click({ label: "Save" })]],
  ['the user clicks on the second "Delete" button', [click({ label: "Delete", nth: 2, role: "button" })]],
  ['I hover over "Help"', [hover({ label: "Help" })]],
  ['I choose "Save As…" from the "File" menu', [click({ label: "File" }), click({ menuItem: "Save As" })]],
  ['I choose "View > Zoom > In"', [click({ label: "View" }), click({ menuItem: "Zoom" }), click({ menuItem: "In" })]],
  ['I scroll down to "Terms"', [scroll("down", { until: "Terms" })]],
  ["I restart the app", [restart()]],
  ['I should see "Item saved"', ["Item saved"]],
  ['I should see "A1", "B2" and "C3"', ["A1", "B2", "C3"]],
  ['I should not see "Error"', [absent("Error")]],
  ['I shouldn’t see "Error" or "Oops"', [absent("Error"), absent("Oops")]],
  ['"Loading" is not shown', [absent("Loading")]],
  ['I should never see "Error" or "Oops"', [never("Error"), never("Oops")]],
  ['I should still see "Blue mug"', ["Blue mug"]],
  ['I should still not see "Blue mug"', [absent("Blue mug")]],
  ['I check "Remind"', [setChecked("Remind", true)]],
  ['I untick the "Remind" checkbox near "Mugs"', [setChecked({ text: "Remind", near: "Mugs" }, false)]],
  ['I select "History" in the "Shelf" combobox', [select("Shelf", "History")]],
  ['I ctrl+shift-click "Pears"', [click({ label: "Pears" }, { modifiers: ["ctrl", "shift"] })]],
  ['I click the "B2" cell', [click({ role: "cell", name: "B2" })]],
  ["I right-click the tray icon", [rightClick({ tray: true })]],
  ['I hold "space" for 0.8 seconds', [holdKey("space", 800)]],
  ['I hold "A" for 1 second and drag it to "B"', [drag({ label: "A" }, { label: "B" }, { holdMs: 1000 })]],
  ['I scroll the "Channels" list down to "Zoo"', [scroll("down", { at: { field: "Channels" }, until: "Zoo" })]],
  ['I scroll down to "Zoo" in the "Channels" list', [scroll("down", { at: { field: "Channels" }, until: "Zoo" })]],
  ['I click "OK" in the "Save" dialog', [click({ label: "OK", in: { role: "dialog", name: "Save" } })]],
  ['In the "Log" window, I should not see "Oops"', [absent({ text: "Oops", in: { window: "Log" } })]],
  ['the "Remind" checkbox should be checked', [{ role: "checkbox", name: "Remind", checked: true }]],
  ['the "Remind" checkbox should not be checked', [{ role: "checkbox", name: "Remind", checked: false }]],
  ['the "Post" radio button is selected', [{ role: "radio", name: "Post", checked: true }]],
  ['the "Go" button should be disabled', [{ role: "button", name: "Go", enabled: false }]],
  ['the "Go" button should not be disabled', [{ role: "button", name: "Go", enabled: true }]],
  [
    'the "Go" button in the "Mug" row is enabled',
    [{ role: "button", name: "Go", enabled: true, in: { role: "row", name: "Mug" } }],
  ],
  ['the "Name" field should contain "Mug"', [{ role: "field", name: "Name", value: "Mug" }]],
  ['the "Name" field should be empty', [{ role: "field", name: "Name", value: "" }]],
  ['the "Save" dialog should be closed', [absent({ role: "dialog", name: "Save" })]],
  ['the "Save" dialog should not be open', [absent({ role: "dialog", name: "Save" })]],
  ['I should not see the "Go" button', [absent({ role: "button", name: "Go" })]],
  ['I should see 3 rows in the "Books" table', [{ role: "row", count: 3, in: { role: "table", name: "Books" } }]],
  ['I should see 2 "Delete" buttons', [{ role: "button", name: "Delete", count: 2 }]],
  ['I should see the row "Mug", "8.50" once', [{ row: ["Mug", "8.50"], count: 1 }]],
  ['I should not see the row "Mug" and "8.50"', [absent({ row: ["Mug", "8.50"] })]],
  ['I should see "A", "B" and "C" in that order', [{ inOrder: ["A", "B", "C"] }]],
  ['I should see exactly "5"', [{ text: "5", exact: true }]],
  ['I should see "8.50" next to "Mug"', [{ text: "8.50", near: "Mug" }]],
  ['I should see "Saved" twice', [{ text: "Saved", count: 2 }]],
  ['the title should be "Notes"', [{ title: "Notes", exact: true }]],
  ['the clipboard should not contain "Mug"', [absent({ clipboard: "Mug" })]],
  ['I should get the notification "Done"', [{ notification: "Done" }]],
])("%s", async (sentence, meaning) => {
  expect(await stepsOf(sentence)).toEqual([meaning]);
});

test.each([
  'I should never click "Save"',
  'I should see "Saved" or "Stored"',
  'I should see "Saved" at least twice',
  'the "Name" field should not contain "Mug"',
  'I should see "Saved" but not "Error"',
  'I click "Save" and "Close"',
  'I do not click "Save"',
  "I click Save",
])("%s is not taken for a sentence that it is only like", async (sentence) => {
  const { journey, unknown } = await scenarioOf([`When ${sentence}`]);

  expect(journey).toBeUndefined();
  expect(unknown).toEqual([expect.stringContaining(`journey.feature:4: Not understood: When ${sentence}`)]);
});

test.each([
  ['I press "Save"', 'For a button, write: I click "Save"'],
  ['I should see ""', "journey.feature:4"],
  ['I press "Enter" in the "Save" dialog', "only what is seen, or pointed at, has a place"],
  ['I click "Save"\n| a | b |', "no use for the table"],
  ['I start "./other" with the window "Other"', "starts one app"],
  ['I should not see "Ошибка"', "would always be absent"],
])("%s is refused with its cause", async (sentence, cause) => {
  expect(await faultsOf(sentence)).toContain(cause);
});

test("the command is parted as a shell would, and is never given to one", async () => {
  const start = (command) => scenariosOf("a.md", `1. I start "${command}" with the window "App"\n2. I press Enter`);

  expect((await start("MODE=dark app --name 'Blue mug' $HOME"))[0].app).toMatchObject({
    command: ["app", "--name", "Blue mug", "$HOME"],
    env: { MODE: "dark" },
  });
  expect((await start("make && ./app"))[0].faults[0]).toContain("no shell");
});

test("whatever is in quotes is text, and never wording", () => {
  const texts = fc.string({ unit: fc.constantFrom(...`ab "'“”<>|$*`, " into ", " near ") });
  const property = fc.property(texts, texts, (typed, field) => {
    expect(split(`I type ${inQuotes(typed)} into ${inQuotes(field)}`).quotes).toEqual([typed, field]);
  });
  fc.assert(property, { seed: 8, numRuns: 500 });
});

test("the manual has every sentence of the vocabulary", () => {
  const manual = readFileSync(`${import.meta.dirname}/../../../docs/plain-language.md`, "utf8");

  expect(EXAMPLES.filter((example) => !manual.includes(example))).toEqual([]);
});

test("a phrase gets typed parameters in their own case, then the table, and comes before the vocabulary", async () => {
  const PHRASES = [
    Phrase("I add {int} {string}", (count, name) => ({ actions: [typeText(`${name}\t${count + 1}`)] })),
    Phrase("the list is", (rows) => ({ cues: rows.flat() })),
    Phrase(/^I click "(\w+)"$/, (name) => ({ actions: [press(`alt+${name[0]}`)] })),
  ];

  expect(await stepsOf("i ADD 2 “Blue Mug”.", { PHRASES })).toEqual([[typeText("Blue Mug\t3")]]);
  expect(await stepsOf("the list is:\n| Mug | Pot |", { PHRASES })).toEqual([["Mug", "Pot"]]);
  expect(await stepsOf('I click "Save"', { PHRASES })).toEqual([[press("alt+S")]]);
});

test("a phrase may give whole steps, which take the sentence's words and line", async () => {
  const step = Step({ goal: "x", done: "Done.", cands: [Cand({ id: "go", does: "Go", actions: [press("F5")] })] });
  const { journey } = await scenarioOf(["When I reload"], { PHRASES: [Phrase("I reload", () => [step, step])] });

  expect(journey.steps).toMatchObject(Array(2).fill({ goal: "When I reload", tries: 3, place: { line: 4 } }));
});

test.each([
  [[Phrase("I go", () => ({}))], "no actions, cues or check"],
  [[Phrase("I go", () => ({ cue: ["Typo"] }))], 'unknown key "cue"'],
  [[Phrase("I go", async () => ({ cues: ["Late"] }))], "must return"],
  [[Phrase("I go", () => ({ cues: ["a"] })), Phrase("I {word}", () => ({ cues: ["b"] }))], "fits two phrases"],
])("a phrase that would prove nothing, or is ambiguous, is refused: %#", async (PHRASES, cause) => {
  expect(await faultsOf("I go", { PHRASES })).toContain(cause);
});

test("phrase files are those up to the project's folder, outermost first", () => {
  const { write } = scratch();
  write("_phrases.ts");
  write("project/package.json");
  write("project/steps/phrases.ts");
  const own = ["project/_phrases.ts", "project/steps/cart.phrases.mjs"].map((name) => write(name));

  expect(phraseFilesOf(write("project/steps/a.feature"))).toEqual(own);
});
