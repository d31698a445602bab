import { absent, type Cue, type Deniable, type ShortStep, type Step } from "cuestep";
import { STATES } from "../../src/dsl/widgets.js";
import { misspellings, type Change, type Visible } from "./changes.js";

/** Each way to make a step file's steps untrue. A changed cue's step is the last, so that no later one halts for it. */
export function untrueSteps(written: readonly (Step | ShortStep)[], visible: Visible): (Change & { steps: Step[] })[] {
  const steps = written.map(inFull);
  return steps.flatMap((step, at) => {
    const change = (kind: Change["kind"], what: string, changed: Partial<Step>): Change & { steps: Step[] } => {
      // A pass on a later try fails --strict anyway, so more tries would only take longer.
      const all = steps.with(at, { ...step, ...changed }).map((each) => ({ ...each, tries: 1 }));
      return { kind, what: `step ${at + 1}: ${what}`, steps: changed.cues ? all.slice(0, at + 1) : all };
    };
    const { cands, cues = [] } = step;
    const { actions } = cands[0]!;
    const removed = actions.map((action, index) =>
      change("an action removed", `no action ${index + 1} (${action.type})`, {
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

function inFull(step: Step | ShortStep): Step {
  if (step.cands) return step;
  const { actions = [], done = step.goal, ...rest } = step;
  return { ...rest, done, cands: [{ id: "act", does: step.goal, actions, once: true }] };
}

function opposite(cue: Cue): Cue {
  if (typeof cue === "object" && "inOrder" in cue) return { inOrder: cue.inOrder.toReversed() };
  return typeof cue === "object" && "absent" in cue ? cue.absent : absent(cue as Deniable);
}

function wrongCues(cue: Cue): Cue[] {
  if (cue instanceof RegExp) return [new RegExp(cue.source.replace(/\d/, "7"))];
  if (typeof cue !== "string") return wrongParts(cue);
  // A captured text's name stays as it is.
  const [, start, rest] = /^(.*\}\})?(.*)$/.exec(cue)!;
  return misspellings(rest!).map((wrong) => (start ?? "") + wrong);
}

/** A widget with one state or its value wrong, or a row with one cell wrong. */
function wrongParts(cue: Exclude<Cue, string | RegExp>): Cue[] {
  if ("row" in cue)
    return cue.row.flatMap((cell, at) => misspellings(String(cell)).map((wrong) => ({ row: cue.row.with(at, wrong) })));
  if (!("role" in cue)) return [];
  const { value } = cue;
  const values = typeof value === "number" ? [value + 1] : typeof value === "string" ? misspellings(value) : [];
  return [
    ...STATES.flatMap((state) => (cue[state] === undefined ? [] : [{ ...cue, [state]: !cue[state] }])),
    ...values.map((wrong) => ({ ...cue, value: wrong })),
  ];
}

function nameOf(cue: Cue): string {
  if (typeof cue === "string" || cue instanceof RegExp) return String(cue);
  return "absent" in cue ? `absent(${nameOf(cue.absent)})` : JSON.stringify(cue);
}
