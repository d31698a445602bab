import path from "node:path";
import { isInside, portablePath } from "../base/paths.js";
import { plain } from "../base/text.js";
import type { Format } from "./format.js";
import { causeOf, isRed, type Suite, type Summary } from "./summary.js";

type Attributes = Record<string, string | number>;
type Verdict = "failure" | "error" | "skipped";

interface Case {
  name: string;
  ms: number;
  verdict?: Verdict;
  body: string[];
}

/** One test case for each run. A failed run is a `failure`, a broken one an `error`, and an unverified one `skipped`. */
export function junit({ runs, faults, notRun }: Suite, strict = false): string {
  const cases = [
    ...runs.map((run) => caseOf(run, nameOf(run, runs), strict)),
    ...notRun.map((name) => bare(name, "skipped", { message: "Not run: the suite stopped early." })),
    ...faults.map((message, at) => bare(`suite fault ${at + 1}`, "error", { type: "suite", message })),
  ];
  const count = (verdict: Verdict): number => cases.filter((each) => each.verdict === verdict).length;
  const time = inSeconds(cases.reduce((sum, { ms }) => sum + ms, 0));
  const totals = { name: "cuestep", tests: cases.length, failures: count("failure"), errors: count("error"), time };
  const testcases = cases.map(({ name, ms, body }) =>
    element("testcase", { name, classname: path.dirname(fileOf(name)), time: inSeconds(ms) }, body),
  );
  const suite = element("testsuite", { ...totals, skipped: count("skipped") }, testcases);
  return `<?xml version="1.0" encoding="UTF-8"?>\n${element("testsuites", totals, [suite])}\n`;
}

/** CI systems show only one of several cases that share a name. */
function nameOf(run: Summary, all: readonly Summary[]): string {
  const same = all.filter(({ name }) => name === run.name);
  return same.length === 1 ? run.name : `${run.name} (run ${same.indexOf(run) + 1})`;
}

function caseOf(run: Summary, name: string, strict: boolean): Case {
  const { status, halt, ms, log } = run;
  const sentences = sentencesOf(run);
  const output = [
    ...(sentences ? [sentences] : []),
    `Judge: ${run.judge}`,
    `Log: ${log}`,
    ...run.warnings.map(({ step, text }) => `Warning${step ? `, step ${step}` : ""}: ${text}`),
  ];
  if (halt?.shot) output.push(`[[ATTACHMENT|${inProject(path.resolve(path.dirname(log), halt.shot))}]]`);
  const out = element("system-out", {}, output.join("\n"));
  if (status === "passed") return { name, ms, body: [out] };
  if (!isRed(run)) {
    const verdict = strict ? "failure" : "skipped";
    return { name, ms, verdict, body: [element(verdict, { message: "Unverified: it ran, but proved nothing." }), out] };
  }
  const verdict = status === "failed" ? "failure" : "error";
  const { type, headline, detail } = causeOf(run);
  const story = [plain(detail), sentences, halt?.screen && `On the screen:\n${halt.screen}`]
    .filter(Boolean)
    .join("\n\n");
  return { name, ms, verdict, body: [element(verdict, { type, message: headline }, story), out] };
}

/** GitLab finds an attachment only by its path from the project's folder. */
function inProject(file: string): string {
  const project = path.resolve(process.env.CI_PROJECT_DIR || ".");
  return isInside(file, project) ? portablePath(file, project) : file;
}

/** A plain-language journey in the tester's own words, each sentence with its line and how it went. */
function sentencesOf({ start, halt, cutOff }: Summary): string {
  if (!start?.rerun) return "";
  const fateOf = (step: number): string => {
    if (step === halt?.step) return "halted";
    if (step < (start.fromStep ?? 1) || step > (halt?.step ?? Infinity)) return "not run";
    return cutOff ? "unknown" : "done";
  };
  return (start.goals ?? [])
    .map((goal, at) => `line ${start.places?.[at]?.line}: ${goal} ... ${fateOf(at + 1)}`)
    .join("\n");
}

/** A scenario's name is its file, its line and its title. */
function fileOf(name: string): string {
  return name.replace(/(?<=\.(?:feature|md|markdown)):\d+.*/is, "");
}

function bare(name: string, verdict: Verdict, attributes: Attributes): Case {
  return { name, ms: 0, verdict, body: [element(verdict, attributes)] };
}

function inSeconds(ms: number): string {
  return (ms / 1000).toFixed(3);
}

/** `content` is text, or a list of elements. */
function element(tag: string, attributes: Attributes, content: string | string[] = ""): string {
  const written = Object.entries(attributes).map(
    ([name, value]) => ` ${name}="${escape(String(value), /[&<>"\t\n\r]/g)}"`,
  );
  const inside = typeof content === "string" ? escape(content, /[&<>\r]/g) : `\n${content.join("\n")}\n`;
  return `<${tag}${written.join("")}${inside === "" ? "/>" : `>${inside}</${tag}>`}`;
}

/** XML 1.0 has no way at all to write most control characters, or half of a surrogate pair. */
function escape(text: string, special: RegExp): string {
  const writable = text.replaceAll(/[^\t\n\r -\uD7FF\uE000-\uFFFD\u{10000}-\u{10FFFF}]/gu, "\uFFFD");
  return writable.replaceAll(special, (char) => `&#${char.charCodeAt(0)};`);
}

export const format: Format = (suite, { name, strict }) => Promise.resolve([[name, junit(suite, strict)]]);
