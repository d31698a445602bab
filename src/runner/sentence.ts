import type { Capture } from "../desktop/desktop.js";
import type { Action } from "../dsl/actions.js";
import type { Cue } from "../dsl/cues.js";
import type { JourneyStep } from "../dsl/journey.js";
import { changedShare } from "../screen/pixels.js";
import { awaitVerdict, warningsOf } from "./await-verdict.js";
import type { Run } from "./run.js";
import { echoOf, isSlight, meansEnter, needsEffect, type Sent } from "./sent.js";
import type { Settled } from "./settle.js";
import { weaknessOf, type Expectation, type Weakness } from "./verdict.js";
import { View } from "./view.js";
import { watch } from "./watch.js";

/** The wait for an action that shows no effect, or none that was not there before. It is a step's usual `settleMs`. */
export const EFFECT_MS = 2000;
/** A pressed button or a focus ring changes less of the screen than this. */
const REDRAWN_SHARE = 0.02;

/** Some sentences that act, one after another, and the sentences after those that expect something of them. */
export interface Passage extends Pick<Sent, "actions" | "typedOn"> {
  /** The screen before its first input, unless the app was restarted, and before its last. */
  first?: Capture;
  last?: { before: Capture; actions: readonly Action[] };
  /** The views that ended the last action's wait, for the sentences that are still to be judged by them. */
  evidence: View[];
  warnings: string[];
  /** For each expectation so far, why it says little of the actions. */
  weaknesses: (Weakness | undefined)[];
  hasExpected: boolean;
}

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
    const { capture } = passage.evidence.shift() ?? (await awaitAlone(run, passage, step));
    const weakness = role.needsEffect && passage.weaknesses.every(Boolean) ? passage.weaknesses[0] : undefined;
    return { view: await View.of(capture, step.cues, run), warnings: passage.warnings.splice(0), weakness };
  }

  record(passage, before.capture, sent);
  const warnings = sent.actions.some(meansEnter)
    ? ['A sentence types \\n as it is. To submit, add "I press Enter".']
    : [];
  if (step.exits) return { view: before, warnings };
  if (role.leadsTo.length === 0) {
    await run.desktop.catchUp(run.signal);
    const view = await watch(run, { cues: [], ms: EFFECT_MS, until: hasAnswered(sent.actions, before) });
    return { view, warnings };
  }
  const expectation = await expectationOf(run, passage, role.leadsTo);
  // After a pause, the app has had its time.
  const weakMs = sent.firstAt === undefined ? 0 : EFFECT_MS;
  const verdict = await awaitVerdict(run, expectation, { ms: role.waitMs, weakMs });
  passage.evidence = [...verdict.evidence];
  passage.warnings = warningsOf(verdict);
  const view = verdict.evidence.at(-1)!;
  passage.weaknesses.push(await weaknessIn(run, passage, { ...expectation, view, weakness: verdict.weakness }));
  return { view, warnings };
}

function record(passage: Passage, before: Capture, sent: Sent): void {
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
  claims: readonly (readonly Cue[])[],
): Promise<Expectation<View>> {
  const before = passage.last && (await View.of(passage.last.before, claims.flat(), run));
  return { claims, before, isEcho: echoOf(passage) };
}

/** For a sentence that no action has waited for: one at the start, or after a wait. */
async function awaitAlone(run: Run, passage: Passage, { cues, settleMs }: JourneyStep): Promise<View> {
  const [view] = (await awaitVerdict(run, { claims: [cues] }, { ms: settleMs })).evidence as [View];
  const expectation = await expectationOf(run, passage, [cues]);
  const weakness = weaknessOf(expectation, view);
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
  const start = first && (await View.of(first, expectation.claims.flat(), run));
  const didSomething = isSlight(last.actions.at(-1)!) || hasAnswered(last.actions, expectation.before!)(view);
  return didSomething && !weaknessOf({ ...expectation, before: start }, view) ? undefined : weakness;
}

/** Tells whether the app has answered these actions. A click that opens a form lights its button long before. */
export function hasAnswered(actions: readonly Action[], before: View): (view: View) => boolean {
  const last = actions.at(-1);
  if (!last || ["wait", "restart", "focus"].includes(last.type)) return () => true;
  if (isSlight(last)) return (view) => view.frame !== before.frame;
  // A caret, or a focus ring, can change how a sign or a single letter is read.
  const wordsIn = ({ look }: View): string => (look.text.match(/\p{L}{2,}|\d+/gu) ?? []).sort().join(" ");
  return (view) =>
    view.drawn &&
    (view.capture.windows.length !== before.capture.windows.length ||
      wordsIn(view) !== wordsIn(before) ||
      changedShare(view.frame, before.frame) > REDRAWN_SHARE);
}
