import { expect, test } from "vitest";
import { tagCue } from "../../src/evidence/cues/kinds.js";
import { unmet } from "../../src/evidence/explain.js";
import { showsDots } from "../../src/evidence/targets/field-content.js";
import { View } from "../../src/evidence/view.js";
import { witnessed } from "../../src/evidence/witness.js";
import { absent } from "../../src/index.js";
import { drawn, lineAt, text } from "../support/draw.js";
import { captureOf, viewParts } from "../support/drawn-app.js";

const BOX = { x: 40, y: 40, width: 140, height: 30 };
const BORDER = '<rect x="40" y="40" width="140" height="30" fill="none" stroke="grey"/>';
const BUTTON = BORDER + text(65, 60, "Return book");
const ELSEWHERE = text(40, 250, "Library");
const toast = (words) =>
  `<rect x="20" y="30" width="300" height="50" fill="#333"/>${text(60, 60, words, 'fill="white"')}`;
const widget = (more) => ({
  role: "button",
  name: "Return book",
  box: BOX,
  inView: BOX,
  surface: 0,
  enabled: true,
  focused: false,
  ...more,
});

async function viewOf(written, svg, tree, more = {}, secrets?) {
  const observation = { ...(await captureOf(svg + ELSEWHERE)), tree, ...more };
  return View.of(observation, [tagCue(written)], viewParts(secrets));
}

async function whyUnmet(...args) {
  const view = await viewOf(...args);
  return unmet(view.sought, view).join(" ");
}

test("a cue for a widget with no name says so in words", async () => {
  const unnamed = absent({ role: "button", name: /^$/ });
  const icon = `${BORDER}<rect x="100" y="46" width="18" height="18"/>`;
  expect(await whyUnmet(unnamed, icon, { widgets: [widget({ name: "" })] })).toContain("the button with no name");
});

test.each([
  ["never drawn", "", {}, "nothing of it is drawn"],
  ["drawn with no label", BORDER, {}, "nothing of it is drawn"],
  ["under a toast", BUTTON + toast("Syncing your library"), {}, 'covered by "Syncing your library"'],
  [
    "under a toast with a word of its own",
    BUTTON + toast("Your book was synced"),
    { name: "Return this book" },
    "covered by",
  ],
  ["under a blank cover", BUTTON + toast(""), {}, "nothing of it is drawn"],
  ["scrolled away", BUTTON, { inView: { ...BOX, height: 10 } }, "scrolled out of view"],
])("a button that is %s does not show, and is absent", async (_, svg, more, says) => {
  const tree = { widgets: [widget(more)] };

  expect(await whyUnmet({ role: "button", name: /^Return/ }, svg, tree)).toContain(says);
  expect(await whyUnmet(absent({ role: "button" }), svg, tree)).toBe("");
});

test("a menu item that is hidden on a grained ground does not show, and one that is an icon does", async () => {
  const grain = Array.from({ length: 50 }, (_, at) => `<rect y="${4 * at}" width="640" height="2" fill="#a62"/>`).join(
    "",
  );
  const bar = `<rect x="${BOX.x + 20}" y="${BOX.y + 10}" width="10" height="1"/>`;
  const tree = { widgets: [widget({ role: "menuitem" })] };

  expect(await whyUnmet({ role: "menuitem" }, grain, tree)).toContain("nothing of it is drawn");
  expect(await whyUnmet({ role: "menuitem" }, bar, tree)).toBe("");
});

test("a button under another window does not show", async () => {
  const surfaces = [
    { x: 0, y: 0, width: 640, height: 300 },
    { x: 90, y: 0, width: 300, height: 200 },
  ];

  expect(await whyUnmet({ role: "button" }, BUTTON, { widgets: [widget()] }, { surfaces })).toContain("another window");
});

test.each([
  [{ name: "RETURN  book:" }, {}, ""],
  [{ name: "Return" }, {}, 'No button "Return" shows.'],
  [{ enabled: true }, { enabled: false }, "is disabled"],
  [{ checked: true }, { checked: "mixed" }, "is partly checked"],
  [{ checked: false }, { checked: "mixed" }, "is partly checked"],
  [{ selected: false }, {}, "cannot be selected"],
  [{ value: "Blue mug" }, { value: "Blue mugs" }, 'holds "Blue mugs"'],
  [{ value: "blue mug" }, { value: "Blue mug" }, 'holds "Blue mug"'],
  [{ value: 14 }, { value: "14.0" }, ""],
  [{ value: 14 }, { value: "41", number: 14 }, 'holds "41"'],
  [{ value: 240 }, { value: "240 sec", number: 240 }, ""],
  [{ value: 0 }, { value: "" }, "is empty"],
  [{ value: /./ }, { isPassword: true }, "never read"],
  [{ count: 2 }, {}, "shows once, not 2 times"],
])("%j of a widget with %j: %s", async (cue, more, says) => {
  const why = await whyUnmet({ role: "button", ...cue }, BUTTON, { widgets: [widget(more)] });

  expect(says === "" ? why : why.includes(says) || why).toBe(says === "" ? "" : true);
});

test("part of a tree shows what is in it, but proves no absence and no count", async () => {
  const tree = { widgets: [widget()], gap: "it was cut short" };

  expect(await whyUnmet({ role: "button" }, BUTTON, tree)).toBe("");
  for (const cue of [absent({ role: "dialog" }), { role: "dialog", count: 0 }, { role: "button", count: 1 }])
    expect(await whyUnmet(cue, BUTTON, tree)).toMatch(/not known.*since it was cut short/);
});

test("a secret is masked in the outline and in a cue's real state", async () => {
  const tree = { widgets: [widget({ role: "textbox", name: "Key", value: "hunter2-blue" })] };
  const view = await viewOf(
    { role: "textbox", value: "" },
    BORDER + text(50, 60, "hunter2-blue"),
    tree,
    {},
    { key: "hunter2-blue" },
  );
  const told = JSON.stringify([view.outline(), view.states(view.sought)]);

  expect(told).toContain("[secret]");
  expect(told).not.toContain("hunter2");
});

test.each([
  ["●●●●●●", true],
  ["•••••••••", true],
  ["oooooo", false],
  ["0000", false],
  ["a.b.c", false],
  ["e", false],
  ["", false],
])("a field that shows %j masks its text: %s", async (shown, masks) => {
  expect(showsDots(await drawn(BORDER + text(50, 60, shown)), BOX)).toBe(masks);
});

const witness = (wanted, read, name, confidence = 95) => {
  const line = lineAt(50, 48, read);
  const lines = [{ ...line, words: line.words.map((word) => ({ ...word, confidence })) }];
  const observation = { windows: [], tree: { widgets: [widget({ role: "text", name })] } };
  const answer = { seen: read === wanted, box: null };
  return witnessed(observation, lines, { text: wanted, want: true }, answer, async () => ({ seen: false, box: null }));
};

test.each([
  ["Sheet1", "Sheetl", "Sheet1", 95, true],
  ["Sheet1", "Sheetl", "Sheet2", 95, false],
  ["Item saved", "Item lost", "Item saved", 95, false],
  ["86.00", "36.00", "86.00", 95, false],
  ["86.00", "86.00", "36.00", 60, false],
  ["86.00", "86.00", "36.00", 95, true],
  ["86.00", "86.00", "Total", 60, true],
])(
  "%s, read as %s where the app says %s with confidence %i, is seen: %s",
  async (wanted, read, name, confidence, seen) => {
    expect((await witness(wanted, read, name, confidence)).seen).toBe(seen);
  },
);

test("a title settles a reading of its title bar, with no tree", async () => {
  const observation = { windows: [{ ...BOX, y: 70, title: "shopping.txt - Mousepad", titleBar: BOX }] };
  const ask = (wanted) =>
    witnessed(observation, [lineAt(45, 48, "shoppíng.txt")], { text: wanted, want: true }, { seen: false, box: null });

  expect([(await ask("shopping.txt")).seen, (await ask("Mousepad")).seen]).toEqual([true, false]);
});
