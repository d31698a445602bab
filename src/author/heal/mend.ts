import type { Action } from "../../dsl/actions.js";
import { mapStrings } from "../../dsl/captures.js";
import { captured, type Cue } from "../../dsl/cues.js";
import { typedIn } from "../../dsl/parts.js";
import type { Cand } from "../../dsl/steps.js";
import { isWanted, quote, tagCue } from "../../evidence/cues/kinds.js";
import { withCaptured, writtenStep, type JourneyStep } from "../../runner/journey.js";
import { namesIn } from "../../secrets/template.js";
import { carryOut, type Agent, type Proof } from "../agent/loop.js";
import { Bug } from "../endings.js";
import { holdsOn, isTrouble, pageOf } from "../page.js";
import type { Trail } from "../trail.js";
import { actionsOf, withoutDetours } from "../write/actions.js";
import { describe } from "../write/describe.js";

export interface Halted {
  step: JourneyStep;
  /** The candidate that no longer works, and its place in the table. There is none in a pure assertion. */
  cand?: { at: number; old: Required<Cand> };
  detail: string;
  /** The steps before it, and what they captured. */
  earlier: JourneyStep[];
  captures: Record<string, string>;
}

/** What to change in a step. */
export interface Mend {
  /** With `when` less what no longer holds. */
  cand?: { at: number; old: Required<Cand>; now: Required<Cand> };
  /** Cues of the postcondition that the app now words another way. */
  reworded: { old: string; now: string }[];
}

/** Has the model reach the step's postcondition again, from the screen that the step starts on. */
export async function mend(
  { step: loaded, cand, detail, earlier, captures }: Halted,
  trail: Trail,
  agent: Agent,
): Promise<Mend> {
  const filled = withCaptured(loaded, (name) => captures[name] ?? "");
  const step = writtenStep(filled);
  const old = cand && step.cands[cand.at]!;
  const start = await trail.look(old?.when ?? []);
  let wasTold = false;

  const accept = async ({ shows }: Proof): Promise<Mend["reworded"]> => {
    if (old && trail.beats.length === 0) throw new Error("Nothing has been done yet. Carry the sentence out.");
    if (step.exits) await trail.look([], () => trail.session.hasExited, step.settleMs);
    if (step.exits && !trail.session.hasExited) throw new Error("The app must exit, and is still running.");
    if (step.cues.length === 0 || (await trail.sees(step.cues, step.settleMs))) return [];
    const { view } = trail;
    const missing = step.cues.filter((cue) => !view.meets(tagCue(cue)));
    const why = trail.whyUnmet(missing);
    if (!missing.every(mayBeReworded)) throw new Bug(`${why} That is more than a change of wording.`);
    const page = pageOf(view);
    const isNews = (text: string): boolean => holdsOn(page, text) && (!old || !holdsOn(pageOf(start), text));
    const calm = { ...page, lines: page.lines.filter((line) => !isTrouble(line)) };
    const others = shows.filter((text) => isNews(text) && holdsOn(calm, text) && !step.cues.includes(text));
    if (wasTold && others.length === missing.length) return missing.map((cue, at) => ({ old: cue, now: others[at]! }));
    wasTold = true;
    throw new Error(
      `The step is not done: ${why} Go on, or call report_bug. If the app only words that another way now, call done ` +
        'again with just the new wording of each missing text in "shows", in order. Each must have appeared in this step.',
    );
  };
  const typedBy = ({ cands }: JourneyStep): string[] => typedIn(cands.flatMap(({ actions }) => actions));
  const typed = [...earlier, filled].flatMap(typedBy);
  // Text that the journey typed, or a number, is the app's result and not its wording.
  const mayBeReworded = (cue: Cue): cue is string =>
    typeof cue === "string" &&
    loaded.cues.some(({ written }) => written === cue) &&
    !/\d/.test(cue) &&
    !typed.some((text) => text.includes(cue));

  const request = {
    sentence: step.goal,
    before: earlier.map(({ goal }) => goal),
    note: "This step of a test stopped working after the app's interface was changed. Find the new way to do it.",
    old_actions: old?.actions.map((action) => describe([action])),
    old_typed_text: old && typedIn(old.actions),
    why_it_halted: detail,
    done_when: step.done,
    must_show: filled.cues.filter(isWanted).map(quote),
    must_not_show: filled.cues.filter((cue) => !isWanted(cue)).map(quote),
  };
  const secrets = [...new Set(typedBy(filled).flatMap(namesIn))];
  const reworded = await carryOut(
    { request: mapStrings(request, agent.log.mask), secrets, onlyLooks: !old, accept },
    trail,
    agent,
  );
  if (!cand || !old) return { reworded };

  const actions = mapStrings<Action[]>(actionsOf(withoutDetours(trail.beats)), (text) => {
    const name = Object.keys(captures).find((each) => captures[each] === text.trim());
    return name ? text.replace(text.trim(), captured(name)) : text;
  });
  const when = cand.old.when.filter((_, at) => start.meets(tagCue(old.when[at]!)));
  const now = { ...cand.old, actions, when };
  const isSame = JSON.stringify([actions, when]) === JSON.stringify([cand.old.actions, cand.old.when]);
  return { cand: isSame ? undefined : { ...cand, now }, reworded };
}
