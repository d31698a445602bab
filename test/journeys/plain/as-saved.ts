import fc from "fast-check";
import { expect, test } from "vitest";
import { absent, click, fill, press } from "../../../src/index.js";
import { START, meaningOf, scenariosOf, scratch } from "../../support/plain.js";

const SENTENCES = [
  START,
  'I press "ctrl+n"',
  `I type "Ada's café" into "Name"`,
  'I click "Save"',
  'I should see "Item saved"',
  'I should not see "Error"',
];
const MEANING = {
  command: ["app"],
  window: "App",
  steps: [[press("ctrl+n")], fill("Name", "Ada's café"), [click({ label: "Save" })], ["Item saved"], [absent("Error")]],
};
const KEYWORDS = ["Given", "When", "And", "And", "Then", "But"];

const outsideQuotes = (text, change) => text.replace(/("[^"]*")|[^"]+/g, (part, quoted) => quoted ?? change(part));
const habits = fc.record({
  eol: fc.constantFrom("\n", "\r\n", "\r"),
  encode: fc.constantFrom(
    (text) => Buffer.from(text),
    (text) => Buffer.from(`\uFEFF${text}`),
    (text) => Buffer.from(`\uFEFF${text}`, "utf16le"),
  ),
  quotes: fc.constantFrom('""', "“”", "””", "„“", "«»", "‘’"),
  letters: fc.constantFrom(
    String,
    (text) => text.toLowerCase(),
    (text) => text.toUpperCase(),
  ),
  above: fc.constantFrom(
    "",
    "\n\n",
    "# Adding an item\n\n",
    "Adding an item\n\n",
    "---\ntitle: Adding\ntags:\n  - smoke\n---\n",
  ),
  end: fc.constantFrom("", ".", "  ", "\t"),
  space: fc.constantFrom(" ", "  ", "\u00a0"),
  indent: fc.constantFrom("", "  ", "\t"),
  gap: fc.constantFrom("\n", "\n\n"),
});

/** The file as someone with these habits would save it, and the line that each sentence is then on. */
function saved(head, lines, { eol, encode, quotes, letters, above, end, space, indent, gap }) {
  const worded = lines.map(([marker, sentence]) => {
    const spaced = outsideQuotes(sentence, (part) => letters(part).replaceAll(" ", space));
    return indent + marker + spaced.replace(/"([^"]*)"/g, `${quotes[0]}$1${quotes[1]}`) + end;
  });
  const text = above + letters(head) + worded.join(gap);
  const first = (above + head).split("\n").length;
  return { bytes: encode(text.replaceAll("\n", eol)), places: lines.map((_, at) => first + at * gap.length).slice(1) };
}

async function expectSame(name, { bytes, places }, folder) {
  const scenarios = await scenariosOf(name, bytes, undefined, folder);

  expect(scenarios.map(meaningOf)).toEqual([MEANING]);
  expect(scenarios[0].journey.steps.map(({ place }) => place.line)).toEqual(places);
}

test("a feature means the same however it was saved", async () => {
  const folder = scratch();
  const lines = SENTENCES.map((sentence, at) => ["", `${KEYWORDS[at]} ${sentence}`]);
  const heads = fc.constantFrom("Feature: Items\nScenario: Add\n", "Scenario: Add\n", "");
  const property = fc.asyncProperty(habits, heads, (habit, head) =>
    expectSame("a.feature", saved(head, lines, habit), folder),
  );
  await fc.assert(property, { seed: 8, numRuns: 150 });
});

test("a Markdown journey means the same however it was saved", async () => {
  const folder = scratch();
  const markers = fc.constantFrom("N. ", "N) ", "1. ", "N.", "- ", "* ", "+ ", "• ", "- [ ] ", "Step N: ");
  const property = fc.asyncProperty(
    habits,
    markers,
    fc.boolean(),
    fc.boolean(),
    (habit, marker, hasKeywords, hasHeading) => {
      const lines = SENTENCES.map((each, at) => [
        marker.replace("N", at + 1),
        hasKeywords ? `${KEYWORDS[at]} ${each}` : each,
      ]);
      return expectSame("a.md", saved(hasHeading ? "## Steps\n" : "", lines, habit), folder);
    },
  );
  await fc.assert(property, { seed: 8, numRuns: 200 });
});

test("text in another encoding is refused by its line, and not typed wrong", async () => {
  const [{ faults }] = await scenariosOf("a.md", Buffer.from(`1. ${START}\n2. I type "café"`, "latin1"));

  expect(faults).toEqual([expect.stringMatching(/a.md:2: [^]*Save the file as UTF-8/)]);
});
