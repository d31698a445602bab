import type { HaltReason } from "../../base/halt.js";
import { haltedStep, lastCues, type Story } from "../story.js";

const BY_REASON: Partial<Record<HaltReason, string>> = {
  "judge-error": "Check TYPESAFE_API_KEY or OPENAI_API_KEY, and that the judge can be reached, then run it again.",
  "desktop-error": "Run `cuestep doctor`, mend what it names, then run it again.",
  "internal-error": "Report this to cuestep's developers, with the log.",
  setup: "Check that the app is built and installed, and that SETUP and TEARDOWN work, then run it again.",
  timeout: "Check APP's window title, the time limits and the machine's load, then run it again.",
  interrupted: "Run it again.",
  "stale-lock": "If the screen changed on purpose, store the judge's answers again with --lock.",
};

/** What only a person may do about a run that did not pass. */
export function handoffsFor(story: Story): string[] {
  const step = haltedStep(story);
  if (!step) return ["The runner was killed, or is still running. Run it again."];
  const differs = lastCues(step).some(({ differs }) => differs);
  return [
    BY_REASON[step.halt!.reason],
    differs && "If the new look is meant, store it with --update-snapshots.",
    story.status === "failed" && "If the app is right and the journey is out of date, change the step file.",
  ].filter((text) => typeof text === "string");
}
