import fc from "fast-check";
import { describe, expect, test } from "vitest";
import type { Box } from "../../../src/base/boxes.js";
import { findCue } from "../../../src/evidence/text/match.js";
import { joinWords } from "../../../src/evidence/text/tokens.js";
import type { Line } from "../../../src/evidence/types.js";
import { lineAt } from "../../support/draw.js";

const boxOf = (cue: string | RegExp, ...lines: Line[]): Box | undefined => findCue(lines, cue).next().value?.box;
const isIn = (cue: string, screen: string): boolean => boxOf(cue, lineAt(0, 0, screen)) !== undefined;

describe("a string on one line", () => {
  test.each([
    ["item SAVED", "Item saved"],
    ["Item   saved", "The Item saved."],
    ["Name", "Name:"],
    ["Name :", "Name: Ada"],
    ["Error", "Error: disk full"],
    ["can't", "It can’t"],
    ['"notes"', "Save “notes”?"],
    ["Save As...", "Save As…"],
    ["a - b", "a — b"],
    ["86.00", "Total: $86.00."],
    ["86.00", "Total - 86.00"],
    ["-86.00", "−86.00"],
    ["5", "Step 5."],
    ["notes", "notes.txt - Editor"],
    ["notes.txt", "/home/ada/notes.txt"],
    ["cafe\u0301", "Café"],
    ["file", "ﬁle"],
    ["保存", "文件 已 保 存 了"],
    ["บันทึก", "กำลังบันทึกไฟล์"],
    ["3 件", "共3件"],
    ["1 250", "Total 1 250 €"],
    ["12 25", "Sizes 12 25 40"],
    ["10/5", "Page 10/5"],
    ["5", "Step - 5"],
    ["2 kB", "2kB"],
    ["1920x1080", "1920 × 1080"],
    ["0.00 x 0.00", "0.00 × 0.00"],
  ])("%j is in %j", (cue, screen) => expect(isIn(cue, screen)).toBe(true));

  test.each([
    ["Item saved", "Item not saved"],
    ["Item saved", "Items saved"],
    ["Item saved", "saved Item"],
    ["Item saved", "Item: saved"],
    ["enabled", "disabled"],
    ["saved", "unsaved"],
    ["now here", "nowhere"],
    ["nowhere", "now here"],
    ["can", "can't"],
    ["empty", "non-empty"],
    ["report", "old_report"],
    ["notes.txt", "notes.txt.bak"],
    ["cafe", "café"],
    ...["88.00", "186.00", "-86.00", "-$86.00", "1,86.00", "86.001", "86,00", "8600"].map((other) => ["86.00", other]),
    ["-86.00", "86.00"],
    ["-86.00", "Total - 86.00"],
    ...["5.50", "0.5", ".5", "5:30", "2024-5", "5²"].map((other) => ["5", other]),
    ...["1 250", "1\u202f250", "$1 250", "l 250"].map((other) => ["250", other]),
    ...["10/5", "5/10", "− 5", "- 5", "Change: - 5", "- $5", "5-"].map((other) => ["5", other]),
    ["1", "1 250"],
    ["52", "5²"],
    ["x", "7 × 8"],
    ["0x10", "0 × 10"],
    ["3 件", "共13件"],
    ["", "anything"],
  ])("%j is not in %j", (cue, screen) => expect(isIn(cue!, screen!)).toBe(false));

  test("has the box of its words alone", () => {
    expect(boxOf("was saved", lineAt(100, 50, "It was saved today"))).toEqual({ x: 130, y: 50, width: 90, height: 12 });
  });
});

describe("a string over several lines", () => {
  test("may wrap, past another window's line", () => {
    const lines = [lineAt(0, 0, "The item was"), lineAt(600, 6, "Other"), lineAt(0, 16, "saved today")];
    expect(boxOf("was saved", ...lines)).toEqual({ x: 0, y: 0, width: 120, height: 28 });
  });

  test("may be a label and its value", () => {
    expect(boxOf("Total 86.00", lineAt(0, 0, "Total"), lineAt(400, 1, "86.00"))).toMatchObject({ x: 0, width: 450 });
  });

  test.each([
    ["far below", [lineAt(0, 0, "Item"), lineAt(0, 200, "saved")]],
    ["in another column", [lineAt(0, 0, "Item"), lineAt(400, 16, "saved")]],
    ["in another window", [lineAt(0, 0, "Item"), { ...lineAt(400, 0, "saved"), apart: true }]],
    ["past a word on its row", [lineAt(0, 0, "Item"), lineAt(200, 0, "not"), lineAt(400, 0, "saved")]],
    ["past a line", [lineAt(0, 0, "Item"), lineAt(0, 13, "not"), lineAt(0, 26, "saved")]],
    ["from the middle of a line", [lineAt(0, 0, "Item not"), lineAt(0, 16, "saved")]],
    ["above", [lineAt(0, 0, "saved"), lineAt(0, 16, "Item")]],
  ])("does not go on %s", (_, lines) => expect(boxOf("Item saved", ...lines)).toBeUndefined());
});

describe("a RegExp", () => {
  const lines = [lineAt(0, 0, "Order 17 sent"), lineAt(0, 40, "Total"), lineAt(300, 40, "86.00")];

  test.each([/\d+ sent/, /\d+ sent/g, /\d+ sent/y])("%s gives the same box every time", (pattern) => {
    const box = { x: 60, y: 0, width: 70, height: 12 };
    expect([boxOf(pattern, ...lines), boxOf(pattern, ...lines)]).toEqual([box, box]);
    expect(pattern.lastIndex).toBe(0);
  });

  test("minds case, and sees a row with a space or a line end in it", () => {
    expect(boxOf(/total/, ...lines)).toBeUndefined();
    expect(boxOf(/Total \d/, ...lines)).toEqual({ x: 0, y: 40, width: 350, height: 12 });
    expect(boxOf(/^86\.00$/m, ...lines)).toEqual({ x: 300, y: 40, width: 50, height: 12 });
  });
});

test("a narrow sign at the end of a word has a narrow share of its box", () => {
  const { x, width } = boxOf(".", lineAt(0, 0, "somewhere."))!;

  expect([x, width]).toEqual([95, 5]);
});

test("a line has no spaces where its script has none", () => {
  expect(joinWords(["保存", "し", "ました", "3", "new", "files"])).toBe("保存しました 3 new files");
});

describe("any text", () => {
  const word = fc.stringMatching(/^([a-z]{1,6}|[1-9]\d?(\.\d\d)?)$/);
  const words = (minLength: number): fc.Arbitrary<string[]> => fc.array(word, { minLength, maxLength: 5 });
  const check = <Values>(property: fc.IProperty<Values>): void => fc.assert(property, { seed: 3, numRuns: 300 });

  test("is found exactly when its words are a run of the line's", () => {
    const few = fc.array(fc.constantFrom("a", "ab", "b", "1", "11", "1.1"), { minLength: 1, maxLength: 4 });
    check(
      fc.property(
        few,
        few,
        (cue, line) => isIn(cue.join(" "), line.join(" ")) === ` ${line.join(" ")} `.includes(` ${cue.join(" ")} `),
      ),
    );
  });

  test("is found in any case, wherever it wraps", () => {
    check(
      fc.property(words(0), words(1), words(1), words(0), (before, first, second, after) => {
        const lines = [lineAt(0, 0, [...before, ...first].join(" ")), lineAt(0, 16, [...second, ...after].join(" "))];
        return boxOf([...first, ...second].join("  ").toUpperCase(), ...lines) !== undefined;
      }),
    );
  });

  test("is not found once a letter or digit is added", () => {
    check(
      fc.property(words(1), fc.nat(), fc.constantFrom("x", "7"), (cue, seed, extra) => {
        const whole = cue.join(" ");
        const at = seed % (whole.length + 1);
        const longer = whole.slice(0, at) + extra + whole.slice(at);
        // "a 7" is in "a7 7": the added digit spells the cue again, with only a space lost.
        const respelt = longer.replace(/([a-z])(?=\d)|(\d)(?=[a-z])/g, "$& ");
        fc.pre(!` ${respelt} `.includes(` ${whole} `) || !/[a-z] \d|\d [a-z]/.test(whole));
        return !isIn(whole, longer);
      }),
    );
  });

  test("is found in itself, punctuation and all", () => {
    check(fc.property(fc.string({ minLength: 1 }), (line) => line.trim() === "" || isIn(line, line)));
  });
});

test("a run of signs is not put together from two cells", () => {
  const lines = [lineAt(0, 0, "."), lineAt(200, 0, "..")];

  expect([...findCue(lines, "..")].map(({ box }) => box.x)).toEqual([200]);
});
