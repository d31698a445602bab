import fc from "fast-check";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { choosePlace } from "../../src/evidence/targets/choose-place.js";
import { FakeDesktop } from "../support/fake-desktop.js";
import { cand, fakeRun } from "../support/fake-run.js";

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

const at = (x, y) => ({ x, y, width: 50, height: 12 });
const sought = (name, ...places) => ({ name, places });

test("in a table of any spacing, `near` takes the button in the label's own row", () => {
  const property = fc.property(
    fc.integer({ min: 16, max: 80 }),
    fc.integer({ min: 60, max: 900 }),
    fc.nat(4),
    (pitch, x, row) => {
      const buttons = [0, 1, 2, 3, 4].map((each) => at(x, each * pitch));
      expect(choosePlace(sought("B", ...buttons), sought("L", at(0, row * pitch)), undefined)).toBe(buttons[row]);
    },
  );
  fc.assert(property, { seed: 10 });
});

test.each([
  [sought("L", at(0, 50)), undefined, "equally near L"],
  [sought("L", at(0, 0), at(0, 100)), undefined, "`near` does not say where"],
  [sought("L"), undefined, "L, which B should be near, is not on the screen"],
  [undefined, 3, "there is no number 3"],
])("%j with nth %s is no guess", (near, nth, message) => {
  expect(choosePlace(sought("B", at(100, 0), at(100, 100)), near, nth)).toContain(message);
});

const popups = [cand("esc", { when: ["Rate us"] })];
const SAVE = { cands: [cand("s")], cues: ["Saved"], tries: 1 };

test("a pop-up late in the wait costs no try and none of the wait", async () => {
  const desktop = new FakeDesktop("Form");
  desktop.on.s = () => desktop.after(1800, "Rate us");
  desktop.on.esc = () => (desktop.show("Form"), desktop.after(1500, "Saved"));
  const { verify, all } = await fakeRun(desktop, [SAVE], { popups });

  expect(verify).toMatchObject({ outcome: "passed", try: 1 });
  expect(all("popup")).toMatchObject([{ step: 1, id: "esc" }]);
});

test("a pop-up over the cues does not break a hold", async () => {
  const desktop = new FakeDesktop("Form");
  desktop.on.s = () => (desktop.show("Saved"), desktop.after(500, "Rate us"));
  desktop.on.esc = () => desktop.show("Saved");

  expect((await fakeRun(desktop, [{ ...SAVE, holdMs: 1000 }], { popups })).status).toBe("passed");
});

test("a pop-up that never goes is dismissed three times, and then halts", async () => {
  const { halt, all } = await fakeRun(new FakeDesktop("Rate us"), [SAVE], { popups });

  expect(halt.detail).toContain('"esc" is still there');
  expect(all("popup")).toHaveLength(3);
});
