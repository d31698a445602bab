import { comment } from "../author/write/source.js";
import type { Size } from "../base/boxes.js";
import { HELPERS } from "./helpers.js";
import { stringOf } from "./literals.js";
import type { Act, Assertion, SpecStep, Trace } from "./trace/statement.js";

const WIDTH = 120;
/** Playwright's own limit for a test. */
const USUAL_LIMIT_MS = 30_000;
/** A string, a RegExp or a comment: whatever in a line is no name of the spec's own. */
export const NOT_CODE =
  /"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|(?<=[(,:[] ?)\/(?:\\.|\[(?:\\.|[^\]\\])*\]|[^/\\[])+\/|\/\/.*/g;

export interface SpecTest {
  title: string;
  tags: readonly string[];
  /** That of the journey which makes its home comes first. */
  traces: readonly Trace[];
}

export interface SpecParts {
  /** Sentences for the top of the file. */
  about: readonly string[];
  baseUrl?: string;
  size: Size;
  storageState?: string;
  tests: readonly SpecTest[];
  isKeyByKey: boolean;
}

/** The text of a spec. */
export function specOf({ about, baseUrl, size, storageState, tests, isKeyByKey }: SpecParts): string {
  const bodies = tests.map((test) => testOf(test, isKeyByKey));
  const used = namesIn(bodies.flat());
  const helpers = Object.keys(HELPERS).filter((name) => used.has(name));
  const types = [
    ...(helpers.includes("watchFor") ? ["type Locator"] : []),
    ...(helpers.includes("answerDialogs") || used.has("Page") ? ["type Page"] : []),
  ];
  const head = [
    ...about.map(comment),
    ...(used.has("pathToFileURL") ? ['import { pathToFileURL } from "node:url";'] : []),
    `import { ${["expect", "test", ...types].join(", ")} } from "@playwright/test";`,
  ];
  const options = [
    ...(baseUrl ? [`baseURL: process.env.PLAYWRIGHT_TEST_BASE_URL ?? ${stringOf(baseUrl)},`] : []),
    `viewport: { width: ${size.width}, height: ${size.height} },`,
    ...(storageState ? [`storageState: ${stringOf(storageState)},`] : []),
  ];
  const parts = [head, block("test.use({", options), ...bodies].map((lines) => lines.flatMap(wrapped).join("\n"));
  return `${[...parts, ...helpers.map((name) => HELPERS[name])].join("\n\n")}\n`;
}

/** The spec with its strings, patterns and comments taken out. */
export function codeIn(text: string): string {
  return text.replaceAll(NOT_CODE, "");
}

function namesIn(lines: readonly string[]): Set<string> {
  return new Set(codeIn(lines.join("\n")).match(/(?<![.\w])\w+/g));
}

function testOf({ title, tags, traces }: SpecTest, isKeyByKey: boolean): string[] {
  const paragraphs = traces.flatMap(({ start, open, steps, end }) => [
    [...start, ...(open ? actOf(open, isKeyByKey, new Set()) : [])],
    ...steps.map((step) => stepOf(step, isKeyByKey)),
    end,
  ]);
  const used = [...namesIn(paragraphs.flat())];
  const waitMs = traces.reduce((sum, trace) => sum + trace.waitMs, 0);
  const declared = [
    ...(waitMs > USUAL_LIMIT_MS ? [`test.setTimeout(${Math.ceil(waitMs / 10_000) * 10}_000);`] : []),
    ...used.flatMap((name) => {
      if (name === "captured") return "const captured: Record<string, string> = {};";
      if (name === "messages") return "let messages: string[] = [];";
      if (/^tab\d+$/.test(name)) return `let ${name}: Page;`;
      return /^endWatch\d+$/.test(name) ? `let ${name}!: ReturnType<typeof watchFor>;` : [];
    }),
  ];
  const tag = tags.length > 0 ? ` { tag: [${tags.map((each) => stringOf(`@${each}`)).join(", ")}] },` : "";
  const body = [declared, ...paragraphs].filter((lines) => lines.length > 0).flatMap((lines) => ["", ...lines]);
  return block(
    `test(${stringOf(title)},${tag} async ({ page${used.includes("context") ? ", context" : ""} }) => {`,
    body.slice(1),
  );
}

function stepOf({ title, body, assertions, holdMs, end }: SpecStep, isKeyByKey: boolean): string[] {
  const taken = new Set<string>();
  const acts = body.flatMap((each) => {
    if (typeof each === "string") return each;
    return "code" in each ? actOf(each, isKeyByKey, taken) : assertionOf(each);
  });
  const expected = [...new Set(assertions.map(assertionOf))];
  const isHeld = holdMs > 0 && expected.some((line) => line.startsWith("await "));
  const lines = [
    ...acts,
    ...(isHeld ? block(`await holdsFor(${holdMs}, async (expect) => {`, expected) : expected),
    ...end,
  ];
  const nothing = "// Playwright needs nothing here: the steps around this one do it.";
  return block(`await test.step(${stringOf(title)}, async () => {`, lines.length > 0 ? lines : [nothing]);
}

function assertionOf({ subject, matcher }: Assertion): string {
  return `${subject.startsWith("messages[") ? "" : "await "}expect(${subject}).${matcher};`;
}

/** `taken` has the names of its step's constants so far. */
function actOf(
  { code, keyByKey, page, dialogs, files, newTab, download }: Act,
  isKeyByKey: boolean,
  taken: Set<string>,
): string[] {
  const before: string[] = [];
  const after: string[] = [];
  const expecting = (word: string, promise: string, then: (name: string) => string): void => {
    let name = word;
    for (let number = 2; taken.has(name); number++) name = word + number;
    taken.add(name);
    before.push(`const ${name} = ${promise};`);
    after.push(then(name));
  };
  if (dialogs)
    expecting("answered", `answerDialogs(${[page, ...dialogs].join(", ")})`, (name) => `messages = await ${name};`);
  if (files)
    expecting("chooser", `${page}.waitForEvent("filechooser")`, (name) => `await (await ${name}).setFiles(${files});`);
  if (newTab) expecting("opened", 'context.waitForEvent("page")', (name) => `${newTab} = await ${name};`);
  if (download) {
    expecting("download", `${page}.waitForEvent("download")`, (name) =>
      download.name ? `expect((await ${name}).suggestedFilename()).toBe(${download.name});` : `await ${name};`,
    );
  }
  return [...before, ...((isKeyByKey && keyByKey) || code), ...after];
}

function block(open: string, lines: readonly string[]): string[] {
  return [open, ...lines.map((line) => line && `  ${line}`), "});"];
}

/** A statement that is too long has each call of its chain on a line of its own. */
function wrapped(line: string): string[] {
  const [, indent = "", statement] = /^( *)(await .*;)$/.exec(line) ?? [];
  if (line.length <= WIDTH || !statement) return [line];
  const bare = statement.replaceAll(NOT_CODE, (text) => "_".repeat(text.length));
  const isExpect = statement.startsWith("await expect(");
  const cuts: number[] = [];
  let depth = 0;
  for (const [at, sign] of bare.split("").entries()) {
    depth += Number(sign === "(") - Number(sign === ")");
    if (sign === "." && depth === Number(isExpect) && !(isExpect && cuts.length > 0 && bare[cuts.at(-1)!] === ")"))
      cuts.push(at);
    if (isExpect && sign === ")" && depth === 0 && !cuts.some((cut) => bare[cut] === ")")) cuts.push(at);
  }
  const start = isExpect ? "await expect(".length : 0;
  const parts = [start, ...cuts].map((from, at) => statement.slice(from, cuts[at]));
  if (!isExpect) return parts.map((part, at) => `${indent}${at > 0 ? "  " : ""}${part}`);
  const matcher = parts.pop()!;
  const chain = `${indent}  ${parts.join("")},`.length <= WIDTH ? [parts.join("")] : parts;
  const subject = chain.map((part, at) => `${indent}${at > 0 ? "    " : "  "}${part}`);
  return [`${indent}await expect(`, ...subject.with(-1, `${subject.at(-1)},`), indent + matcher];
}
