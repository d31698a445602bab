import { afterEach, beforeEach, describe, expect, test, vi } from "vitest";
import { AppExit } from "../../src/base/halt.js";
import { absent, captured, never, restart, typeText } from "../../src/index.js";
import { validate } from "../../src/journeys/validate.js";
import { summarise } from "../../src/outputs/summary.js";
import { Secrets } from "../../src/secrets/secrets.js";
import { FakeDesktop } from "../support/fake-desktop.js";
import { cand, fakeRun, scoring } from "../support/fake-run.js";

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

const SAVE = { cands: [cand("s")], cues: ["Saved"] };
const OPEN = { cands: [cand("o")], cues: ["Open"] };
const STRICT = { strict: true };

function appThat(onSave, first = ["Form"]) {
  const desktop = new FakeDesktop(...first);
  desktop.on.s = () => onSave(desktop);
  return desktop;
}

const saves = () => appThat((app) => app.show("Saved"));
const dead = (...lines) => appThat(() => {}, lines);
const warningsOf = ({ events }) => events.flatMap(({ warnings = [] }) => warnings).join("\n");

test.each([
  [true, "failed"],
  [undefined, "passed"],
])("with FAIL_ON_EXCEPTION %s, a step that raises one has %s", async (FAIL_ON_EXCEPTION, status) => {
  const app = appThat((desktop) => {
    desktop.stderr = "panic: out of range\n";
    desktop.show("Saved");
  });
  const journey = validate("journey.ts", { STEPS: [{ goal: "Save.", done: "Saved.", ...SAVE }], FAIL_ON_EXCEPTION });
  const run = await fakeRun(app, [], { journey });

  expect(run.status).toBe(status);
  expect(run.halt?.detail ?? warningsOf(run)).toContain("panic: out of range");
});

describe("only a cue that is met passes", () => {
  test("a judge that gives no score does not overrule absent()", async () => {
    const step = { ...SAVE, cues: [absent("Error")], check: () => true };
    const run = await fakeRun(
      appThat((app) => app.show("Error")),
      [step],
      { judge: scoring(null) },
    );

    expect(run.status).toBe("failed");
  });

  test("a judge that passes a missing cue leaves the run unverified", async () => {
    expect((await fakeRun(dead("Form"), [SAVE], { judge: scoring(1) })).status).toBe("unverified");
  });

  test.each([
    [{ coveredShare: 0.6 }, 'It is not known that "Error" is absent, since another program\'s window covers'],
    [{ hiddenTitles: ["Error: disk full"] }, 'covered or off the screen: "Error: disk full"'],
  ])("absent() is not met with %j", async (more, detail) => {
    const desktop = saves();
    const { observe } = desktop;
    desktop.observe = async () => ({ ...(await observe()), ...more });

    expect((await fakeRun(desktop, [{ ...SAVE, cues: ["Saved", absent("Error")] }])).halt.detail).toContain(detail);
  });

  test.each([
    [["Gone"], "passed"],
    [["Gone", "Row 1x7"], "passed"],
    [["Gone", "Row 1.7"], "failed"],
  ])("captured text is filled into a RegExp, as text: %j has %s", async (lines, status) => {
    const steps = [
      { capture: { id: /Row (\S+)/ } },
      { cands: [cand("s")], cues: ["Gone", absent(new RegExp(`Row ${captured("id")}`))] },
    ];

    expect(
      (
        await fakeRun(
          appThat((app) => app.show(...lines), ["Row 1.7"]),
          steps,
        )
      ).status,
    ).toBe(status);
  });
});

describe("an action needs an effect", () => {
  test("a dead button warns, is counted, and fails --strict", async () => {
    const lenient = await fakeRun(dead("Saved"), [SAVE]);
    const strict = await fakeRun(dead("Saved"), [SAVE], STRICT);

    expect(lenient).toMatchObject({ status: "passed", verify: { weak: "no-effect" } });
    expect(summarise(lenient.events, "a.jsonl").weak).toBe(1);
    expect(strict).toMatchObject({ status: "failed", halt: { detail: expect.stringContaining("stays: true") } });
  });

  test.each([
    ["says that its text stays", () => dead("Saved"), { stays: true }],
    ["has a check", () => dead("Saved"), { check: () => true }],
    ["moves its text", () => appThat((app) => app.show("List", "Saved"), ["Saved"]), {}],
    [
      "takes its text away and back",
      () =>
        appThat(
          (app) => {
            app.show("Busy");
            app.after(500, "Saved");
          },
          ["Saved"],
        ),
      {},
    ],
    ["removes unwanted text", () => appThat((app) => app.show("Saved"), ["Saved", "Tip"]), { cues: [absent("Tip")] }],
    ["restarts the app", () => dead("Saved"), { cands: [cand("again", { actions: [restart()] })] }],
    ["has no action", () => dead("Saved"), { cands: [] }],
  ])("a step that %s is not weak", async (_, start, more) => {
    const run = await fakeRun(start(), [{ ...SAVE, ...more }], STRICT);

    expect([run.status, warningsOf(run)]).toEqual(["passed", ""]);
  });

  test("a change elsewhere on the screen is no effect", async () => {
    const desktop = appThat((app) => app.show("Saved", "10:42"), ["Saved", "10:41"]);

    expect((await fakeRun(desktop, [SAVE], STRICT)).status).toBe("failed");
  });
});

describe("never()", () => {
  const flashes = () =>
    appThat((app) => {
      app.after(200, "Error");
      app.after(260, "Busy");
      app.after(900, "Saved");
    });

  test("halts on a flash, with no further try", async () => {
    const run = await fakeRun(flashes(), [{ ...SAVE, cues: ["Saved", never("Error")] }]);

    expect(run).toMatchObject({ status: "failed", picks: ["s"], halt: { screen: "Error" } });
  });

  test("absent() only warns of it", async () => {
    const run = await fakeRun(flashes(), [{ ...SAVE, cues: ["Saved", absent("Error")] }], STRICT);

    expect([run.status, warningsOf(run)]).toEqual(["passed", '"Error" showed during the wait, and then went.']);
  });

  test("is watched for while a check runs", async () => {
    const desktop = appThat((app) => {
      app.show("Saved");
      app.after(500, "Saved", "Error");
      app.after(700, "Saved");
    });
    const check = () => new Promise((resolve) => setTimeout(() => resolve(true), 1500));

    expect((await fakeRun(desktop, [{ ...SAVE, cues: ["Saved", never("Error")], check }])).status).toBe("failed");
  });

  test("ends with its step", async () => {
    const desktop = saves();
    desktop.on.o = () => desktop.show("Open", "Error");

    expect((await fakeRun(desktop, [{ ...SAVE, cues: ["Saved", never("Error")] }, OPEN])).status).toBe("passed");
  });

  test.each([
    [800, "failed"],
    [3000, "passed"],
  ])("with NEVER, an error %i ms after the last step has the run %s", async (ms, status) => {
    const desktop = appThat((app) => {
      app.show("Saved");
      app.after(ms, "Saved", "Error");
    });

    expect((await fakeRun(desktop, [SAVE], { never: ["Error"] })).status).toBe(status);
  });

  test("NEVER halts in an optional step too", async () => {
    const run = await fakeRun(
      appThat((app) => app.show("Error")),
      [{ ...SAVE, optional: true }],
      { never: ["Error"] },
    );

    expect(run.status).toBe("failed");
  });
});

describe("trouble is always told", () => {
  test.each([
    [Infinity, "failed"],
    [3000, "passed"],
  ])("an app that does not answer for %s ms has the run %s", async (ms, status) => {
    const desktop = dead("Saved");
    const until = performance.now() + ms;
    desktop.isHung = async () => performance.now() < until;

    expect((await fakeRun(desktop, [{ ...SAVE, stays: true }])).status).toBe(status);
  });

  test.each([
    [true, "failed"],
    [false, "passed"],
  ])("an exit during TEARDOWN that is a crash (%s) has the run %s", async (isCrash, status) => {
    const desktop = saves();
    const teardown = async () => desktop.failed.abort(new AppExit("The app went.", isCrash));
    const run = await fakeRun(desktop, [SAVE], { hooks: { teardown } });

    expect(run.status).toBe(status);
    expect(run.halt?.detail ?? warningsOf(run)).toContain("The app went.");
  });

  test("a traceback warns in its own step", async () => {
    const desktop = appThat((app) => {
      app.stderr = 'Traceback (most recent call last):\n  File "a.py", line 3\nKeyError: 7\n';
      app.show("Saved");
    });

    expect((await fakeRun(desktop, [SAVE])).verify.warnings).toEqual([expect.stringContaining("KeyError: 7")]);
  });

  test("a flaky pass quotes what the failed try showed", async () => {
    const desktop = appThat((app) => app.show(app.lines.includes("Form") ? "Database is locked" : "Saved"));

    expect(warningsOf(await fakeRun(desktop, [SAVE]))).toMatch(/Flaky.*"Database is locked"/);
  });

  test("a fault of cuestep's own is told as such, with its stack", async () => {
    const judge = { ...scoring(1), pick: async () => undefined };
    const { status, halt } = await fakeRun(saves(), [SAVE], { judge });

    expect({ status, reason: halt.reason }).toEqual({ status: "broken", reason: "internal-error" });
    expect(halt.detail).toMatch(/TypeError[^]*at .*pick\.ts/);
  });
});

describe("nothing is skipped unseen", () => {
  test.each([
    ["an attached display", true, 1],
    ["a resume", false, 2],
  ])("on %s, a step is found done only until the first action", async (_, attached, fromStep) => {
    const desktop = Object.assign(dead("Form", "Saved"), { attached });
    desktop.on.o = () => desktop.show("Open", "Saved");
    const run = await fakeRun(desktop, [SAVE, SAVE, OPEN, SAVE].slice(2 - fromStep), { fromStep });

    expect(run.picks).toEqual(["already-done", "o", "s"]);
    expect(run.all("verify")[0].warnings).toEqual([expect.stringContaining("already done")]);
    expect(run.verify.weak).toBe("no-effect");
  });

  test("a judge cannot leave out a later step's action", async () => {
    const pick = async ({ table }) => ({
      id: table.findLast(({ id }) => /^(.|already-done)$/.test(id)).id,
      confidence: 1,
    });
    const desktop = saves();
    desktop.on.o = () => desktop.show("Open", "Saved");
    const first = {
      ...scoring(1),
      pick: (question) => (question.done === "Open." ? scoring().pick(question) : pick(question)),
    };

    expect((await fakeRun(desktop, [{ ...OPEN, done: "Open." }, SAVE], { judge: first })).picks).toEqual(["o", "s"]);
  });

  test.each([
    [false, "passed"],
    [true, "unverified"],
  ])("a lone step that is done on an attached display, with --strict %s, is %s", async (strict, status) => {
    expect((await fakeRun(Object.assign(dead("Saved"), { attached: true }), [SAVE], { strict })).status).toBe(status);
  });

  test.each([
    ["skipped", () => dead("Form"), { optional: true }],
    ["already done", () => Object.assign(dead("Saved"), { attached: true }), {}],
  ])("a run whose steps were all %s is unverified", async (_, start, more) => {
    const run = await fakeRun(start(), [
      { ...SAVE, ...more },
      { ...SAVE, ...more },
    ]);

    expect(run.status).toBe("unverified");
    expect(warningsOf(run)).toContain("the run proves nothing");
  });
});

test("a secret that is captured with a character misread is masked wherever it is used", async () => {
  const desktop = new FakeDesktop("Key: tr0ub4dor-horse");
  desktop.on["tr0ub4dor-horse"] = () => desktop.show("Using tr0ub4dor-horse");
  const secrets = new Secrets(new Map([["key", "troub4dor-horse"]]));
  const use = { cands: [cand("use", { actions: [typeText(captured("key"))] })], cues: [`Using ${captured("key")}`] };
  const run = await fakeRun(desktop, [{ capture: { key: /Key: (\S+)/ } }, use], { secrets });

  expect(run.status).toBe("passed");
  expect(JSON.stringify(run.events)).not.toContain("ub4dor");
});

test("a halt tells what changed since the last action", async () => {
  const desktop = appThat((app) => app.show("Title", "Disk full"), ["Title", "Form"]);
  const { halt } = await fakeRun(desktop, [{ ...SAVE, tries: 1 }]);

  expect(halt.changes).toEqual({ appeared: ["Disk full"], gone: ["Form"] });
});
