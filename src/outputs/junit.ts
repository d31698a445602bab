import path from "node:path";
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
    element("testcase", { name, classname: path.dirname(name), time: inSeconds(ms) }, body),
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
  const output = [
    `Judge: ${run.judge}`,
    `Log: ${log}`,
    ...run.warnings.map(({ step, text }) => `Warning${step ? `, step ${step}` : ""}: ${text}`),
  ];
  if (halt?.shot) output.push(`[[ATTACHMENT|${path.join(path.dirname(log), halt.shot)}]]`);
  const out = element("system-out", {}, output.join("\n"));
  if (status === "passed") return { name, ms, body: [out] };
  if (!isRed(run)) {
    const verdict = strict ? "failure" : "skipped";
    return { name, ms, verdict, body: [element(verdict, { message: "Unverified: it ran, but proved nothing." }), out] };
  }
  const verdict = status === "failed" ? "failure" : "error";
  const { type, headline, detail } = causeOf(run);
  const story = halt?.screen ? `${detail}\n\nOn the screen:\n${halt.screen}` : detail;
  return { name, ms, verdict, body: [element(verdict, { type, message: headline }, story), out] };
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
