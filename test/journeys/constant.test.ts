import { symlinkSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { importsIfConstant } from "../../src/journeys/constant-code.js";
import { digestIfConstant } from "../../src/journeys/constant.js";
import { ROOT, Workspace } from "../support/workspace.js";

const isConstant = (text) => importsIfConstant("a.ts", text) !== undefined;
const STEPS = `import { Step } from "cuestep"; export const STEPS = [Step({ goal: "Look.", cues: ["Ready"] })];`;

test.each([
  STEPS,
  `import { click } from "cuestep"; const open = (name: string, ...more) => [click(\`Open \${name}\`), ...more];`,
  `const A = ["a", /b/i, -1, 2 * 500, undefined] as const; export const B = { ...A[0], A, [A[0]]: A.slice(1) };`,
  `import type { Step } from "other"; type T = Step[]; interface U {} export const STEPS: T = [] satisfies U;`,
])("constant: %s", (text) => expect(isConstant(text)).toBe(true));

test.each([
  `const A = process.env.NAME;`,
  `const A = { process };`,
  "const A = `user${Date.now()}`;",
  `const A = new Date();`,
  `const A = import.meta.dirname;`,
  `const A = await import("./b.js");`,
  `const A = require("./b.js");`,
  `declare const process: object; const A = process;`,
  `import type { process } from "./b.js"; const A = process;`,
  `const own = (process) => process; const A = process;`,
  `const at = (time = Date.now()) => time;`,
  `const { now = Date.now() } = {};`,
  `import { B } from "./b.js"; const A = B.push(1);`,
  `import { B } from "./b.js"; const A = B["push"](1);`,
  `import { B } from "./b.js"; const A = (B.length = 0);`,
  `import { B } from "./b.js"; const A = delete B.tries;`,
  `const A = { get goal() { return "Look."; } };`,
  `const run = () => { for (;;); };`,
  `let count = 0;`,
  `console.log("Loading");`,
  `export default [];`,
  `const A = [;`,
])("not constant: %s", (text) => expect(isConstant(text)).toBe(false));

test("a global or an effect is found however deep it lies", () => {
  const places = [
    ...["[1, #]", "[...#]", "{ a: # }", "{ [#]: 1 }", "{ ...# }", "`a${#}`", "#.a", "A[#]", "!#", "# + 1", "A ?? #"],
    ...["# ? 1 : 2", "A ? 1 : #", "# as string", "#!", "A(1, #)", "#.map(A)", "A.map((each) => #)"],
  ];
  const effects = fc.constantFrom("process", "Math.random()", "A.pop()", "A.a++", "import.meta", "this", "new A()");
  const property = fc.property(fc.array(fc.constantFrom(...places), { maxLength: 8 }), effects, (nest, effect) => {
    const around = (core) => nest.reduce((inner, place) => place.replace("#", () => `(${inner})`), core);
    const verdicts = ["A", effect].map((core) => isConstant(`import { A } from "cuestep"; const B = ${around(core)};`));
    expect(verdicts).toEqual([true, false]);
  });
  fc.assert(property, { seed: 18, numRuns: 300 });
});

test.each([
  ["./b.js", ["b.ts", "b.py"], true],
  ["./b", ["b.ts"], true],
  ["./sub/b.steps", ["sub/b.steps.mjs"], true],
  ["./b.js", ["b.ts", "b.js"], false],
  ["./b", ["b/index.ts"], false],
  ["./b.json", ["b.json"], false],
  ["./b.js", [], false],
  ["b", ["b.ts"], false],
  ["node:fs", [], false],
])("an import of %s among %j is followed: %s", (name, files, isFollowed) => {
  const ws = new Workspace();
  for (const file of files) ws.write(file, STEPS);

  expect(digestIfConstant(ws.write("a.ts", `export * from "${name}";`)) !== undefined).toBe(isFollowed);
});

test("the digest covers each file that is imported, in a circle or through a link", () => {
  const ws = new Workspace();
  ws.write("real/a.ts", `import "./b.js"; ${STEPS}`);
  ws.write("b.ts", "");
  symlinkSync(ws.path("real/a.ts"), ws.path("a.ts"));
  const digests = ["1", "1", "2", "Date.now()"].map((value) => {
    ws.write("real/b.ts", `\uFEFFimport "./a.js";\r\nexport const B = ${value};\r\n`);
    return digestIfConstant(ws.path("a.ts"));
  });

  expect(digests).toEqual([expect.any(String), digests[0], expect.any(String), undefined]);
  expect(digests[2]).not.toBe(digests[0]);
});

test("a plain journey is as constant as its phrase files", () => {
  const ws = new Workspace();
  const file = ws.write("a.feature", "Feature: One");
  const digests = [digestIfConstant(file)];
  for (const phrases of ["export const APP = { window: 'App' };", "export const APP = { window: process.title };"]) {
    ws.write("_phrases.ts", phrases);
    digests.push(digestIfConstant(file));
  }

  expect(digests).toEqual([expect.any(String), expect.any(String), undefined]);
  expect(digests[1]).not.toBe(digests[0]);
});

test("of the demo's journeys, the one with a check of its own is not constant", () => {
  expect(digestIfConstant(`${ROOT}/steps/demo_open_form.ts`)).toBeDefined();
  expect(digestIfConstant(`${ROOT}/steps/demo_submit.ts`)).toBeUndefined();
});
