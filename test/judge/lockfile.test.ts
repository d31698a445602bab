import { expect, test } from "vitest";
import { fingerprint } from "../../src/judge/lock/fingerprint.js";
import { readLockfile, writeLockfile } from "../../src/judge/lock/lockfile.js";
import { Workspace } from "../support/workspace.js";

const STEPS = [{ goal: "Go.", hash: "abc", answers: [{ ask: "score", cues: [], screen: ["Saved"], p: 1 }] }];

test("a lockfile that a checkout gave a BOM and CRLF reads the same, and is not rewritten", () => {
  const ws = new Workspace();
  writeLockfile(ws.path("a.lock.json"), "jev", STEPS);
  const saved = `\uFEFF${ws.read("a.lock.json").replaceAll("\n", "\r\n")}`;
  const file = ws.write("a.lock.json", saved);
  writeLockfile(file, "jev", STEPS);

  expect(readLockfile(file)).toEqual({ version: 1, judge: "jev", steps: STEPS });
  expect(ws.read("a.lock.json")).toBe(saved);
});

test.each([
  ["<<<<<<< HEAD", /cannot be read.*--lock/],
  [`{ "version": 2 }`, /needs a newer cuestep/],
  [`{ "version": 1, "judge": "jev", "steps": [{}] }`, /damaged at "steps.0.goal"/],
])("%s is refused", (text, message) => {
  expect(() => readLockfile(new Workspace().write("a.lock.json", text))).toThrow(message);
});

test("volatile text is left out as whole words, and a changed RegExp is a changed step", () => {
  const print = (definition, screen) =>
    fingerprint({ goal: "", definition, cues: [], screen, volatile: ["7", /\d+:\d+/] }, (text) => text);

  expect(print(0, "Order 7 of 17\n12:30").screen).toEqual(["Order of 17"]);
  expect(new Set([/a/, /b/, "/a/"].map((cue) => print({ cue }, "").hash)).size).toBe(3);
});
