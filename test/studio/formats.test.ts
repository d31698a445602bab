import fc from "fast-check";
import { expect, test } from "vitest";
import { absent, click, doubleClick, never, press, rightClick, typeText } from "../../src/index.js";
import { split } from "../../src/journeys/plain/quotes.js";
import { builtinOf } from "../../src/journeys/plain/vocabulary.js";
import { featureFormat } from "../../src/studio/formats/feature.js";
import { swapped } from "../../src/studio/formats/format.js";
import { sourceOf, valueOfSource } from "../../src/studio/formats/literal.js";
import { sentenceOfAction, sentenceOfCue } from "../../src/studio/formats/sentences.js";
import { stepFileFormat } from "../../src/studio/formats/step-file.js";

const script = stepFileFormat("journey.ts");
const texts = fc.string({
  minLength: 1,
  unit: fc.oneof(fc.constantFrom(..."\"'`\\${}/*#|\n“ é😀"), fc.constantFrom(..."abc")),
});
const titlesOf = (format, text) => format.blocksOf(text).map(({ title }) => title);
const HEAD = 'import { Step, click, press, typeText } from "cuestep";\n// Café 😀\n';
const A = 'Step({ goal: "A", cues: ["a"] })';
const B = 'Step({\n\t\tgoal: "B",\n\t\tcheck: () => true, // why\n\t})';

const SCRIPTS = [
  `${HEAD}export const STEPS = [\n\t// first\n\t${A}, // stays\n\n\t${B},\n\t// last\n];\nconst   x=1`,
  `${HEAD}export const STEPS = [${A}, ${B}] satisfies unknown[];\n`,
  `${HEAD}export const STEPS = [\n  ${A},\n  ${B} // no comma\n];\n`,
].flatMap((text) => [text, `\uFEFF${text.replaceAll("\n", "\r\n")}`]);

/** Whether every character of `old` is still there, in order. */
function keeps(old, text) {
  let at = 0;
  return [...old].every((char) => (at = text.indexOf(char, at) + 1) > 0);
}

test("a step and a cue go in at any place of a step file, with any text, and nothing else changes", () => {
  const property = fc.property(fc.constantFrom(...SCRIPTS), fc.nat(2), texts, (old, at, text) => {
    const withStep = script.withActions(old, at, [click(text), typeText(text)]);
    const withCue = script.withCue(withStep, at + 1, text);
    const blocks = script.blocksOf(withCue);

    expect(titlesOf(script, withCue).toSpliced(at, 1)).toEqual(["A", "B"]);
    expect(blocks[at].details.map(valueOfSource)).toEqual([text]);
    expect(withCue).not.toContain("done:");
    expect(keeps(old, withCue)).toBe(true);
    if (old.includes("\r")) expect(withCue).not.toMatch(/(?<!\r)\n/);
    expect(titlesOf(script, script.without(withCue, at))).toEqual(["A", "B"]);
  });
  fc.assert(property, { seed: 21 });
});

test("a step is moved and deleted with the comment above it", () => {
  const [text] = SCRIPTS;
  expect(swapped(text, ...script.blocksOf(text))).toContain(`[\n\t${B}, // stays\n\n\t// first\n\t${A},\n`);
  expect(script.without(text, 1)).toBe(text.replace(`\t${B},\n`, ""));
});

test("a cue joins a step's own, gets a step where there is none to join, and brings its import", () => {
  const text = `import { Step } from "cuestep";\nexport const STEPS = [\n  ...SIGN_IN,\n  ${A},\n];\n`;

  expect(script.withCue(text, 2, absent("b"))).toBe(
    text.replace("{ Step }", "{ Step, absent }").replace('"a"', '"a", absent("b")'),
  );
  expect(titlesOf(script, script.withCue(text, 1, "b"))).toEqual(["...SIGN_IN", "Look at the screen.", "A"]);
  expect(script.afterEdit(text.replace('"a"', 'never("a")'))).toContain("{ Step, never }");
  expect(script.withExit(script.withActions(text, 2, [press("ctrl+q")]), 3)).toContain(
    '[press("ctrl+q")], exits: true })',
  );
});

const FEATURE = `Feature: Shop
  Background:
    Given I start "./shop" with the window "Shop"

  Scenario: Other
    When I press "F5"

  Scenario: Mine
\t# the form
\tWhen I fill in:
\t  | Name | Blue mug |
\tThen I should see:
\t  """
\t  Saved
\t  """
`;

test.each([FEATURE, `\uFEFF${FEATURE.replaceAll("\n", "\r\n")}`])(
  "one scenario of a feature is edited, in its own manner",
  (text) => {
    const feature = featureFormat(1);
    const same = (edited, expected) =>
      expect(edited).toBe(text.includes("\r") ? `\uFEFF${expected.replaceAll("\n", "\r\n")}` : expected);

    same(
      feature.withActions(text, 2, [click("Save"), press("F5")]),
      FEATURE.replace("mug |\n", 'mug |\n\tAnd I click "Save"\n\tAnd I press "F5"\n'),
    );
    same(feature.withCue(text, 3, absent("Error")), `${FEATURE}\tAnd I should not see "Error"\n`);
    same(feature.withCue(text, 1, "Hello"), FEATURE.replace("Mine\n", 'Mine\n\tThen I should see "Hello"\n'));
    same(feature.without(text, 1), FEATURE.replace(/\t# the form[^]*mug \|\n/, ""));
    expect(() => feature.withCue(text, 0, "Hello")).toThrow("background");
  },
);

test("a sentence means what it was made from, or is refused", () => {
  const meaningOf = (sentence) => builtinOf(split(sentence), {});
  let made = 0;
  const property = fc.property(texts, texts, (name, near) => {
    const cases = [
      ...[
        name,
        absent(name),
        never(name),
        { title: name },
        { role: "button", name, enabled: false },
        { role: "checkbox", name, checked: true },
      ].map((cue) => [() => sentenceOfCue(cue), { cues: [cue] }]),
      ...[
        typeText(name),
        click({ label: name, near }),
        rightClick({ label: name, nth: 7 }),
        doubleClick({ label: name }),
        click({ field: name }),
        click({ label: name }, { modifiers: ["ctrl"] }),
      ].map((action) => [() => sentenceOfAction(action), { actions: [action] }]),
    ];
    for (const [write, meaning] of cases) {
      let sentence;
      try {
        sentence = write();
      } catch (error) {
        expect(error.message).toContain("has no sentence");
        continue;
      }
      made++;
      expect(meaningOf(sentence), sentence).toMatchObject(meaning);
    }
  });
  fc.assert(property, { seed: 21 });
  expect(made).toBeGreaterThan(600);
  expect(() => sentenceOfAction(click({ x: 1, y: 2 }))).toThrow("A .ts file can hold it");
});

test("a cue is read back from its source, and no code in one is run", () => {
  const property = fc.property(texts, (text) => {
    for (const cue of [text, absent({ role: "button", name: text }), { row: [text, /a\/b/i] }])
      expect(valueOfSource(sourceOf(cue))).toEqual(cue);
  });
  fc.assert(property, { seed: 21 });
  expect(valueOfSource(" Save (all) ")).toBe("Save (all)");
  for (const code of ["{ a: process.exit() }", '"a"); process.exit(', "{ ...b }"])
    expect(() => valueOfSource(code)).toThrow("Give a text");
});
