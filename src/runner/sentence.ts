import type { Action } from "../dsl/actions.js";
import type { Cue } from "../dsl/cues.js";
import { isWanted, quote } from "../dsl/parts.js";
import { changedShare } from "../screen/pixels.js";
import type { Attempt } from "./attempt.js";
import type { Run } from "./run.js";
import type { Settled } from "./settle.js";
import { View } from "./view.js";
import { watch } from "./watch.js";

/** The wait for an action that shows no effect, or none that was not there before. It is a step's usual `settleMs`. */
export const EFFECT_MS = 2000;
/** A pressed button or a focus ring changes less of the screen than this. */
const REDRAWN_SHARE = 0.02;
const STAYS_IN_PLACE = /^(shift\+)?(tab|up|down|left|right|home|end|backspace)$|^ctrl\+[ac]$/i;

/** What the last action led to, for the sentences that expect it. */
interface Outcome extends Settled {
  /** How many of the cues that were watched for are still to be judged. */
  left: number;
  /** For cues that came and went in turn, the view that each was seen in, by its text. */
  passing?: Map<string, View>;
}

const outcomes = new WeakMap<Run, Outcome>();

/** Waits for the app after a sentence. Gives nothing for an expectation that must do its own waiting. */
export async function settleSentence(run: Run, { step }: Attempt, before: View): Promise<Settled | undefined> {
  const { role, cues, cands, exits } = step;
  if (role?.kind === "acts") {
    const actions = cands[0]!.actions;
    if (exits) return { view: before, warnings: [] };
    if (role.leadsTo.length === 0) return { view: await awaitEffect(run, actions, before), warnings: [] };
    const outcome = await awaitCues(
      run,
      role.leadsTo,
      role.waitMs,
      actions.at(-1)!.type === "wait" ? undefined : before,
    );
    outcomes.set(run, { ...outcome, left: role.leadsTo.length });
    return { view: outcome.view, warnings: [] };
  }
  // A check does its own waiting.
  if (cues.length === 0) return exits ? undefined : { view: before, warnings: [] };
  const outcome = outcomes.get(run);
  if (!outcome || outcome.left <= 0) return undefined;
  outcome.left -= cues.length;
  const { capture } = outcome.passing?.get(quote(cues[0]!)) ?? outcome.view;
  return { view: await View.of(capture, cues, run), warnings: outcome.warnings.splice(0) };
}

/** The action fills a field in or moves about, and does not lead to another screen. */
export function isSlight(action: Action): boolean {
  if (action.type === "typeText" || action.type === "paste") return !action.text.includes("\n");
  if (action.type === "click") return typeof action.target === "object" && "field" in action.target;
  if (action.type === "press") return action.keys.every((key) => STAYS_IN_PLACE.test(key));
  return action.type === "scroll";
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

async function awaitEffect(run: Run, actions: readonly Action[], before: View): Promise<View> {
  await run.desktop.catchUp(run.signal);
  return (await watch(run, { cues: [], ms: EFFECT_MS, until: hasAnswered(actions, before) })).view;
}

async function awaitCues(run: Run, cues: Cue[], ms: number, before?: View): Promise<Omit<Outcome, "left">> {
  const deadline = run.clock.now() + ms;
  const count = (view: View): number => cues.filter((cue) => view.meets(cue)).length;
  const fresh = new Map<Cue, View>();
  let start: View | undefined;
  let stale = false;
  let closest: View | undefined;
  let flash: View | undefined;
  const until = async (view: View): Promise<boolean> => {
    if (before && !start) stale = (start = await View.of(before.capture, cues, run)).holds(cues);
    // With nothing new to wait for, no moment is the right one to look, so an unwanted text counts whenever it shows.
    if (stale && cues.some((cue) => !isWanted(cue) && view.sees(cue))) flash ??= view;
    if (cues.some((cue) => isWanted(cue) && !view.sees(cue))) stale = false;
    for (const cue of cues) if (isWanted(cue) && view.sees(cue) && !start?.sees(cue)) fresh.set(cue, view);
    if (!view.holds(cues) && (!closest || count(view) >= count(closest))) closest = view;
    return !stale && view.holds(cues);
  };
  const watchFor = (limit: number): ReturnType<typeof watch> =>
    watch(run, { cues, ms: limit, until, atOnce: () => flash !== undefined, isVerdict: true });

  let { view, glimpse } = await watchFor(Math.min(EFFECT_MS, ms));
  if (!flash && !view.holds(cues) && !glimpse) ({ view, glimpse } = await watchFor(deadline - run.clock.now()));
  if (flash) return { view: flash, warnings: [] };
  if (view.holds(cues))
    return { view, warnings: stale ? ["This held before the action too, so it proves little."] : [] };
  if (glimpse && cues.every((cue) => isWanted(cue) || view.meets(cue))) return { view: glimpse, warnings: [] };

  const last = cues.findLast(isWanted);
  const gone = cues.filter((cue) => !view.meets(cue));
  if (!last || !fresh.has(last) || gone.includes(last) || !gone.every((cue) => fresh.has(cue))) {
    // The view that came closest puts the blame on the sentence that was never true, not on a toast that has gone.
    return { view: closest && count(closest) > count(view) ? closest : view, warnings: [] };
  }
  const warnings = [
    `${gone.map(quote).join(", ")} had gone when ${quote(last)} came. To expect that, write "I wait for".`,
  ];
  return { view, warnings, passing: new Map(gone.map((cue) => [quote(cue), fresh.get(cue)!])) };
}
