import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { Halt } from "../../src/base/halt.js";
import { absent } from "../../src/index.js";
import { FakeDesktop } from "../support/fake-desktop.js";
import { cand, fakeRun, scoring } from "../support/fake-run.js";

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

const SAVE = { cands: [cand("s")], cues: ["Saved"] };

function savesAfter(ms, ...lines) {
  const desktop = new FakeDesktop("Form");
  desktop.on.s = () => desktop.after(ms, "Saved", ...lines);
  return desktop;
}

test("a step focuses, acts and parks, between launch and teardown", async () => {
  const desktop = savesAfter(0);
  const { events } = await fakeRun(desktop, [SAVE]);

  expect(events.map(({ event }) => event)).toEqual(["start", "choice", "act", "verify", "end"]);
  expect(desktop.calls).toEqual(["launch", "focusApp", "s", "park", "teardown", "close"]);
});

test("a step gets three tries, and the journey stops at its halt", async () => {
  const { status, picks, halt } = await fakeRun(new FakeDesktop("Form"), [SAVE, SAVE]);

  expect({ status, picks }).toEqual({ status: "failed", picks: ["s", "s", "s"] });
  expect(halt).toMatchObject({ step: 1, reason: "postcondition", p: 0, screen: "Form" });
});

test("a spent `once` leaves the table, and no other candidate is taken in its place", async () => {
  const { status, picks, all } = await fakeRun(savesAfter(5000), [
    { ...SAVE, cands: [cand("s", { once: true }), cand("esc")] },
  ]);

  expect({ status, picks }).toEqual({ status: "passed", picks: ["s", "reobserve", "reobserve"] });
  expect(all("choice")[1].table).toEqual(["esc", "already-done", "reobserve", "abstain"]);
});

test("a judge that picks a spent `once` again is refused", async () => {
  const desktop = savesAfter(5000);
  const judge = { ...scoring(0), pick: async () => ({ id: "s", confidence: 1 }) };
  const { halt } = await fakeRun(desktop, [{ ...SAVE, cands: [cand("s", { once: true })] }], { judge });

  expect(halt.reason).toBe("unknown-id");
  expect(desktop.calls.filter((call) => call === "s")).toHaveLength(1);
});

test("a pass on a later try is flaky, and --strict fails it", async () => {
  expect((await fakeRun(savesAfter(3000), [SAVE])).verify).toMatchObject({ ok: true, outcome: "flaky" });
  vi.clearAllTimers();
  expect((await fakeRun(savesAfter(3000), [SAVE], { strict: true })).halt.detail).toMatch(/Flaky.*--strict/);
});

test("a judge may pass a missing cue, with a warning that --strict fails, but never a present absent() cue", async () => {
  const lenient = await fakeRun(new FakeDesktop("Form"), [SAVE], { judge: scoring(1) });
  const strict = await fakeRun(new FakeDesktop("Form"), [SAVE], { judge: scoring(1), strict: true });
  const error = await fakeRun(savesAfter(0, "Error"), [{ ...SAVE, cues: ["Saved", absent("Error")] }], {
    judge: scoring(1),
  });

  expect(lenient.verify).toMatchObject({
    ok: true,
    warnings: [expect.stringContaining('"Saved" is not on the screen')],
  });
  expect([strict.status, error.status]).toEqual(["failed", "failed"]);
});

test("the judge scores again if the text changed during holdMs", async () => {
  const desktop = savesAfter(0);
  desktop.after(900, "Saved", "Something went wrong");

  expect((await fakeRun(desktop, [{ ...SAVE, holdMs: 1000 }], { judge: scoring(0.9, 0.2) })).halt).toMatchObject({
    p: 0.2,
  });
});

test("a step with no cue is unverified, unless it has a check", async () => {
  expect((await fakeRun(savesAfter(0), [{ cands: [cand("s")] }, { cues: ["Saved"] }])).status).toBe("unverified");
  expect((await fakeRun(savesAfter(0), [{ cands: [cand("s")], check: () => true }])).status).toBe("passed");
});

test("a check is asked again for settleMs, throwing or not, and then halts with no further try", async () => {
  const readyAt = performance.now() + 1500;
  const late = () => {
    if (performance.now() < readyAt) throw new Error("not yet");
    return true;
  };
  expect((await fakeRun(savesAfter(0), [{ ...SAVE, check: late }])).status).toBe("passed");

  const never = await fakeRun(savesAfter(0), [{ ...SAVE, check: () => false }]);
  expect(never).toMatchObject({ picks: ["s"], halt: { reason: "check", p: 1 }, verify: { ok: false } });
});

test("a check that never returns is a timeout", async () => {
  expect(await fakeRun(savesAfter(0), [{ ...SAVE, check: () => new Promise(() => {}) }])).toMatchObject({
    status: "broken",
    halt: { reason: "timeout" },
  });
});

test("an optional step is skipped if it cannot be met, but not if its check fails", async () => {
  const tip = { optional: true, cands: [cand("esc", { when: ["Tip"] })], cues: ["Tip closed"] };
  const skipped = await fakeRun(savesAfter(0), [tip, { optional: true, cands: [cand("x")], cues: ["No"] }, SAVE]);
  expect(skipped).toMatchObject({ status: "passed", picks: ["x", "x", "x", "s"] });
  expect(skipped.all("skip").map(({ step }) => step)).toEqual([1, 2]);

  expect((await fakeRun(savesAfter(0), [{ ...SAVE, optional: true, check: () => false }])).status).toBe("failed");
});

test("an optional step waits for what it is there to dismiss", async () => {
  const desktop = new FakeDesktop("Form");
  desktop.after(800, "Form", "Tip");
  desktop.on.esc = () => desktop.show("Form");
  const tip = { optional: true, cands: [cand("esc", { when: ["Tip"] })], cues: [absent("Tip")] };

  expect((await fakeRun(desktop, [tip])).picks).toEqual(["esc"]);
});

test("a resume skips the earlier steps, and does not redo one that is done", async () => {
  const steps = [{ cues: ["Never"] }, { ...SAVE, cands: [cand("s", { when: ["Form"] })] }];
  const { picks, verify } = await fakeRun(new FakeDesktop("Saved"), steps, { fromStep: 2 });

  expect(picks).toEqual(["already-done"]);
  expect(verify).toMatchObject({ step: 2, ok: true, ms: expect.toSatisfy((ms) => ms < 200) });
});

test("the app's exit halts at once, even in an optional step", async () => {
  const desktop = new FakeDesktop("Form");
  desktop.on.s = () => setTimeout(() => desktop.failed.abort(new Halt("app-exited", "Gone.")), 200);
  const { halt, events } = await fakeRun(desktop, [{ ...SAVE, optional: true, settleMs: 60_000 }]);

  expect(halt).toMatchObject({ reason: "app-exited", screen: "Form" });
  expect(events.at(-1).ms).toBeLessThan(600);
});

test("a failing TEARDOWN breaks a passing run, and leaves a halt's reason alone", async () => {
  const hooks = { teardown: () => Promise.reject(new Error("stuck")) };
  expect(await fakeRun(savesAfter(0), [SAVE], { hooks })).toMatchObject({
    status: "broken",
    halt: { reason: "setup" },
  });

  const failed = await fakeRun(new FakeDesktop("Form"), [SAVE], { hooks });
  expect(failed.events.at(-1)).toMatchObject({ status: "failed", warnings: ["TEARDOWN failed: stuck"] });
});
