import { inspect } from "node:util";
import fc from "fast-check";
import { expect, test } from "vitest";
import { loadSecret, takeSecretVariables } from "../../src/secrets/load.js";
import { Secrets } from "../../src/secrets/secrets.js";
import { expand, namesIn } from "../../src/secrets/template.js";
import { Workspace } from "../support/workspace.js";

const holding = (value) => new Secrets(new Map([["pw", value]]));
const linesOf = (...texts) =>
  texts.map((text, row) => {
    const box = { x: 100, y: row * 40, width: 300, height: 16 };
    return { text, box, words: text.split(" ").map((word) => ({ text: word, box, confidence: 90 })) };
  });

test.each([
  ["$user_password\n", "<user_password>\n"],
  ["$pin2.$a", "<pin2>.<a>"],
  ["$$pw costs $5.00 in $HOME, $camelCase $", "$pw costs $5.00 in $HOME, $camelCase $"],
  ["$$$pw", "$<pw>"],
])("%j types %j", (text, typed) => {
  expect(expand(text, (name) => `<${name}>`)).toBe(typed);
});

test("doubling each dollar sign types any text as it is, and a value is never expanded", () => {
  const texts = fc.string({ unit: fc.constantFrom(..."$$ab_1A &'`") });
  const property = fc.property(texts, texts, (text, value) => {
    const escaped = text.replaceAll("$", () => "$$");
    expect(namesIn(escaped)).toEqual([]);
    expect(expand(`${escaped} $pw`, () => value)).toBe(`${text} ${value}`);
  });
  fc.assert(property, { seed: 4 });
});

test.each([
  ["hunter2\n", "hunter2"],
  ["\uFEFFhunter2\r\n", "hunter2"],
  [" two \n\n", " two \n"],
  [Buffer.from("\uFEFFclé\r\n", "utf16le"), "clé"],
])("the file %j holds %j, and wins over the environment", (content, value) => {
  const ws = new Workspace();
  ws.write("pw", content, 0o600);

  expect(loadSecret("pw", { dir: ws.dir, variables: new Map([["CUESTEP_SECRET_PW", "other"]]) })).toBe(value);
});

test.each([
  ["\n", "is empty"],
  [Buffer.from("clé", "latin1"), "not UTF-8"],
  ["a\u0000b", "control character"],
])("the file %j is refused", (content, message) => {
  const ws = new Workspace();
  ws.write("pw", content, 0o600);

  expect(() => loadSecret("pw", { dir: ws.dir, variables: new Map() })).toThrow(message);
});

test("secret variables leave the environment", () => {
  const env = { CUESTEP_SECRET_PW: "x", PATH: "/bin" };

  expect(takeSecretVariables(env)).toEqual(new Map([["CUESTEP_SECRET_PW", "x"]]));
  expect(env).toEqual({ PATH: "/bin" });
});

test.each([
  ["exact", ["Key: Tr0ub4dor&3xyz is set"], ["Key: [secret] is set"]],
  ["misread", ["Key: TrOubAdor83 xyz is set"], ["Key: [secret] is set"]],
  ["wrapped", ["Key: Tr0ub4", "dor&3xyz is set"], ["Key: [secret]", "[secret] is set"]],
  ["clipped", ["Key: Tr0ub4do…"], ["Key: [secret]"]],
  ["twice", ["Tr0ub4dor&3xyz or Tr0ub4dor&3xyz"], ["[secret] or [secret]"]],
  ["not there", ["Trouble at the door"], ["Trouble at the door"]],
])("a secret on the screen, %s", (_, shown, masked) => {
  const { lines, boxes } = holding("Tr0ub4dor&3xyz").conceal(linesOf(...shown));

  expect(lines).toEqual(masked);
  expect(boxes).toHaveLength(masked.filter((line) => line.includes("[secret]")).length);
});

test("a secret with up to a quarter of it misread is masked, and the line below is not", () => {
  const chars = fc.constantFrom(..."kmwxyvKMWX347#%&*+=?^");
  const edits = fc.array(fc.tuple(fc.nat(), fc.constantFrom("", "e", "rn")), { maxLength: 2 });
  const property = fc.property(fc.array(chars, { minLength: 16, maxLength: 40 }), edits, (secret, changes) => {
    const misread = [...secret];
    for (const [at, text] of changes) misread[at % secret.length] = text;
    const { lines } = holding(secret.join("")).conceal(linesOf(misread.join(""), "to", "Sign in"));
    expect([lines[0], lines[2]]).toEqual(["[secret]", "Sign in"]);
  });
  fc.assert(property, { seed: 5 });
});

test("output is masked however a program quoted the secret", () => {
  const secret = `it's "a" pass&word\\é`;
  const forms = [
    secret,
    JSON.stringify(secret),
    inspect(secret),
    encodeURIComponent(secret),
    Buffer.from(secret).toString("base64"),
  ];

  for (const form of forms)
    expect(holding(secret).maskOutput(`got: ${form} then`)).toMatch(/^got: (["'`]?\[secret\]["'`]? ?)+then$/);
  expect(inspect(holding(secret), { depth: null }) + JSON.stringify(holding(secret))).not.toContain("pass");
});
