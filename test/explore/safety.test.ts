import fc from "fast-check";
import { expect, test } from "vitest";
import { movesOn } from "../../src/explore/moves.js";
import { whyHeldBack } from "../../src/explore/safety.js";
import { formOf, keyOf } from "../../src/explore/sight/control.js";
import { valueFor, variantsFor } from "../../src/explore/values.js";
import { lineAt } from "../support/draw.js";

const control = (name, role = "button", more = {}) => ({
  ...{ key: keyOf(role, name), role, name, enabled: true, box: { x: 0, y: 0, width: 80, height: 20 } },
  ...more,
});

function why(each, { kind = "window", title = "App", texts = [], widgets = [], ...limits } = {}) {
  const layer = { kind, widgets, lines: texts.map((text, at) => lineAt(0, 20 * at, text)) };
  const shape = { title, parts: [each.key], labels: texts.map(formOf) };
  return whyHeldBack(each, { layer, shape }, { avoid: [], allow: [], ...limits });
}

const RISKY = [
  "Erase disk",
  "Delete",
  "Move to Trash",
  "Pay now",
  "Place order",
  "Send",
  "Sign out",
  "Log-out",
  "Löschen",
];

test.each([...RISKY, "De1ete all", "Print"])("%s is not pressed", (name) => {
  expect(why(control(name))).toMatch(/destructive|outward/);
});

test.each(["Save", "Format", "Sender", "Payroll", "Postcode", "Sign in", "Print...", "Cancel"])(
  "%s is pressed",
  (name) => {
    expect(why(control(name))).toBeUndefined();
  },
);

test("a risky name is held back in any case and among any words, until --allow names it", () => {
  const around = fc.constantFrom("", "Now: ", "(", "2 ", "Really ");
  const property = fc.property(fc.constantFrom(...RISKY), around, fc.boolean(), (risky, before, isUpper) => {
    const name = before + (isUpper ? risky.toUpperCase() : risky) + "…";

    expect(why(control(name))).toBeDefined();
    expect(why(control(name), { allow: [risky] })).toBeUndefined();
    expect(why(control(name), { allow: [risky], avoid: [risky] })).toContain("--avoid");
  });
  fc.assert(property, { seed: 17 });
});

test("the Yes of a destructive question is held back, and its No is not", () => {
  const asking = { kind: "dialog", texts: ["Delete all 3 notes?"] };

  expect(why(control("Yes"), asking)).toBe("its dialog sounds destructive");
  expect(why(control("No"), asking)).toBeUndefined();
  expect(why(control("Yes"), { ...asking, allow: ["delete"] })).toBeUndefined();
});

test("nothing lets a file chooser be confirmed, or a link to another origin be followed", () => {
  const chooser = { kind: "dialog", title: "Save As", texts: ["File name: notes.txt"], allow: ["Save"] };
  const site = { url: "http://127.0.0.1:3000/", allow: ["Docs"] };

  expect(why(control("Save"), chooser)).toContain("file chooser");
  expect(why(control("Cancel"), chooser)).toBeUndefined();
  expect(why(control("Docs", "link", { url: "http://127.0.0.1:3001/" }), site)).toContain("another site");
  expect(why(control("Docs", "link", { url: "mailto:ada@example.invalid" }), site)).toContain("another site");
  expect(why(control("Docs", "link", { url: "http://127.0.0.1:3000/docs" }), site)).toBeUndefined();
});

test.each(["Other Locations", "Look in: /srv", "Files of type: All"])(
  "a dialog with %s is a file chooser, whatever its title",
  (text) => {
    const dialog = { kind: "dialog", title: "Create a new archive" };
    expect(why(control("Create"), { ...dialog, texts: [text] })).toContain("file chooser");
    expect(why(control("Create"), { ...dialog, texts: ["Recent"] })).toBeUndefined();
  },
);

test("a file chooser is known by its role, in any language", () => {
  const widgets = [{ role: "dialog", name: "Neues Archiv", isFileChooser: true }];
  expect(why(control("Anlegen"), { kind: "dialog", title: "Neues Archiv", widgets })).toContain("file chooser");
});

test("Enter is not pressed in a form whose default button may be a risky one", () => {
  const forms = (hasRisk) => movesOn([control("Message", "textbox")], hasRisk).map(({ mayEnter }) => mayEnter);

  expect(new Set(forms(true))).toEqual(new Set([false]));
  expect(new Set(forms(false))).toEqual(new Set([true]));
});

test("no variant gives a path or a host a value that leads out of the run", () => {
  const fields = [control("Backup folder", "textbox"), control("Server", "textbox"), control("Note", "textbox")];
  const values = variantsFor(fields).flatMap((variant) => fields.slice(0, 2).map((field) => valueFor(field, variant)));

  expect(new Set(values)).toEqual(new Set(["/dev/null/sample", "example.invalid", ""]));
});

test.each([control("Extract to:", "textbox"), control("Ziel", "textbox", { holdsPath: true })])(
  "the field $name is never given a path in the app's working folder",
  (field) => {
    const values = ["plausible", "empty", "long"].map((variant) => valueFor(field, variant));
    expect(new Set(values)).toEqual(new Set(["/dev/null/sample"]));
  },
);

test("a menu's commands come before any form, since one may open a dialog without saying so", () => {
  const controls = [control("Title", "textbox"), control("Save"), control("Open", "menuitem")];
  const [first] = movesOn(controls, false).sort((a, b) => a.rank - b.rank);
  expect(first.key).toBe("click menuitem open");
});
