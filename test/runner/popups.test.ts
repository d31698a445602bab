import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { FakeDesktop } from "../support/fake-desktop.js";
import { cand, fakeRun } from "../support/fake-run.js";

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

const popups = [cand("esc", { when: ["Rate us"] })];
const SAVE = { cands: [cand("s")], cues: ["Saved"], tries: 1 };

test("a pop-up late in the wait costs no try and none of the wait", async () => {
  const desktop = new FakeDesktop("Form");
  desktop.on.s = () => desktop.after(1800, "Rate us");
  desktop.on.esc = () => {
    desktop.show("Form");
    desktop.after(1500, "Saved");
  };
  const { verify, all } = await fakeRun(desktop, [SAVE], { popups });

  expect(verify).toMatchObject({ outcome: "passed", try: 1 });
  expect(all("popup")).toMatchObject([{ step: 1, id: "esc" }]);
});

test("a pop-up over the cues does not break a hold", async () => {
  const desktop = new FakeDesktop("Form");
  desktop.on.s = () => {
    desktop.show("Saved");
    desktop.after(500, "Rate us");
  };
  desktop.on.esc = () => desktop.show("Saved");

  expect((await fakeRun(desktop, [{ ...SAVE, holdMs: 1000 }], { popups })).status).toBe("passed");
});

test("a pop-up that never goes is dismissed three times, and then halts", async () => {
  const { halt, all } = await fakeRun(new FakeDesktop("Rate us"), [SAVE], { popups });

  expect(halt.detail).toContain('"esc" is still there');
  expect(all("popup")).toHaveLength(3);
});
