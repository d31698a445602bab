import { UsageError } from "../base/errors.js";
import { typedIn } from "../dsl/parts.js";
import type { TaggedCue } from "../evidence/cues/kinds.js";
import { neverHalt } from "../evidence/explain.js";
import type { Observation } from "../evidence/observation.js";
import type { Verdict } from "../evidence/verdict.js";
import type { View } from "../evidence/view.js";
import { loadSecret, type SecretSources } from "../secrets/load.js";
import type { Secrets } from "../secrets/secrets.js";
import { namesIn } from "../secrets/template.js";
import type { Sent, TaggedAction } from "./actions/kind.js";
import type { AppSession } from "./app-session.js";
import { warningsOf, type Limits } from "./await-verdict.js";
import { echoOf, needsEffect } from "./effects.js";

/** Some actions that were carried out, and the screen before them. */
export interface Acted {
  before: Observation;
  sent: Sent;
}

export interface Confirmed {
  verdict: Verdict<View>;
  view: View;
  warnings: string[];
}

/** Waits for cues as a step does, for a caller that has no step. Throws a `Halt` for a `never()` text or a hung app. */
export async function confirm(
  session: AppSession,
  cues: readonly TaggedCue[],
  acted: Acted | undefined,
  limits: Limits,
): Promise<Confirmed> {
  const before = acted && needsEffect(acted.sent) ? await session.read(acted.before, cues) : undefined;
  const verdict = await session.awaitVerdict({ claims: [cues], before, isEcho: acted && echoOf(acted.sent) }, limits);
  if (verdict.forbidden) throw neverHalt(verdict.forbidden.cue, verdict.forbidden.seen);
  const hung = verdict.isMet && (await session.haltIfHung(limits.ms));
  if (hung) throw hung;
  return { verdict, view: verdict.evidence[0]!, warnings: warningsOf(verdict) };
}

/** Throws a UsageError for a secret that these actions type, and that the session was not started with. */
export function requireSecrets(
  actions: readonly TaggedAction[],
  known: Secrets,
  sources: SecretSources,
  advice: string,
): void {
  const name = typedIn(actions)
    .flatMap(namesIn)
    .find((each) => !known.values.has(each));
  if (name === undefined) return;
  loadSecret(name, sources);
  throw new UsageError(`The secret $${name} is newer than this app's start. ${advice}`);
}
