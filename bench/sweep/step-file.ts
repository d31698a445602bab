import { absent, type Cue, type Step } from "cuestep";
import { misspellings, type Change, type Visible } from "./changes.js";

/** Each way to make a step file's steps untrue. A changed cue's step is the last, so that no later one halts for it. */
export function untrueSteps(steps: readonly Step[], visible: Visible): (Change & { steps: Step[] })[] {
  return steps.flatMap((step, at) => {
    const change = (kind: Change["kind"], what: string, changed: Partial<Step>): Change & { steps: Step[] } => {
      // A pass on a later try fails --strict anyway, so more tries would only take longer.
      const all = steps.with(at, { ...step, ...changed }).map((each) => ({ ...each, tries: 1 }));
      return { kind, what: `step ${at + 1}: ${what}`, steps: changed.cues ? all.slice(0, at + 1) : all };
    };
    const { cands, cues = [] } = step;
    const { actions } = cands[0]!;
    const removed = actions.map((action, index) =>
      change("an action removed", `no ${action.type}`, {
        cands: cands.with(0, { ...cands[0]!, actions: actions.toSpliced(index, 1) }),
      }),
    );
    const negated = cues.map((cue, index) =>
      change("a cue negated", `not ${nameOf(cue)}`, { cues: cues.with(index, opposite(cue)) }),
    );
    const misspelt = cues.flatMap((cue, index) =>
      wrongCues(cue).map((wrong) =>
        change("a digit or letter changed", nameOf(wrong), { cues: cues.with(index, wrong) }),
      ),
    );
    const denied = (step.exits ? [] : visible[at]!).map((word) =>
      change("a visible word in absent()", `absent(${word})`, { cues: [...cues, absent(word)] }),
    );
    return [...removed, ...negated, ...misspelt, ...denied];
  });
}

function opposite(cue: Cue): Cue {
  return typeof cue === "object" && "absent" in cue ? cue.absent : absent(cue as string | RegExp);
}

function wrongCues(cue: Cue): Cue[] {
  if (cue instanceof RegExp) return [new RegExp(cue.source.replace(/\d/, "7"))];
  if (typeof cue !== "string") return [];
  // A captured text's name stays as it is.
  const [, start, rest] = /^(.*\}\})?(.*)$/.exec(cue)!;
  return misspellings(rest!).map((wrong) => (start ?? "") + wrong);
}

function nameOf(cue: Cue): string {
  return typeof cue === "object" && "absent" in cue ? `absent(${nameOf(cue.absent)})` : String(cue as string | RegExp);
}
