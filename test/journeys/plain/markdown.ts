import { expect, test } from "vitest";
import { absent, click, fill, press } from "../../../src/index.js";
import { START, meaningOf, scenariosOf } from "../../support/plain.js";

const parse = (text) => scenariosOf("a.md", text);
const SAVES = [[click({ label: "Save" })], ["Saved"]];

test("preconditions, numbered steps and expected results, with their lines", async () => {
  const [scenario] = await parse(`# Add an item @smoke

Anyone who is signed in can do this.

## Preconditions

- ${START}

## Steps

1. Press <kbd>Ctrl</kbd>+<kbd>N</kbd>.
2. Type \`Blue *mug*\` into
   **Name**.
3. Click **Save**.

## Expected results

- I should see "Saved".
- "Error" is not shown.

## Notes

- Written for version 2.
`);

  expect(scenario).toMatchObject({ title: "Add an item", tags: ["smoke"] });
  expect(meaningOf(scenario).steps).toEqual([
    [press("Ctrl+N")],
    fill("Name", "Blue *mug*"),
    ...SAVES,
    [absent("Error")],
  ]);
  expect(scenario.journey.steps.map(({ place }) => place.line)).toEqual([11, 12, 14, 18, 19]);
});

test.each([
  ["after an arrow", '2. Click "Save" → I should see "Saved"'],
  ["on the next line", '2. Click "Save"\n   Expected: I should see "Saved"'],
  ["in a nested list", '2. Click "Save"\n   - I should see "Saved"'],
  ["in a paragraph", '2. Click "Save"\n\n**Expected result:** "Saved" is shown.'],
  ["in a table", '\n| # | Step | Expected |\n| - | - | - |\n| 1 | Click "Save" | I should see "Saved" |'],
])("a result %s", async (_, rest) => {
  expect((await parse(`1. ${START}\n${rest}`)).map((each) => meaningOf(each).steps)).toEqual([SAVES]);
});

test("each heading with steps is a journey, and shares the preconditions above it", async () => {
  const scenarios = await parse(`# Shop\n\nPreconditions:\n- ${START}\n\n## One\n1. Press F1\n\n## Two\n1. Press F2\n`);

  expect(scenarios.map((each) => [each.title, each.line, meaningOf(each)])).toEqual([
    ["One", 6, { command: ["app"], window: "App", steps: [[press("F1")]] }],
    ["Two", 9, { command: ["app"], window: "App", steps: [[press("F2")]] }],
  ]);
});

test.each([
  ["a step", "3. Make it so", 3],
  ["a nested item", "   - it looks right", 3],
  ["prose that expects something", "\nThe list should now be longer.", 4],
  ["a result", "\n## Expected\n\nAll is well.", 6],
  ["a result under another heading", "\n## Acceptance criteria\n\n- All is well.", 6],
])("%s that is not understood is named with its line", async (_, rest, line) => {
  const scenarios = await parse(`1. ${START}\n2. Press F1\n${rest}`);

  expect(scenarios.flatMap(({ unknown }) => unknown)).toEqual([
    expect.stringContaining(`a.md:${line}: Not understood`),
  ]);
});

test("a sentence among the notes is refused, and a comment is none", async () => {
  await expect(parse(`1. ${START}\n2. Press F1\n\n## Notes\n- I should see "Help"`)).rejects.toThrow("a.md:5");
  expect(meaningOf((await parse(`1. ${START}\n2. Press F1\n\n<!--\n3. Press F2\n-->`))[0]).steps).toEqual([
    [press("F1")],
  ]);
});
