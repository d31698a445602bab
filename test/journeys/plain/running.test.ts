import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { junit } from "../../../src/outputs/junit.js";
import { summarise } from "../../../src/outputs/summary.js";
import { FakeDesktop } from "../../support/fake-desktop.js";
import { fakeRun } from "../../support/fake-run.js";
import { scenarioOf } from "../../support/plain.js";

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

async function run(desktop, ...sentences) {
  return fakeRun(desktop, [], { journey: (await scenarioOf(sentences)).journey });
}

function app(onF5) {
  const desktop = new FakeDesktop("Form");
  desktop.on.F5 = () => onF5(desktop);
  return desktop;
}

test("a sentence's effect is waited for before the next", async () => {
  const desktop = app((own) => own.after(1500, "Dialog"));
  desktop.on.F6 = () => desktop.show(desktop.lines.includes("Dialog") ? "Done" : "Too soon");

  expect((await run(desktop, "When I press F5", "And I press F6", 'Then I should see "Done"')).status).toBe("passed");
});

test("a slow app passes, and its action is sent once", async () => {
  const desktop = app((own) => own.after(5000, "Saved"));

  expect((await run(desktop, "When I press F5", 'Then I should see "Saved"')).status).toBe("passed");
  expect(desktop.calls.filter((call) => call === "F5")).toHaveLength(1);
});

test("a toast counts for each sentence after the action, though it has gone", async () => {
  const desktop = app((own) => {
    own.show("Saved", "Mug");
    own.after(400, "List");
  });
  const sentences = ['Then I should not see "Error"', 'And I should see "Saved"', 'And I should see "Mug"'];

  expect((await run(desktop, "When I press F5", ...sentences)).status).toBe("passed");
});

test.each([
  ["nothing happens", () => {}, 2],
  ["the text is another", (own) => own.show("Not saved"), 2],
  ["an error comes with it", (own) => own.show("Saved", "Error"), 3],
  [
    "an error comes after it",
    (own) => {
      own.show("Saved");
      own.after(600, "Saved", "Error");
    },
    3,
  ],
  ["the window goes blank", (own) => own.show(), 2],
])("when %s, the run halts on the sentence that is untrue", async (_, onF5, step) => {
  const { status, halt } = await run(
    app(onF5),
    "When I press F5",
    'Then I should see "Saved"',
    'And I should not see "Error"',
  );

  expect({ status, ...halt }).toMatchObject({ status: "failed", reason: "postcondition", step });
});

test("text that should not be seen is given time to come", async () => {
  const desktop = app((own) => own.after(1500, "Form", "Error"));

  expect((await run(desktop, "When I press F5", 'Then I should not see "Error"')).status).toBe("failed");
});

test("text that was there before the action proves little, and fails if it then goes", async () => {
  const sentences = ["When I press F5", 'Then I should see "Form"'];

  expect(
    (
      await run(
        app(() => {}),
        ...sentences,
      )
    ).verify.warnings,
  ).toEqual([expect.stringContaining("proves little")]);
  expect(
    (
      await run(
        app((own) => own.after(800, "Gone")),
        ...sentences,
      )
    ).status,
  ).toBe("failed");
});

test("a journey that expects nothing of its last action is unverified", async () => {
  expect(
    (
      await run(
        app((own) => own.show("Saved")),
        'Then I should see "Form"',
        "When I press F5",
      )
    ).status,
  ).toBe("unverified");
});

test("JUnit has the tester's words and lines", async () => {
  const { journey } = await scenarioOf(["When I press F5", 'Then I should see "Saved"', "When I press F6"]);
  const { events } = await fakeRun(
    app(() => {}),
    [],
    { journey },
  );
  Object.assign(events[0], {
    name: "a.feature:2 S",
    rerun: "a.feature:2",
    places: journey.steps.map(({ place }) => place),
  });
  const xml = junit({ runs: [summarise(events, "a.jsonl")], faults: [], notRun: [] }).replaceAll(/&(quot|#34);/g, '"');

  expect(xml).toContain('message="Step 2, line 5 (Then I should see "Saved"): postcondition"');
  expect(xml).toMatch(
    /line 4: When I press F5 ... done\s+line 5: Then I should see "Saved" ... halted\s+line 6: .* not run/,
  );
});

const strictly = async (desktop, ...sentences) =>
  fakeRun(desktop, [], { journey: (await scenarioOf(sentences)).journey, strict: true });

test.each([
  ['Then I should see "Form"', "failed"],
  ['Then I should not see "Error"', "failed"],
  ['Then I should still see "Form"', "passed"],
  ['Then I should still not see "Error"', "passed"],
])("after a dead key, --strict has %s %s", async (sentence, status) => {
  expect((await strictly(new FakeDesktop("Form"), "When I press F5", sentence)).status).toBe(status);
});

test("one sentence that shows an effect is enough for the others", async () => {
  const sentences = ['Then I should see "Form"', 'And I should see "Saved"', 'And I should not see "Error"'];
  const desktop = app((own) => own.show("Form", "Saved"));

  expect((await strictly(desktop, "When I press F5", ...sentences)).status).toBe("passed");
});

test("what an earlier action brought about does not vouch for a dead one after it", async () => {
  const desktop = app((own) => own.show("Saved"));

  expect((await strictly(desktop, "When I press F5", "And I press F6", 'Then I should see "Saved"')).status).toBe(
    "failed",
  );
});

test.each([
  ["before the last action", 100],
  ["just after the last sentence", 1500],
])("an error that should never be seen halts, though it flashes %s", async (_, ms) => {
  const desktop = app((own) => {
    own.after(ms, "Error");
    own.after(ms + 80, "Saved");
    own.after(600, "Dialog");
  });
  desktop.on.F6 = () => desktop.show("Saved");
  const sentences = ["When I press F5", 'And I wait for "Dialog"', "And I press F6", 'Then I should see "Saved"'];
  const { halt } = await run(desktop, ...sentences, 'And I should never see "Error"');

  expect(halt.detail).toContain('"Error" is on the screen');
});
