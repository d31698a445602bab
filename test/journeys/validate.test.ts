import fc from "fast-check";
import { expect, test } from "vitest";
import { UsageError } from "../../src/base/errors.js";
import { keysymOfChar, parseChord } from "../../src/dsl/keys.js";
import { absent, captured, click, drag, never, press, scroll, typeText, wait } from "../../src/index.js";
import { validate } from "../../src/journeys/validate.js";
import { writtenStep } from "../../src/runner/journey.js";

const cand = (more = {}) => ({ id: "go", does: "Go", actions: [], ...more });
const step = (more = {}) => ({ goal: "Open it.", done: "It is open.", cands: [], ...more });
const withStep = (more) => ({ STEPS: [step(), step(more)] });
const withActions = (...actions) => withStep({ cands: [cand({ actions })] });

test("defaults are filled in, and paths start at the step file", () => {
  const { steps, app } = validate("/j/steps/a.ts", {
    STEPS: [step()],
    APP: { command: ["../app", "./arg"], window: "W" },
  });

  expect(steps[0]).toMatchObject({ cues: [], settleMs: 2000, holdMs: 0, tries: 3, optional: false, hasCheck: false });
  expect(app).toMatchObject({ command: ["/j/app", "./arg"], cwd: "/j/steps" });
});

test.each([
  [withStep({ cue: ["x"] }), 'step 2 ("Open it."): Unknown key "cue". Did you mean "cues"?'],
  [withStep({ settle: 1 }), 'Did you mean "settleMs"?'],
  [withStep({ cands: [cand({ onec: true })] }), 'cands[0]: Unknown key "onec". Did you mean "once"?'],
  [withStep({ cands: [cand(), cand()] }), 'cands[1].id: Duplicate id "go"'],
  [withStep({ cands: [cand({ id: "abstain" })] }), '"abstain" is reserved'],
  [withStep({ done: undefined }), "done: Is missing."],
  [withStep({ tries: 0 }), "tries:"],
  [withStep({ settleMs: 2 ** 31 }), "settleMs:"],
  [withStep({ cues: [" "] }), "cues[0]:"],
  [withStep({ cues: [absent(absent("x"))] }), "cues[0]"],
  [withStep({ cues: [absent("Ошибка")] }), "would always be absent. Set APP's lang."],
  [withStep({ cues: [absent("\uFFFDchec")] }), "Save the file as UTF-8"],
  [withStep({ cues: [{ text: "x", region: { x: 0, y: 0, widht: 1, height: 1 } }] }), 'Did you mean "width"?'],
  [withStep({ cues: [captured("order")] }), 'No earlier step captures "order"'],
  [withStep({ exits: true, cues: ["Bye"] }), "takes no cues"],
  [withActions(click({ text: "Save", nth: 0 })), "target.nth: Counts from 1."],
  [withActions(click({ text: "Save", naer: "x" })), 'Did you mean "near"?'],
  [{ STEPS: [step()], POPUPS: [cand()] }, "POPUPS: Each needs a `when`"],
  [withStep({ check: true }), "check: Must be a function."],
  [withActions(press("ctrl+entr")), '"entr" is not a key. Did you mean "enter"?'],
  [withActions(press("Retrun")), 'Did you mean "Return"?'],
  [withActions(press("ctrl-n")), 'Did you mean "ctrl+n"?'],
  [withActions(press("ctrl+")), "lacks a key name"],
  [withActions(press()), "needs a key"],
  [withActions("enter"), "Must be an action"],
  [withActions(typeText("\u001b[A")), "control character"],
  [withActions(click({ x: -1, y: 0 })), "actions[0].target"],
  [withActions(click("Save", { force: true })), 'Unknown key "force"'],
  [withActions(click("Save", { modifiers: ["control"] })), "modifiers[0]"],
  [withActions(click("Save", { target: "Delete" })), "click() takes its options as { modifiers, button }"],
  [withActions(click({ role: "buton", name: "Save" })), 'Did you mean "button"?'],
  [withActions(click({ role: "button", enabled: true })), 'Unknown key "enabled"'],
  [withActions(click({ text: "OK", in: "Settings" })), "Must be a widget"],
  [withStep({ cues: [{ role: "checkbox", ticked: true }] }), 'Unknown key "ticked"'],
  [withStep({ cues: [{ row: ["Blue mug"] }] }), "Needs two texts or more"],
  [withStep({ cues: [absent({ text: "Mug", count: 2 })] }), "Takes no `count`"],
  [withStep({ cues: [absent({ inOrder: ["A", "B"] })] }), "Takes no `inOrder`"],
  [withStep({ actions: [] }), "`cands` or `actions`, not both"],
  [{ STEPS: [{ goal: "Go.", actions: [press("F5")] }] }, "done: Is missing, and there is no cue"],
  [withActions(typeText("Blue", "mug")), "typeText() takes 1 argument, and was given 2"],
  [withActions(drag("A", "B", "C")), "drag() takes its options as { holdMs }"],
  [withActions(wait(1, 2)), "wait() takes 1 argument"],
  [withActions(scroll("down", { untill: "Terms" })), 'Did you mean "until"?'],
  [withActions({ ...click("Save"), count: 3 }), 'Unknown key "count"'],
  [withStep({ cues: [absent("Error", "Warning")] }), "absent() takes 1 argument"],
  [withStep({ cues: [never("Error", { ms: 5 })] }), 'It has no option "ms"'],
  [withStep({ cues: [absent(new RegExp(captured("order")))] }), 'No earlier step captures "order"'],
  [withStep({ cands: [cand({ when: [never("Error")] })] }), "when[0]"],
  [{ STEPS: [step()], NEVER: "Error" }, "NEVER"],
  [{ STEPS: [] }, "STEPS: Is empty."],
  [{ steps: [step()] }, 'It does not export STEPS, only steps. Did you mean "STEPS"?'],
  [{ STEPS: [step()], TEAR_DOWN() {} }, 'Did you mean "TEARDOWN"?'],
  [{ STEPS: [step()], APP: { command: "./app --flag", window: "W" } }, "APP.command: Must be a list"],
  [{ STEPS: [step()], APP: { windw: "W" } }, 'Did you mean "window"?'],
])("fault %#: %j", (exports, message) => {
  expect(() => validate("/j/a.ts", exports)).toThrow(/^\/j\/a.ts is not a valid step file:/);
  expect(() => validate("/j/a.ts", exports)).toThrow(message);
});

test("absent may be given to map", () => {
  expect(writtenStep(validate("a.ts", withStep({ cues: ["A", "B"].map(absent) })).steps[1]).cues).toEqual([
    absent("A"),
    absent("B"),
  ]);
});

test("any value at all gives a journey or a UsageError", () => {
  const anyStep = fc.record({ goal: fc.anything(), cands: fc.anything(), cues: fc.anything() });
  const property = fc.property(fc.oneof(fc.anything(), fc.array(anyStep)), fc.anything(), (STEPS, APP) => {
    expect(() => validate("a.ts", { STEPS, APP })).toThrow(UsageError);
  });
  fc.assert(property, { seed: 1 });
});

test.each([
  ["Return", [0xff0d]],
  ["ENTER", [0xff0d]],
  ["esc", [0xff1b]],
  ["Ctrl+Shift+S", [0xffe3, 0xffe1, 0x73]],
  ["ctrl + n", [0xffe3, 0x6e]],
  ["ctrl++", [0xffe3, 0x2b]],
  ["+", [0x2b]],
  ["A", [0x41]],
  ["page_down", [0xff56]],
  ["Eacute", [0xc9]],
  ["eacute", [0xe9]],
  ["alt+F4", [0xffe9, 0xffc1]],
])("the chord %s", (chord, keysyms) => {
  expect(parseChord(chord)).toEqual(keysyms);
});

test("a chord means the same in any case", () => {
  const name = fc.constantFrom("ctrl", "shift", "alt", "tab", "backspace", "pageup", "f11", "home", "x", "space");
  const chords = fc.array(name, { minLength: 2, maxLength: 4 }).map((names) => names.join("+"));
  const property = fc.property(fc.mixedCase(chords), (chord) => {
    expect(parseChord(chord)).toEqual(parseChord(chord.toLowerCase()));
  });
  fc.assert(property, { seed: 2 });
});

test("characters have X's keysyms", () => {
  expect([..."\n\tÉ€😀"].map(keysymOfChar)).toEqual([0xff0d, 0xff09, 0xc9, 0x10020ac, 0x101f600]);
});

test("`mod` is Ctrl, or the key that the desktop names", () => {
  expect(parseChord("Mod+S")).toEqual(parseChord("ctrl+s"));
  expect(parseChord("mod+s", "cmd")).toEqual(parseChord("super+s"));
});
