import fc from "fast-check";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { absent } from "../../src/index.js";
import { FakeDesktop } from "../support/fake-desktop.js";
import { cand, fakeRun } from "../support/fake-run.js";

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

const TEXTS = ["Saved", "Error", "Faint one", "Faint two"];
const screens = fc.shuffledSubarray(TEXTS);
const cues = fc
  .tuple(fc.subarray(TEXTS, { minLength: 1 }), fc.array(fc.boolean(), { minLength: 4, maxLength: 4 }))
  .map(([texts, wants]) => texts.map((text, at) => (wants[at] ? text : absent(text))));

async function verdictOf({ before, between, after, lagMs, cues }, isCostly) {
  const desktop = Object.assign(new FakeDesktop("Form", ...before), { isCostly });
  desktop.on.s = () => {
    if (between) desktop.after(lagMs, "Form", ...between);
    if (after) desktop.after(lagMs + 200, "Form", ...after);
  };
  const { status, verify } = await fakeRun(desktop, [{ cands: [cand("s", { once: true })], cues, tries: 1 }]);
  return { status, weak: verify.weak, warnings: verify.warnings };
}

test("a screen that is glanced at gets the verdict and the warnings that it would if each frame were read in full", () => {
  const apps = fc.record({
    before: screens,
    between: fc.option(screens),
    after: fc.option(screens),
    lagMs: fc.constantFrom(0, 60, 300),
    cues,
  });
  return fc.assert(
    fc.asyncProperty(apps, async (app) => {
      expect(await verdictOf(app, true)).toEqual(await verdictOf(app, false));
    }),
    { seed: 5, numRuns: 400 },
  );
});
