import { readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { jsonSchema } from "../../src/log/events.js";
import { parseLog, readLog } from "../../src/log/reader.js";
import { LogWriter } from "../../src/log/writer.js";
import { ROOT, Workspace } from "../support/workspace.js";

const START = { event: "start", stepfile: "demo.ts", steps: 1, judge: "cues" };
const END = { event: "end", status: "passed", ms: 5, usage: { calls: 0 } };
const halt = (screen) => ({ event: "halt", step: 1, reason: "check", detail: "No.", p: null, screen, shot: null });

function written(ws, events, mask = (text) => text) {
  const writer = new LogWriter(ws.path("runs"), "a journey", { mask, onEvent() {} });
  for (const event of events) writer.write(event);
  return writer.file;
}

test("the shipped schema is the one that zod generates (npm run schema)", () => {
  expect(JSON.parse(readFileSync(`${ROOT}/schema/event.schema.json`, "utf8"))).toEqual(jsonSchema());
});

test("any screen text reads back as it was written", () => {
  const ws = new Workspace();
  const property = fc.property(fc.string({ unit: "binary" }), (screen) => {
    expect(readLog(written(ws, [START, halt(screen), END]))).toMatchObject({
      status: "passed",
      events: [START, { screen }, END],
    });
  });
  fc.assert(property, { seed: 3, numRuns: 40 });
});

test("a log cut off at any byte reads as broken, with its whole events", () => {
  const bytes = readFileSync(written(new Workspace(), [START, halt("é 日本\n"), END]));
  for (let length = 0; length < bytes.length - 1; length++) {
    const { status, cutOff, events } = parseLog(bytes.subarray(0, length).toString(), "log");
    const whole = bytes.subarray(0, length + 1).filter((byte) => byte === 10).length;
    expect({ length, status, cutOff, whole: events.length }).toEqual({ length, status: "broken", cutOff: true, whole });
  }
});

test("a BOM, CRLF, blank lines and unknown fields change nothing", () => {
  const ws = new Workspace();
  const text = readFileSync(written(ws, [{ ...START, later: 1 }, END]), "utf8");

  expect(readLog(ws.write("saved.jsonl", `\uFEFF${text.replaceAll("\n", "\r\n\r\n")}`))).toMatchObject({
    status: "passed",
    events: [START, END],
  });
});

test.each([
  [
    `{"v":1,"t":1,"run":"r","event":"start","stepfile":"a","steps":"two","judge":"cues"}`,
    "log, line 1: start/steps must be integer",
  ],
  [`{"v":2,"event":"start"}`, "needs a newer cuestep"],
  [`{"name":"x"}`, "not a cuestep event"],
  [`null`, "not a cuestep event"],
  [`{"v":1\n{"v":1}`, "log, line 1: not JSON"],
  [`hello`, "not JSON"],
])("%s is refused", (text, message) => {
  expect(() => parseLog(text, "log")).toThrow(message);
});

test("two logs joined into one file are refused, since the first one's end would hide the second's", () => {
  const ws = new Workspace();
  const [a, b] = [[START, END], [START]].map((events) => readFileSync(written(ws, events), "utf8"));

  expect(() => parseLog((a + b).replaceAll("\n", "\r"), "log")).toThrow("line 3: a second run begins");
});

test("free text is masked, a RegExp is spelt out, and fields that programs act on are left alone", () => {
  const act = { event: "act", step: 1, try: 1, id: "demo", ms: 1, actions: [{ type: "focus", window: /demo/i }] };
  const { events } = readLog(written(new Workspace(), [START, act, halt("demo")], (text) => text.replace("demo", "#")));

  expect(events).toMatchObject([
    { stepfile: "demo.ts" },
    { id: "demo", actions: [{ window: "/#/i" }] },
    { screen: "#" },
  ]);
});
