import fc from "fast-check";
import { expect, test } from "vitest";
import { cuesFor } from "../../src/author/cues.js";
import { Bug } from "../../src/author/endings.js";
import { Syntax } from "../../src/author/heal/syntax.js";
import { Walk } from "../../src/author/walk.js";
import { draftSteps } from "../../src/author/write/draft.js";
import { stepFileOf } from "../../src/author/write/step-file.js";
import * as dsl from "../../src/index.js";
import { validate } from "../../src/journeys/validate.js";
import { lint } from "../../src/lint/lint.js";
import { tagStep, writtenStep } from "../../src/runner/journey.js";
import { anthropicServer, clickOn, done, key, type } from "../support/anthropic-server.js";
import { lineAt } from "../support/draw.js";
import { agentAt, drawnApp } from "../support/drawn-app.js";
import { scenarioOf } from "../support/plain.js";

const { absent, click, never, press, typeText } = dsl;
const HOME = ["All items", "Add one"];
const FORM = ["New item", "Store it"];
const ON = { "Add one": FORM, "Blue mug": [...FORM, "Blue mug"], Escape: HOME };
const SAVED = ["Item saved at 10:42", "Blue mug", "8.50"];

function journeyIn(text) {
  const body = text
    .replace(/^import \{([^}]*)\} from "cuestep";/m, "const {$1} = dsl;")
    .replaceAll(/^export const (\w+)/gm, "out.$1");
  const out = {};
  new Function("dsl", "out", body)(dsl, out);
  return validate("/project/out.ts", out);
}

function asWritten(journey) {
  return { ...journey, steps: journey.steps.map(writtenStep) };
}

async function author(sentences, replies, saved = SAVED, phrases?) {
  const scenario = await scenarioOf(sentences, phrases);
  const server = await anthropicServer(...replies);
  const app = drawnApp(HOME, { ...ON, "Store it": saved, F5: saved });
  const agent = agentAt(server);
  const told = await new Walk(scenario.said, await app.begin(), agent.log, agent).through().catch((error) => error);
  if (told instanceof Error) return { error: told, inputs: app.inputs };
  const { text } = stepFileOf({
    file: "/project/out.ts",
    from: "/project",
    about: "Test.",
    tags: [],
    steps: draftSteps(told),
  });
  return { text, journey: asWritten(journeyIn(text)), requests: server.requests };
}

const ADDS = [clickOn("Add one"), [type("Blue mug")], clickOn("Store it"), done()];

test("a sentence becomes a step for each screen, with text targets, cues and a way out", async () => {
  const { journey } = await author(
    ["When I add a blue mug", "Then it is listed at 8.50"],
    [...ADDS, done(["Blue mug"])],
  );

  expect(journey.steps.map(({ goal, cands, cues }) => [goal, cands[0]?.actions, cues])).toEqual([
    ["When I add a blue mug (1 of 2)", [click("Add one")], ["New item", "Store it", never("Error")]],
    ["When I add a blue mug (2 of 2)", [typeText("Blue mug"), click("Store it")], ["8.50", "Blue mug", never("Error")]],
    ["No error follows.", undefined, [never("Error")]],
  ]);
  expect(journey.steps[1]).toMatchObject({
    done: "Then it is listed at 8.50",
    cands: [{ once: true }, { id: "escape" }],
  });
  expect(lint("out.ts", { ...journey, steps: journey.steps.map(tagStep) }, new Map())).toEqual([]);
});

test("text that was only typed into a form is not enough to prove that the form was taken", async () => {
  const { journey } = await author(["When I add a blue mug", 'Then the list has "Blue mug"'], [...ADDS, done()]);

  expect(journey.steps[1].cues).toEqual(["Blue mug", "Item saved at", never("Error")]);
});

test("what a menu leaves of a word that it covers is no cue", () => {
  const before = { windows: [], lines: [lineAt(100, 50, "Execute query")] };
  const after = { windows: [], lines: [lineAt(0, 50, "Print"), lineAt(120, 50, "ecute query")] };

  expect(cuesFor({ before, after, typed: [] })).toEqual(["Print"]);
});

test("cues leave out what differs from run to run, and a detour is not written down", async () => {
  const { journey } = await author(
    ["When I refresh"],
    [clickOn("Add one"), key("Escape"), key("F5"), done(["Item saved at 10:42", "Not there"])],
  );

  expect(journey.steps).toMatchObject([
    { cands: [{ actions: [press("F5")], when: ["All items"] }, {}] },
    { holdMs: 1000 },
  ]);
  expect(journey.steps[0].cues).toEqual(["Blue mug", "Item saved at", never("Error")]);
});

test("sentences of the vocabulary, and phrases, cost no call", async () => {
  const PHRASES = [
    dsl.Phrase("I save", () =>
      dsl.Step({
        goal: "x",
        done: "Saved.",
        cues: ["Item saved"],
        tries: 1,
        cands: [{ id: "f5", does: "Save", actions: [press("F5")] }],
      }),
    ),
  ];
  const sentences = [
    'When I click "Add one"',
    'Then I should not see "All items"',
    "When I save",
    'Then the file "~/a" should exist',
  ];
  const { journey, requests, text } = await author(sentences, [], SAVED, { PHRASES });

  expect(requests).toEqual([]);
  expect(journey.steps).toMatchObject([
    { cues: [absent("All items"), "New item", "Store it", never("Error")] },
    { cands: [], cues: [absent("All items")], holdMs: 1000 },
    { cands: [{ id: "f5" }], tries: 1 },
    { cands: [], hasCheck: true },
  ]);
  expect(text).toContain('checkFile({ path: "~/a", exists: true })');
});

test.each([
  ["the model reports it", "Then it is listed", { name: "report_bug", input: { actual: "No mug." } }, SAVED, "No mug."],
  [
    "a quoted text is missing",
    'Then a "Stored" toast pops up',
    done(["Item saved"]),
    SAVED,
    '"Stored" is not on the screen',
  ],
  ["an amount is another", "Then it costs 8.50", done(["8.00"]), ["Blue mug", "8.00"], '"8.50" is not on the screen'],
  [
    "the model denies what is expected",
    'Then the list has "Red mug"',
    done([], ["Red mug"]),
    SAVED,
    '"Red mug" is not on',
  ],
  [
    "a denied text is there",
    'Then "Blue mug" is no longer listed',
    done([], ["Blue mug"]),
    SAVED,
    '"Blue mug" is on the screen',
  ],
  ["an error shows", "Then it is listed", done(["Blue mug"]), ["Blue mug", "Error: disk full"], "no sentence expects"],
  [
    "the model takes an error for the proof",
    "Then it is listed",
    done(["disk full"]),
    ["Error: disk full"],
    "no sentence expects",
  ],
  ["the vocabulary's text is missing", 'Then I should see "Stored"', done(), SAVED, '"Stored" is not on the screen'],
])("it is a bug when %s", async (_, sentence, reply, saved, cause) => {
  const { error } = await author(["When I refresh", sentence], [key("F5"), done(), reply], saved);

  expect(error).toBeInstanceOf(Bug);
  expect(error.message).toContain(cause);
});

test("an exit is written down only if the journey speaks of one", async () => {
  expect((await author(["When I refresh"], [key("F5"), done()], [])).error).toBeInstanceOf(Bug);
  expect((await author(["When I quit"], [key("F5"), done()], [])).journey.steps).toMatchObject([{ exits: true }]);
});

test("an error that the journey expects is a cue", async () => {
  const { journey } = await author(
    ["When I refresh", "Then it is refused"],
    [key("F5"), done(), done(["disk full"])],
    ["Error: disk full"],
  );

  expect(journey.steps[0].cues).toEqual(["disk full"]);
});

test("a model can neither make an expectation true nor prove it with text that is not there", async () => {
  const { error, inputs } = await author(["Then the form is open"], [clickOn("Add one"), done(["New item"])]);

  expect(error).toEqual(new Bug('"New item" is not on the screen.'));
  expect(inputs).toEqual([]);
});

test("an action that had no effect is a bug, and a sentence that took none must still be proved", async () => {
  expect((await author(["When I open the form"], [key("F9"), done(["New item"])])).error).toBeInstanceOf(Bug);

  const { journey } = await author(["Given I go to the list"], [done(), done(["All items"])]);
  expect(journey.steps).toMatchObject([{ goal: "Given I go to the list", cands: [], cues: ["All items"] }]);
});

test("any words of the tester's or the app's stay text in the file", () => {
  const units = fc.constantFrom(...`a"'\`\\\n\u2028\u202e/*}`, "${x}", "*/", "é", "😀");
  const words = fc.string({ unit: units, minLength: 1, maxLength: 150 }).map((text) => `a${text}z`);
  const property = fc.property(words, (text) => {
    const said = [{ words: text, place: { file: "a", line: 1 } }];
    const step = { said, goal: text, expected: [], actions: [typeText(text), click(text)], when: [], cues: [text] };
    const written = stepFileOf({ file: "/out.ts", from: "/", about: text, tags: [], steps: [step] }).text;

    expect(new Syntax("out.ts", written).program.body).toHaveLength(3);
    expect(asWritten(journeyIn(written)).steps).toMatchObject([
      { goal: text, cues: [text], cands: [{ actions: step.actions }, {}] },
    ]);
  });
  fc.assert(property, { seed: 8 });
});
