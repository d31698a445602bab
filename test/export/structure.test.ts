import fc from "fast-check";
import { expect, test } from "vitest";
import { differences, readStored, structureFileOf } from "../../src/export/stored.js";
import { outlineOf, withoutVolatile } from "../../src/export/structure.js";
import { scratch } from "../support/plain.js";

const BOX = { x: 0, y: 0, width: 9, height: 9 };

function node(role, name, ...inside) {
  const children = inside.map((each) => (typeof each === "string" ? { ...node(), tag: "#text", text: each } : each));
  const made = { tag: "div", attributes: {}, text: "", box: BOX, role, name: name ?? "", states: {}, children };
  for (const child of children) child.parent = made;
  return made;
}

const row = (item, button = "Delete") => node("listitem", "", item, node("button", `${button} ${item}`, button));
const outline = (...inside) => outlineOf(node("document", "", ...inside), (text) => withoutVolatile(text, [/Hi \w+/]));
const page = (when, who, ...rows) =>
  outline(node("heading", `Hi ${who}, on ${when}`), node("status", "", node("button", who)), node("list", "", ...rows));

test("a page's outline is the same whatever its data, dates and passing messages", () => {
  const items = fc.array(fc.constantFrom("Blue mug", "Kettle", "Pan 2"), { minLength: 1 });
  const style = fc.constantFrom("full", "medium", "short");
  fc.assert(
    fc.property(
      fc.date({ min: new Date(0), max: new Date(4e12), noInvalidDate: true }),
      style,
      items,
      (date, dateStyle, names) => {
        const when = `${date.toLocaleDateString("en-US", { dateStyle })} ${date.toLocaleTimeString("en-US")}`;

        expect(page(when, names[0].split(" ")[0], ...names.map((name) => row(name)))).toEqual([
          'heading "# on #"',
          "list",
          "  listitem",
          '    button "Delete #"',
        ]);
      },
    ),
    { seed: 16, numRuns: 200 },
  );
});

test("a control that is renamed, hidden, or changed in one row changes the outline", () => {
  const save = node("button", "Save");
  const outlines = [
    outline(save, row("Mug"), row("Pan")),
    outline(node("button", "Keep"), row("Mug"), row("Pan")),
    outline({ ...save, box: undefined }, row("Mug"), row("Pan")),
    outline(node("link", "Save"), row("Mug"), row("Pan")),
    outline(save, row("Mug"), row("Pan", "Remove")),
  ];

  expect(new Set(outlines.map(String)).size).toBe(outlines.length);
});

test("a page that is no longer reached is a difference only after a whole run", () => {
  const runOf = (...steps) => [{ journey: "a", pages: steps.map((step) => ({ step, path: "/", outline: ["main"] })) }];

  expect(differences(runOf(1, 2), runOf(1), false)).toEqual([]);
  expect(differences(runOf(1, 2), runOf(1), true)).toEqual([
    expect.stringMatching(/after step 1 has changed[^]*-main/),
  ]);
});

test("a stored structure is read as an editor saves it, and one that is spoilt is named", () => {
  const { write } = scratch();
  const stored = { version: 1, runs: [], draft: ["é"], isKeyByKey: false, isRefined: false };
  const json = JSON.stringify(stored, null, 2);
  const read = (content) => readStored(write("a.structure.json", content).replace("structure.json", "spec.ts"));

  expect(["a.spec.ts", "a.test.mts", "a.ts"].map(structureFileOf)).toEqual(Array(3).fill("a.structure.json"));
  expect(read(`\uFEFF${json.replaceAll("\n", "\r\n")}`)).toEqual(stored);
  for (const spoilt of ["", `<<<<<<< ours\n${json}`, json.replace("1", "2"), Buffer.from(json, "utf16le")])
    expect(() => read(spoilt)).toThrow(/a\.structure\.json cannot be read: .*--force/s);
});
