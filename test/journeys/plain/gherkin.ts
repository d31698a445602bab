import { expect, test } from "vitest";
import { fill, press, typeText } from "../../../src/index.js";
import { START, meaningOf, scenariosOf } from "../../support/plain.js";

const parse = (text) => scenariosOf("a.feature", text);

test("backgrounds, rules, outlines, tables and tags are worked in", async () => {
  const scenarios = await parse(`@shop
Feature: Items
  Background:
    Given ${START}
  Rule: Forms
    Background:
      Given I press "ctrl+n"
    @slow
    Scenario Outline: Add
      When I fill in:
        | Name | <name> |
      Then I should see "<name> saved"
      @first
      Examples:
        | name     |
        | Mug      |
        | 12" pan  |
`);

  expect(scenarios).toMatchObject([
    { line: 16, outlineLine: 9, title: "Add (Mug)", tags: ["shop", "slow", "first"] },
    { line: 17, title: 'Add (12" pan)' },
  ]);
  expect(meaningOf(scenarios[1]).steps).toEqual([[press("ctrl+n")], fill("Name", '12" pan'), ['12" pan saved']]);
  expect(scenarios[0].journey.steps.map(({ goal, place }) => `${place.line} ${goal}`)).toEqual([
    '7 Given I press "ctrl+n"',
    "10 When I fill in:",
    '12 Then I should see "Mug saved"',
  ]);
});

test("another language's keywords, and a doc string", async () => {
  const [scenario] = await parse(
    `# language: de\nFunktionalität: F\nSzenario: S\nAngenommen ${START}\nWenn I type\n"""\none\n# two\n"""\nDann I should see "two"`,
  );

  expect(meaningOf(scenario).steps).toEqual([[typeText("one\n# two")], ["two"]]);
});

test.each([
  ["a misspelt first keyword", `Feature: F\nScenario: S\nGivn ${START}\nWhen I press Enter`, "a.feature:3"],
  ["a step in no scenario", `Feature: F\nThen I should see "Lost"\nScenario: S\nGiven ${START}`, "a.feature:2"],
  ["a line with no keyword", `Feature: F\nScenario: S\nGiven ${START}\nand so on\nall is well`, "a.feature:5"],
  ["an unknown language", "# language: xx\nFeature: F", 'no language "xx"'],
  ["a ragged table", `Feature: F\nScenario: S\nGiven I fill in:\n| a | b |\n| c |`, "a.feature:5"],
  ["no scenario", "Feature: F", "has no scenario"],
  ["nothing", "", "has no"],
])("%s is refused", async (_, text, cause) => {
  const refusal = await parse(text).then(([{ faults }]) => faults.join(), String);

  expect(refusal).toContain(cause);
});

test.each([
  ["a column that is not there", 'Then I should not see "<nmae>"\nExamples:\n| name |\n| Mug |', 'no column "nmae"'],
  ["no rows", 'Then I should see "<name>"\nExamples:\n| name |', "no rows"],
  ["no examples", 'Then I should not see "<name>"', "no rows"],
])("an outline with %s has no journey", async (_, rest, cause) => {
  const [{ journey, faults }] = await parse(`Feature: F\nScenario Outline: S\nGiven ${START}\n${rest}`);

  expect(journey).toBeUndefined();
  expect(faults.join()).toContain(cause);
});

test("a description may have lines that start like steps, in lower case", async () => {
  const [scenario] = await parse(`Feature: Items
  Scenario: Order
    The list keeps its order after a restart
    and after a change of theme,
    when that is dark.

    Given ${START}
    and I press F5
`);

  expect(meaningOf(scenario).steps).toEqual([[press("F5")]]);
});

test("a first step in lower case is not taken for a description", async () => {
  const [scenario] = await parse(`Feature: F\nScenario: S\ngiven ${START}\nand I tidy up\nThen I should see "Done"\n`);

  expect(scenario.unknown).toEqual([expect.stringContaining("I tidy up")]);
});
