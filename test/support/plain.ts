import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { onTestFinished } from "vitest";
import { loadPlain } from "../../src/journeys/plain/load.js";
import { writtenStep } from "../../src/runner/journey.js";

export const START = 'I start "./app" with the window "App"';

export function scratch() {
  const dir = mkdtempSync(path.join(tmpdir(), "cuestep-test-"));
  onTestFinished(() => rmSync(dir, { recursive: true, force: true }));
  const write = (name, content = "") => {
    mkdirSync(path.dirname(path.join(dir, name)), { recursive: true });
    writeFileSync(path.join(dir, name), content);
    return path.join(dir, name);
  };
  return { dir, write };
}

/** The scenarios of a journey with this name and content. `phrases` are the exports of a phrase file beside it. */
export async function scenariosOf(name, content, phrases?, folder = scratch()) {
  if (phrases) folder.write("_phrases.ts");
  const loaded = await loadPlain(folder.write(name, content), [], async () => phrases);
  return loaded.map(({ scenario }) => scenario);
}

/** One scenario of these sentences, after the one that starts the app. */
export async function scenarioOf(sentences, phrases?) {
  const lines = [`Given ${START}`, ...sentences].join("\n");
  return (await scenariosOf("journey.feature", `Feature: F\nScenario: S\n${lines}\n`, phrases))[0];
}

/** What a scenario does and expects, with nothing of how it was written. */
export function meaningOf({ journey, faults, unknown }) {
  if (!journey) return { faults, unknown };
  const steps = journey.steps.map(writtenStep).map(({ cands, cues }) => (cands[0] ? cands[0].actions : cues));
  return { command: journey.app?.command.map((word) => path.basename(word)), window: journey.app?.window, steps };
}
