import fc from "fast-check";
import { expect, test } from "vitest";
import { escapeRegExp } from "../../src/base/text.js";
import { Literals } from "../../src/export/literals.js";
import { merged } from "../../src/export/merge.js";
import { exactPattern, patternsOf, sequenceOf, unwantedPattern } from "../../src/export/patterns.js";
import { whyBarred, whyRefused } from "../../src/export/refusal.js";
import { Secrets } from "../../src/secrets/secrets.js";

const SEEDED = { seed: 16, numRuns: 300 };
const SIGNS = ['"', "'", "`", "${a}", "\\", "\n", "\r", "\u2028", "*/", "/", "$&", "(", "[", "é", "😀", " ", "a", "7"];
const awkward = fc.array(fc.constantFrom(...SIGNS), { minLength: 1 }).map((parts) => parts.join(""));

const literalsWith = (secrets = {}) => new Literals(new Secrets(new Map(Object.entries(secrets))));
const valueOf = (code, variables = {}, captured = {}) =>
  new Function("secret", "captured", "escapeRegExp", `return ${code}`)(
    (name) => variables[name],
    captured,
    escapeRegExp,
  );

test("any text is written as code that gives that text", () => {
  fc.assert(
    fc.property(fc.oneof(awkward, fc.string({ unit: "binary" })), (text) => {
      expect(valueOf(literalsWith().of({ name: text }))).toEqual({ name: text });
    }),
    SEEDED,
  );
});

test("the patterns of any text are written as code that finds it", () => {
  fc.assert(
    fc.property(
      awkward.filter((text) => text.trim() !== ""),
      (text) => {
        for (const pattern of [...patternsOf(text), exactPattern(text)])
          expect(text.replaceAll(/\s+/g, " ")).toMatch(valueOf(literalsWith().of(pattern)));
      },
    ),
    SEEDED,
  );
});

test("a secret and a captured text come from their variables, in a text and in a pattern", () => {
  const literals = literalsWith({ pin: "a.b(c)77" });
  literals.captured = { "order no": "A-19" };
  const code = literals.of(["a.b(c)77 for A-19", patternsOf("a.b(c)77 for A-19")[0]]);
  const [text, pattern] = valueOf(code, { CUESTEP_SECRET_PIN: "n+w[9" }, { "order no": "B.20" });

  expect(code).not.toMatch(/77|19/);
  expect(text).toBe("n+w[9 for B.20");
  expect([text, "n+w[9 for Bx20"].map((each) => pattern.test(each))).toEqual([true, false]);
  expect(() => literalsWith({ key: "first line\nsecond line" }).of("second line")).toThrow("part of a secret");
});

test.each([
  ["8.50", ["Total 8.50", "$8.50."], ["18.50", "8.501", "-8.50", "1,8.50", "8x50"]],
  ["1", ["1 item"], ["10 items", "1.5", "A1"]],
  ["Saved", ["saved.", "Not saved"], ["Unsaved", "SavedAs"]],
  ["Élan", ["un élan"], ["rélan", "Élans"]],
])("the patterns of %s find whole words and numbers only", (cue, found, missed) => {
  for (const pattern of patternsOf(cue))
    expect([...found, ...missed].filter((text) => pattern.test(text))).toEqual(found);
});

test("a text that must be absent is sought in any spelling, and texts in order only in that order", () => {
  expect("Can’t\n  save – retry…").toMatch(unwantedPattern("Can't save - retry..."));
  expect(["Mug 8.50", "8.50 Mug", "Mug 18.50"].map((row) => sequenceOf(["Mug", "8.50"]).test(row))).toEqual([
    true,
    false,
    false,
  ]);
  expect([" Name: ", "Surname", "Name it"].map((text) => exactPattern("Name").test(text))).toEqual([
    true,
    false,
    false,
  ]);
});

const draftWith = (first, last) =>
  `import { test } from "@playwright/test";\nclick("${first}");\n\nwait();\n\nsee("${last}");\n`;

test("a change is merged into an edited spec, with its line ends and its quotes", () => {
  const old = draftWith("Save", "Done");
  const now = draftWith("Keep", "Done");
  const edits = [
    (text) => text.replace("wait();", "ours();"),
    (text) => text.replaceAll("\n", "\r\n"),
    (text) => text.replaceAll('"', "'"),
    (text) => text.replaceAll(";", ""),
  ];

  for (const edit of edits) expect(merged(edit(old), old, now)).toBe(edit(now));
  expect(merged(draftWith("Store", "Done"), old, now)).toBeUndefined();
});

test("a merge changes nothing where the drafts are the same, and takes all where nothing was edited", () => {
  const spec = fc.array(fc.constantFrom("a();", "b(1);", "", "  c", "}")).map((lines) => lines.join("\n"));
  fc.assert(
    fc.property(spec, spec, (one, other) => {
      expect([merged(one, other, other), merged(other, other, one)]).toEqual([one, one]);
    }),
    SEEDED,
  );
});

test.each([
  ['import { x } from "cuestep/api";', "imports cuestep"],
  ["await step().catch(() => {});", "catches errors"],
  ["await page.waitForTimeout(500);", "sleeps"],
  ['await page.route("**", answer);', "changes the page"],
  ["expect(page.getByText('A')).toBeVisible();", "does not await"],
])("an agent's version is barred for %s", (line, says) => {
  expect(whyBarred("draft();", `draft();\n${line}`)).toContain(says);
});

test("words in an agent's texts and comments bar nothing, and a repeated assertion must stay repeated", () => {
  const proof = (...assertions) => ({ isGreen: true, output: "", assertions });

  expect(whyBarred("", 'see("catch of the day"); // no setTimeout\ntest.setTimeout(9);')).toBeUndefined();
  expect(whyRefused(proof(["a", 9]), proof(["a", 4], ["b", 1]), String)).toBeUndefined();
  expect(whyRefused(proof(["a", 9]), proof(["a", 1]), String)).toContain("lost or changed");
});
