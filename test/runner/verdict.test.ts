import fc from "fast-check";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { abortable, within } from "../../src/base/clock.js";
import { isWanted, tagCue } from "../../src/evidence/cues/kinds.js";
import { isSameObservation } from "../../src/evidence/observation.js";
import { weigh } from "../../src/evidence/verdict.js";
import { absent, never } from "../../src/index.js";
import { FakeDesktop } from "../support/fake-desktop.js";
import { cand, fakeRun } from "../support/fake-run.js";
import { scenarioOf } from "../support/plain.js";

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

const TEXTS = ["Saved", "Mug", "Error", "Busy"];
const screen = fc.shuffledSubarray(TEXTS);
const expectation = fc
  .tuple(...TEXTS.map(() => fc.constantFrom("wanted", "absent", "never", "ignored", "ignored")))
  .map((roles) =>
    Object.fromEntries(
      ["wanted", "absent", "never"].map((role) => [role, TEXTS.filter((_, at) => roles[at] === role)]),
    ),
  )
  .filter(({ wanted, absent }) => wanted.length + absent.length > 0);

/** An app that answers its first F5 with some screens, each after a pause, and how it is looked at. */
const world = fc.record({
  first: screen,
  replies: fc.array(fc.tuple(fc.oneof(fc.nat(150), fc.nat(2500)), screen), { maxLength: 4 }),
  motion: fc.constantFrom(undefined, undefined, "corner", "all"),
  readMs: fc.constantFrom(0, 0, 60, 400),
  strict: fc.boolean(),
  isPolled: fc.boolean(),
});

/** Runs a journey in that world. `observed` has each screen that was captured after the action. */
async function simulate({ first, replies, motion, readMs, strict, isPolled }, steps, more = {}) {
  vi.clearAllTimers();
  const desktop = new FakeDesktop(...first, "Title");
  const observed = [];
  const { observe } = desktop;
  desktop.observe = () => {
    if (desktop.calls.includes("F5")) observed.push(desktop.lines);
    return observe();
  };
  if (!isPolled) {
    desktop.next = async (last, ms, signal) => {
      const changed = new Promise((resolve) => waiting.push(resolve));
      if (isSameObservation(await observe(), last))
        await within(Math.min(ms, 1e6), abortable(changed, signal), () => {});
      return desktop.observe();
    };
    const waiting = [];
    desktop.onChange = () => waiting.splice(0).forEach((wake) => wake());
  }
  desktop.on.F5 = () => {
    delete desktop.on.F5;
    if (motion) desktop.animate(motion);
    let ms = 0;
    for (const [pause, lines] of replies) desktop.after((ms += pause), ...lines, "Title");
  };
  return { ...(await fakeRun(desktop, steps, { readMs, strict, ...more })), observed };
}

function meets(lines, { wanted, absent, never }) {
  return wanted.every((text) => lines.includes(text)) && ![...absent, ...never].some((text) => lines.includes(text));
}

const stepOf = (cues) => ({
  cands: [cand("F5")],
  cues: [...cues.wanted, ...cues.absent.map(absent), ...cues.never.map(never)],
  tries: 2,
});

function sentencesOf(cues) {
  const saying = (verb, texts, joint) =>
    texts.length > 0 ? [`Then I should ${verb} "${texts.join(`" ${joint} "`)}"`] : [];
  return scenarioOf([
    "When I press F5",
    ...saying("see", cues.wanted, "and"),
    ...saying("not see", cues.absent, "or"),
    ...saying("never see", cues.never, "or"),
  ]);
}

const WAYS = [
  ["a step", (each, cues) => simulate(each, [stepOf(cues)])],
  ["a step that holds", (each, cues) => simulate(each, [{ ...stepOf(cues), holdMs: 300 }])],
  ["sentences", async (each, cues) => simulate(each, [], { journey: (await sentencesOf(cues)).journey })],
];

test.each(WAYS)("with %s, no run passes unless an observation after its action met every cue", async (_, run) => {
  const statuses = [];
  const property = fc.asyncProperty(world, expectation, async (each, cues) => {
    const { status, observed, all } = await run(each, cues);
    statuses.push(status);
    if (status !== "passed") return;
    expect(observed.some((lines) => meets(lines, cues))).toBe(true);
    // What was seen after the step's end is no longer its concern.
    expect(
      all("verify")
        .at(-1)
        .screen.split("\n")
        .filter((text) => cues.never.includes(text)),
    ).toEqual([]);
    const screens = [each.first, ...each.replies.map(([, lines]) => lines)];
    if (each.strict) expect(new Set(screens.map(String)).size).toBeGreaterThan(1);
  });
  await fc.assert(property, { seed: 12, numRuns: 200 });

  expect(statuses.filter((status) => status === "passed").length).toBeGreaterThan(15);
  expect(statuses.filter((status) => status === "failed").length).toBeGreaterThan(15);
});

test.each(WAYS)("with %s, an app that ends on the right screen in time passes", async (_, run) => {
  const property = fc.asyncProperty(world, expectation, fc.nat(1500), async (each, cues, ms) => {
    fc.pre(cues.wanted.length > 0);
    const working = {
      ...each,
      first: cues.absent,
      replies: [[ms, cues.wanted]],
      readMs: each.motion ? 0 : each.readMs,
    };

    expect((await run(working, cues)).status).toBe("passed");
  });
  await fc.assert(property, { seed: 12, numRuns: 60 });
});

test("a verdict depends on the observations alone, and never() is final", () => {
  const cues = ["Saved", absent("Busy"), never("Error")].map(tagCue);
  const textOf = (cue) => cue.text;
  const observe = (lines, at) =>
    Object.freeze({
      at: 80 * at,
      still: false,
      sees: (cue) => lines.includes(textOf(cue)),
      meets: (cue) => lines.includes(textOf(cue)) === isWanted(cue),
      placesOf: (cue) => [{ x: 0, y: 40 * lines.indexOf(textOf(cue)), width: 9, height: 9 }],
    });
  const property = fc.property(screen, fc.array(screen, { minLength: 1, maxLength: 8 }), (first, screens) => {
    const expected = { claims: [cues], before: observe(first, -1) };
    let verdict;
    for (const seen of screens.map(observe)) {
      const again = weigh(expected, verdict, seen);
      verdict = weigh(expected, verdict, seen);
      expect(verdict).toEqual(again);
    }

    expect(verdict.forbidden !== undefined).toBe(screens.flat().includes("Error"));
    if (verdict.isMet) expect(cues.every((cue) => verdict.evidence[0].meets(cue)) && !verdict.forbidden).toBe(true);
  });
  fc.assert(property, { seed: 12, numRuns: 500 });
});
