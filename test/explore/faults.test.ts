import fc from "fast-check";
import { expect, test } from "vitest";
import { EXCEPTION } from "../../src/base/halt.js";
import { badPatternIn, badTexts } from "../../src/explore/faults/bad-text.js";
import { exceptionsAmong } from "../../src/explore/faults/exceptions.js";
import { layoutFaults } from "../../src/explore/faults/layout.js";
import { isSameShape } from "../../src/explore/sight/shape.js";
import { flat, lineAt } from "../support/draw.js";

const BAD = [
  "undefined",
  "null",
  "NaN",
  "[object Object]",
  "{name}",
  "{{ count }}",
  "${total}",
  "%s",
  "&amp;",
  "cafÃ©",
];

test("a value that is missing or raw is bad text wherever a message has it", () => {
  const messages = fc.constantFrom("@", "Hello, @!", "Total: @", "Saved @ to the list", "@ items", "Owner (@)");
  const property = fc.property(messages, fc.constantFrom(...BAD), (message, bad) => {
    expect(badPatternIn(message.replace("@", () => bad))).toBeDefined();
    expect(badPatternIn(message.replace("@", "Ada"))).toBeUndefined();
  });
  fc.assert(property, { seed: 17, numRuns: 300 });
});

test.each([
  "The behaviour is set by an undefined symbol",
  "Write to /dev/null",
  "The value is not null",
  "Set to NULL",
  "50% done, 100%s of them",
  "Use %s for the file's name",
  "Nanjing, Banana",
  "Não há SÃO PAULO",
  "%d and %f are substituted in the command",
  "Inserts entities like &amp;",
])("%s is no bad text", (text) => {
  expect(badPatternIn(text)).toBeUndefined();
});

/** For a table with a setting and its value in each row. */
function badTextsInTable(rows, { areValuesNamed = true } = {}) {
  const widgets = rows.flatMap((texts, at) => {
    const placed = (x, width) => {
      const box = { x, y: 20 * at, width, height: 20 };
      return { box, inView: box };
    };
    const row = { role: "row", name: texts.join(" "), ...placed(0, 600) };
    return [row, ...texts.map((name, column) => ({ role: "cell", name, parent: row, ...placed(300 * column, 300) }))];
  });
  const lines = widgets.filter(({ parent }) => parent).map(({ name, box }) => lineAt(box.x, box.y + 4, name));
  if (!areValuesNamed) for (const cell of widgets.filter(({ box }) => box.x > 0)) cell.name = "";
  const sight = { layer: { lines, widgets }, view: { scene: { tree: { widgets } } }, controls: [] };
  return badTexts(sight, (text) => text).map(({ detail }) => detail);
}

test.each([
  ["interface.statusbar_template", "sel: %s", undefined],
  ["Date format:", "%d %B", undefined],
  ["fileNamePattern", "{name}-{index}", undefined],
  ["Date format", "undefined", "undefined"],
  ["Information", "Hello, %s!", "Hello, %s!"],
  ["Format disk", "{count} left", "{count} left"],
  ["Saved {name} as a template", "Today", "Saved {name} as a template"],
])("the bad text in a row of %s and %s", (setting, value, bad) => {
  expect(badTextsInTable([[setting, value]])).toEqual(bad ? [`The screen shows "${bad}".`] : []);
});

test.each([true, false])("a template excuses only its own row, with values in the tree: %s", (areValuesNamed) => {
  const rows = [
    ["Title template", "%s - Notes"],
    ["Owner", "{name}"],
  ];

  expect(badTextsInTable(rows, { areValuesNamed })).toEqual(['The screen shows "{name}".']);
});

test("exceptions are one if they differ only in what was typed, and two if in where they were raised", () => {
  const keys = (...pairs) =>
    new Set(
      exceptionsAmong(
        pairs.map(([text, place]) => ({ text: EXCEPTION + text, place })),
        ["twelve", "Blue mug"],
      ).map(({ key }) => key),
    );

  expect(keys(["ValueError: no int: 'twelve'", "a:1"], ["ValueError: no int: ''", "a:1"]).size).toBe(1);
  expect(keys(["KeyError: 'price'", "a:1"], ["KeyError: 'shelf'", "a:1"]).size).toBe(2);
  expect(keys(["ZeroDivisionError", "a:1"], ["ZeroDivisionError", "a:9"]).size).toBe(2);
});

/** For a window with some ink in it, and one line that was read. */
function faultKinds(read, widgets) {
  const frame = flat(300, 40);
  frame.pixels.fill(0, 4 * (15 * 300 + 20), 4 * (15 * 300 + 30));
  const layer = { box: { x: 0, y: 0, width: 300, height: 40 }, lines: [lineAt(10, 12, read)], widgets };
  return layoutFaults({ layer, view: { frame } }, [], (text) => text).map(({ kind }) => kind);
}

test.each([
  ["cut in a word", "text", "Quarterly revenue report", "Quarterly rev", 132, ["clipped"]],
  ["whole", "text", "Quarterly revenue", "Quarterly revenue", 172, []],
  ["cut with dots", "text", "Quarterly revenue report", "Quarterly r...", 142, []],
  ["named for more than it says", "button", "Open a recent file", "Open", 60, []],
  ["of a page that is hidden", "text", "Quarterly revenue report", "Other words", 112, []],
])("a label that is %s", (_, role, name, read, width, kinds) => {
  const box = { x: 10, y: 10, width, height: 16 };

  expect(faultKinds(read, [{ role, name, box, inView: box }])).toEqual(kinds);
});

test.each([
  ["another label", "text", "Updated today", "QuarUpdeartleydtoday", ["overlap", "overlap"]],
  ["a popover's emoji", "text", "😝", "@", []],
  ["a popover's icon, which is named for its tooltip", "button", "Symbols", "P", []],
  ["a popover's label", "text", "Smileys and people", "Smileys and people", []],
])("a label that lies under %s", (_, role, name, read, kinds) => {
  const box = { x: 10, y: 10, width: 220, height: 16 };
  const widgets = [
    { role: "text", name: "Quarterly revenue", box, inView: box },
    { role, name, box, inView: box },
  ];

  expect(faultKinds(read, widgets)).toEqual(kinds);
});

test.each([
  ["one button of many has changed", { parts: [..."abcdefgx"] }, { parts: [..."abcdefgh"] }, true],
  ["a message has come", { labels: ["name", "saved"] }, { labels: ["name"] }, true],
  ["they are two pages of a wizard", { labels: ["first"] }, { labels: ["second"] }, false],
  ["another tab is selected", { tabs: ["View"] }, { tabs: ["Editor"] }, false],
  ["a tab's number differs", { tabs: ["Untitled 1"] }, { tabs: ["Untitled 22"] }, true],
])("whether two screens are the same when %s", (_, a, b, isSame) => {
  const usual = { kind: "dialog", title: "Setup", tabs: [], parts: ["next", "back"], labels: [] };

  expect(isSameShape({ ...usual, ...a }, { ...usual, ...b })).toBe(isSame);
});
