import type { Journey } from "../../dsl/journey.js";
import { UsageError } from "../../errors.js";
import { shortPath } from "../../outputs/terminal/style.js";
import { loadSecret, type SecretSources } from "../../secrets/load.js";
import { Secrets } from "../../secrets/secrets.js";
import { namesIn } from "../../secrets/template.js";
import type { RunFlags } from "./command.js";

/** A journey that is known to be able to start. */
export interface Plan {
  file: string;
  journey: Journey;
  secrets: Secrets;
}

/** Throws a UsageError for anything in the flags or the secrets that would stop this journey. */
export function plan(file: string, journey: Journey, flags: RunFlags, variables: SecretSources["variables"]): Plan {
  const name = shortPath(file);
  if (!flags.display && !journey.app?.command) {
    throw new UsageError(
      `${name} has no ${journey.app ? "command in its APP" : "APP"}, and no desktop was named. ` +
        'Export APP = App({ command: ["./my-app"], window: "My App" }), or attach to a running display with ' +
        "--display :N or CUESTEP_DISPLAY. cuestep never types into the ambient DISPLAY.",
    );
  }
  if (flags.fromStep && flags.fromStep > journey.steps.length) {
    throw new UsageError(
      `Cannot start at step ${flags.fromStep}: the last step of ${name} is ${journey.steps.length}.`,
    );
  }
  const actions = journey.steps.flatMap(({ cands }) => cands).flatMap((cand) => cand.actions);
  const names = new Set(actions.flatMap((action) => ("text" in action ? namesIn(action.text) : [])));
  const values = new Map([...names].map((each) => [each, loadSecret(each, { dir: flags.secretsDir, variables })]));
  return { file, journey, secrets: new Secrets(values, apiKeys()) };
}

/** A key too short to be real, as in a test, would mask ordinary words. */
function apiKeys(): string[] {
  const key = process.env.TYPESAFE_API_KEY?.trim() ?? "";
  return key.length >= 12 ? [key] : [];
}
