import path from "node:path";
import { UsageError, messageOf } from "../base/errors.js";
import { ANY_WINDOW, type JourneyApp } from "../dsl/valid.js";
import type { Candidate, Journey, JourneyStep } from "../runner/journey.js";
import { validate } from "./validate.js";

/** An app that is in no step file. It passes the same checks as one in the working folder. */
export function checkApp(app: object): JourneyApp {
  return checked({ APP: app }).app!;
}

/** The same for some actions and cues. `lang` is the app's. */
export function checkParts(
  actions: unknown,
  cues: unknown,
  lang?: string,
): Pick<Candidate, "actions"> & Pick<JourneyStep, "cues"> {
  const APP = lang === undefined ? undefined : { window: ANY_WINDOW, lang };
  const [step] = checked({ APP, cues, cands: [{ id: "try", does: "Try", actions }] }).steps;
  return { actions: step!.cands[0]!.actions, cues: step!.cues };
}

function checked({ APP, ...step }: { APP?: object; cues?: unknown; cands?: unknown }): Journey {
  try {
    return validate(path.resolve("journey.ts"), { APP, STEPS: [{ goal: "Try.", done: "Tried.", cands: [], ...step }] });
  } catch (error) {
    const faults = messageOf(error).split("\n").slice(1);
    throw new UsageError(
      faults.map((fault) => fault.replace(/^ *(APP\.|step 1 \(.*?\), (cands\[0\]\.)?)/, "")).join("\n"),
    );
  }
}
