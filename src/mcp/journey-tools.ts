import { readFileSync } from "node:fs";
import * as z from "zod";
import { makePrompt } from "../cycle/make-prompt.js";
import { namedDesktop } from "../desktop/registry.js";
import { lintAll } from "../lint/lint-all.js";
import { logAt } from "../log/folder.js";
import { resultOf } from "../outputs/result.js";
import { artefact, readWholeStory } from "../outputs/story.js";
import { isRed } from "../outputs/summary.js";
import { runSuite } from "../suite/run-suite.js";
import { secretsOf, type Settings } from "../suite/settings.js";
import { terminalReporter } from "../suite/terminal-reporter.js";
import type { Tools } from "./tools.js";

const journey = z.string().describe("A step file, a .feature or .md journey, a folder of them, or a name in steps/.");

/** Adds the tools that run, lint and explain journeys. `beforeRun` frees a desktop that a run must share. */
export function addJourneyTools(tools: Tools, settings: Settings, beforeRun: () => Promise<void>): void {
  const { flags } = settings;
  let lastRed: string | undefined;

  tools.add("run_journey", {
    description:
      "Run a journey from step 1, on a desktop of its own. Only the status `passed` shows that the app is right.",
    input: {
      journey,
      strict: z.boolean().optional().describe("Also fail a flaky step, and one whose action has no effect."),
    },
    async call({ journey, strict = flags.strict }, signal) {
      if (namedDesktop(flags)) await beforeRun();
      const interrupts = { signal, forceQuitSignal: new AbortController().signal };
      const suite = await runSuite(
        [journey],
        { ...settings, flags: { ...flags, strict } },
        interrupts,
        terminalReporter(flags),
      );
      lastRed = suite.runs.find(isRed)?.log;
      return { body: resultOf(suite, ({ flaky, warnings }) => ({ flaky, warnings })) };
    },
  });

  tools.add("lint_journey", {
    description: "Check a journey without starting the app: whether it is valid, and which steps are weak.",
    input: { journey },
    readOnly: true,
    call: async ({ journey }) => ({
      body: await lintAll([journey], secretsOf(settings)),
    }),
  });

  tools.add("explain_halt", {
    description:
      "Explain why a run halted: what was expected and seen, where in the app's source to look, and the screenshot.",
    input: { log: z.string().optional().describe("Default: the last run.") },
    readOnly: true,
    async call({ log = lastRed ?? flags.runsDir }) {
      const story = readWholeStory(logAt(log));
      const shot = artefact(story, story.halt?.shot);
      return { body: await makePrompt(story), png: shot === undefined ? undefined : readFileSync(shot) };
    },
  });
}
