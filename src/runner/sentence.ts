import type { TaggedCue } from "../evidence/cues/kinds.js";
import type { Observation } from "../evidence/observation.js";
import { weaknessOf, type Expectation, type Weakness } from "../evidence/verdict.js";
import { View } from "../evidence/view.js";
import type { Sent } from "../session/actions/kind.js";
import { warningsOf } from "../session/await-verdict.js";
import { EFFECT_MS, echoOf, hasAnswered, isSlight, meansEnter, needsEffect } from "../session/effects.js";
import type { JourneyStep } from "./journey.js";
import type { Passage } from "./passage.js";
import type { Run } from "./run.js";
import type { Settled } from "./settled.js";

/** Waits for the app after a sentence. Gives nothing for one that expects the app to exit. */
export async function settleSentence(
  run: Run,
  step: JourneyStep,
  before: View,
  sent: Sent,
): Promise<Settled | undefined> {
  const role = step.role!;
  if (!run.passage || (role.kind === "acts" && run.passage.hasExpected)) {
    run.passage = { actions: [], evidence: [], warnings: [], weaknesses: [], hasExpected: false };
  }
  const { passage } = run;
  if (role.kind === "expects") {
    passage.hasExpected = true;
    // A check does its own waiting.
    if (step.cues.length === 0) return step.exits ? undefined : { view: before, warnings: [] };
    const { observation } = passage.evidence.shift() ?? (await awaitAlone(run, passage, step));
    const weakness = role.needsEffect && passage.weaknesses.every(Boolean) ? passage.weaknesses[0] : undefined;
    return { view: await run.session.read(observation, step.cues), warnings: passage.warnings.splice(0), weakness };
  }

  record(passage, before.observation, sent);
  const warnings = sent.actions.some(meansEnter)
    ? ['A sentence types \\n as it is. To submit, add "I press Enter".']
    : [];
  if (step.exits) return { view: before, warnings };
  if (role.leadsTo.length === 0) {
    await run.session.catchUp();
    const view = await run.session.wait({ until: hasAnswered(sent.actions, before) });
    return { view, warnings };
  }
  const expectation = await expectationOf(run, passage, role.leadsTo);
  // After a pause, the app has had its time.
  const weakMs = sent.firstAt === undefined ? 0 : EFFECT_MS;
  const verdict = await run.session.awaitVerdict(expectation, { ms: role.waitMs, weakMs });
  passage.evidence = [...verdict.evidence];
  passage.warnings = warningsOf(verdict);
  const view = verdict.evidence.at(-1)!;
  passage.weaknesses.push(await weaknessIn(run, passage, { ...expectation, view, weakness: verdict.weakness }));
  return { view, warnings };
}

function record(passage: Passage, before: Observation, sent: Sent): void {
  if (sent.firstAt === undefined) return;
  const isComparable = needsEffect(sent);
  if (passage.actions.length === 0 || !isComparable) passage.first = isComparable ? before : undefined;
  passage.last = isComparable ? { before, actions: sent.actions } : undefined;
  passage.actions.push(...sent.actions);
  passage.typedOn = sent.typedOn ?? passage.typedOn;
}

async function expectationOf(
  run: Run,
  passage: Passage,
  claims: readonly (readonly TaggedCue[])[],
): Promise<Expectation<View>> {
  const before = passage.last && (await run.session.glance(passage.last.before, claims.flat()));
  return { claims, before, isEcho: echoOf(passage) };
}

/** For a sentence that no action has waited for: one at the start, or after a wait. */
async function awaitAlone(run: Run, passage: Passage, { cues, settleMs }: JourneyStep): Promise<View> {
  const [view] = (await run.session.awaitVerdict({ claims: [cues] }, { ms: settleMs })).evidence as [View];
  const expectation = await expectationOf(run, passage, [cues]);
  const weakness = weaknessOf({ ...expectation, before: await run.session.beforeOf(expectation, view) }, view);
  passage.weaknesses.push(await weaknessIn(run, passage, { ...expectation, view, weakness }));
  return view;
}

/** An earlier action of the passage may have brought the cues about. The last must then do something of its own. */
async function weaknessIn(
  run: Run,
  { first, last }: Passage,
  { view, weakness, ...expectation }: Expectation<View> & { view: View; weakness?: Weakness },
): Promise<Weakness | undefined> {
  if (weakness !== "no-effect" || !last || first === last.before) return weakness;
  const start = first && (await run.session.read(first, expectation.claims.flat()));
  const didSomething = isSlight(last.actions.at(-1)!) || hasAnswered(last.actions, expectation.before!)(view);
  return didSomething && !weaknessOf({ ...expectation, before: start }, view) ? undefined : weakness;
}
