import { execaSync } from "execa";
import fc from "fast-check";
import { expect, onTestFinished, test, vi } from "vitest";
import { annotations, defused } from "../../src/outputs/github.js";
import { junit } from "../../src/outputs/junit.js";
import { summarise } from "../../src/outputs/summary.js";

const run = (status, text = "") =>
  summarise(
    [
      {
        event: "start",
        t: 0,
        stepfile: "/w/a.ts",
        name: `steps/${text}.ts`,
        goals: [text],
        judge: "cues",
        warnings: [text],
      },
      ...(status === "passed" || status === "unverified"
        ? []
        : [{ event: "halt", step: 1, reason: "check", detail: text, screen: text }]),
      { event: "end", status, ms: 1500, usage: {} },
    ],
    "runs/a.jsonl",
  );
const suiteOf = (...runs) => ({ runs, faults: [], notRun: [] });
const xpath = (xml, path) => execaSync("xmllint", ["--xpath", path, "-"], { input: xml }).stdout;

const nasty = fc.constantFrom(
  "<",
  "&",
  "]]>",
  '"',
  "'",
  "\0",
  "\u001b",
  "\ud800",
  "\uffff",
  "\n",
  "\r",
  "::error::",
  "%0A",
  "##[x]",
  "😀",
);
const texts = fc.array(fc.oneof(nasty, fc.string({ unit: "binary" }))).map((parts) => parts.join(""));

test("the file is well formed for any screen text", () => {
  const runs = fc.sample(texts, { seed: 8, numRuns: 300 }).map((text) => run("failed", text));

  expect(xpath(junit(suiteOf(...runs)), "count(//testcase/failure)")).toBe("300");
});

test("text comes back as it went in", () => {
  const text = `<b> & "q" ]]> é 😀\n\ttwo`;

  expect(xpath(junit(suiteOf(run("failed", text))), "string(//failure)")).toBe(`${text}\n\nOn the screen:\n${text}`);
});

test("failed, broken, unverified and cut-off runs are told apart, and repeats have their own names", () => {
  const cutOff = summarise([{ event: "start", t: 0, stepfile: "b.ts" }], "b.jsonl");
  const suite = suiteOf(run("passed"), run("failed"), run("broken"), run("unverified"), cutOff);
  const counts = "concat(//testsuite/@tests, //testsuite/@failures, //testsuite/@errors, //testsuite/@skipped)";

  expect([xpath(junit(suite), counts), xpath(junit(suite, true), counts)]).toEqual(["5121", "5220"]);
  expect(xpath(junit(suite), "string(//testcase[failure]/@name)")).toBe("steps/.ts (run 2)");
});

test("no text can add a command to a GitHub workflow's log", () => {
  const property = fc.property(texts, (text) => {
    for (const line of annotations(suiteOf(run("failed", text)), "/w"))
      expect(line).toMatch(/^::\w+ file=a.ts,line=1,title=[^:,\r\n]*::[^\r\n]*$/);
    expect(defused(text)).not.toMatch(/^\s*::|##\[/m);
  });
  fc.assert(property, { seed: 9 });
});

test("a screenshot is attached by its path from the project, where GitLab looks for it", () => {
  const failed = run("failed");
  const attached = (log) =>
    /ATTACHMENT\|(.*)\]\]/.exec(junit(suiteOf({ ...failed, log, halt: { ...failed.halt, shot: "a/halt.png" } })))[1];
  vi.stubEnv("CI_PROJECT_DIR", "/builds/app");
  onTestFinished(() => vi.unstubAllEnvs());

  expect(attached("/builds/app/desktop/runs/a.jsonl")).toBe("desktop/runs/a/halt.png");
  expect(attached("/var/runs/a.jsonl")).toBe("/var/runs/a/halt.png");
});
