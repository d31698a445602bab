import fc from "fast-check";
import { expect, test } from "vitest";
import { findLikely } from "../../../src/evidence/ocr/second-look/likely.js";
import { lineAt } from "../../support/draw.js";

function isLikely(cue, read, confidence = 93) {
  const line = lineAt(0, 0, read);
  const words = line.words.map((word) => ({ ...word, confidence }));
  return !findLikely([{ ...line, words }], cue).next().done;
}

test.each([
  ["AutoInput", "Autolnput"],
  ["AI innovations", "Al innovations"],
  ["Item Widgets", "(ltem widgets):"],
  ["Sheet1", "Sheetl"],
  ["Online", "0nline"],
  ["Call the supplier", "12Call the supplier"],
  ["Home | Help", "Home Help"],
  ["Close (global)", "Close {global)"],
  ["You may harm your system", "You mayharm your system."],
])("%j is likely where %j was read with all confidence", (cue, read) => expect(isLikely(cue, read)).toBe(true));

test.each([
  ["FAIL", "fall"],
  ["fail", "fall"],
  ["A1", "AI"],
  ["Type 0", "Type O"],
  ["Sheet1", "Sheet11"],
  ["Sheet1", "-Sheetl2"],
  ["now here", "nowhere"],
  ["Sizes 12 25 40", "Sizes 1225 40"],
  ["Request", "Reguest"],
])("%j is not likely where %j was", (cue, read) => expect(isLikely(cue, read)).toBe(false));

test("a space after a point is in doubt only if the reading is", () => {
  expect(isLikely("00:00:00.000", "00:00:00. 000", 64)).toBe(true);
  expect(isLikely("1.5", "1. 5")).toBe(false);
});

test("a tail that an underline hides is likely in a word that was read in doubt", () => {
  expect(isLikely("Feature Request", "Feature Reguest", 87)).toBe(true);
  expect(isLikely("Today", "Todav", 85)).toBe(true);
});

test.each([
  ["itself", "itse/f"],
  ["UTF-8", "U7F-8"],
  ["Open", "Onen"],
])("%j is likely where %j was read in the least doubt, and not where it was sure", (cue, read) => {
  expect([isLikely(cue, read, 92), isLikely(cue, read, 93)]).toEqual([true, false]);
});

test("a space after a stop may have been lost in a doubtful word, but none between digits", () => {
  expect(isLikely("4. 132x43", "4.132x43", 89)).toBe(true);
  expect(isLikely("4. 132x43", "4.132x43", 93)).toBe(false);
  expect(isLikely("4 132", "4132", 89)).toBe(false);
});

test("a doubtful scrap beside a sure word does not put that word in doubt", () => {
  const line = lineAt(0, 0, "| Apply");
  line.words[0].confidence = 30;

  expect([...findLikely([line], "Aqply")]).toEqual([]);
});

test("a different number is never likely, however poorly it was read", () => {
  const number = fc.integer({ min: -200, max: 1200 });
  fc.assert(
    fc.property(number, number, fc.integer({ min: 0, max: 93 }), (wanted, shown, confidence) => {
      fc.pre(wanted !== shown);
      expect(isLikely(`We have ${wanted} items left`, `We have ${shown} items left`, confidence)).toBe(false);
    }),
    { seed: 1, numRuns: 300 },
  );
});

test("a label is likely in a doubtful word that has another label joined to it, and not in one with a prefix", () => {
  expect(isLikely("Express", "StandardlExpress", 70)).toBe(true);
  expect(isLikely("Express", "StandardlExpress", 93)).toBe(false);
  expect(isLikely("connected", "Disconnected", 70)).toBe(false);
});

test("a lone x and a lone times sign are likely to be each other, but not beside a word", () => {
  expect([isLikely("x", "×"), isLikely("×", "X"), isLikely("×", "Size x")]).toEqual([true, true, false]);
});

test("a doubtful stem before a digit may be a slash", () => {
  expect([isLikely("/16", "I16", 85), isLikely("4/4", "4l4", 85)]).toEqual([true, true]);
  expect([isLikely("/16", "I16", 93), isLikely("Ce/2", "Cel2", 85)]).toEqual([false, false]);
});

test.each([
  [{ width: 7, height: 8 }, true],
  [{ width: 8, height: 8 }, false],
  [{ width: 10, height: 12 }, false],
])("a lone o of %j is likely to be a 0: %s", (size, is) => {
  const line = { ...lineAt(0, 0, "o"), box: { x: 0, y: 0, ...size } };

  expect(findLikely([line], "0").next().done).toBe(!is);
});

/** The letters in brackets are those that the model was not sure of. */
function isLikelyInDoubt(cue, marked) {
  const line = lineAt(0, 0, marked.replaceAll(/[[\]]/g, ""));
  const words = marked.split(" ").map((each, at) => {
    const doubted = Array.from(each.matchAll(/\[/g), ({ index }, before) => index - 2 * before);
    return { ...line.words[at], doubted, confidence: doubted.length > 0 ? 91 : 93 };
  });
  return !findLikely([{ ...line, words }], cue).next().done;
}

test.each([
  ["Create a copy", "[G]reate a copy", true],
  ["Objective", "O[h]jective", true],
  ["fitting room", "f[i]ting room", true],
  ["Report", "Rep[n]ort", true],
  ["Fonógrafo", "Fon[á]graf[o]", true],
  ["Create", "Gr[e]ate", false],
  ["Import", "[E][x]port", false],
  ["is not ready", "is no[w] ready", false],
  ["Ctrl-Z", "Ctrl-[S]", false],
  ["Deleted files", "Delet[e] files", false],
  ["Delete files", "Delete[d] files", false],
  ["Sheet2", "Sheet[3]", false],
  ["Create a copy", "[G]reate a cope", false],
])("one letter in doubt: %j in %j is likely: %s", (cue, read, is) => expect(isLikelyInDoubt(cue, read)).toBe(is));

test("a wrong letter is likely only if the doubt is about that letter", () => {
  const letters = fc.array(fc.constantFrom(..."bcdfhkstxz"), { minLength: 5, maxLength: 12 });
  fc.assert(
    fc.property(letters, fc.nat(), fc.nat(), (word, one, other) => {
      const wrong = one % word.length;
      const doubted = other % word.length;
      const read = word.with(wrong, "w").map((letter, at) => (at === doubted ? `[${letter}]` : letter));
      expect(isLikelyInDoubt(word.join(""), read.join(""))).toBe(wrong === doubted);
    }),
    { seed: 1, numRuns: 300 },
  );
});
