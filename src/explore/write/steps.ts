import { quoted } from "../../dsl/parts.js";
import { menu, setChecked, type Action } from "../../dsl/actions.js";
import type { Cue } from "../../dsl/cues.js";
import { hasKey } from "../../dsl/schema-parts.js";
import type { ShortStep } from "../../dsl/steps.js";
import type { Fault } from "../faults/fault.js";
import { withoutDots, type Move, type Path, type Taken } from "../moves.js";
import type { Variant } from "../values.js";

export type PlainStep = Pick<ShortStep, "goal" | "settleMs" | "holdMs" | "stays" | "tries"> & {
  actions: Action[];
  cues: Cue[];
};

const DIALOG_MS = 6000;
const START_MS = 10_000;
/** An error often follows a moment after the action. */
const HOLD_MS = 1000;
const ANY_TEXT = /\S/;
const FILLED: Record<Variant, string> = {
  plausible: "Fill in the form",
  empty: "Leave the form empty",
  long: "Fill in long values",
  accented: "Fill in accented values",
  wrong: "Fill in values of the wrong kind",
};

export function startStep(cues: Cue[]): PlainStep {
  return { goal: "Start the app.", actions: [], cues: cues.length > 0 ? cues : [ANY_TEXT], settleMs: START_MS };
}

/** A step for each move. A menu's clicks are one step, and a move that showed nothing joins the next. */
export function stepsOf(path: Path): PlainStep[] {
  const steps: PlainStep[] = [];
  for (const run of runsOf(path)) {
    const { cues, from, to } = run.at(-1)!;
    const open = steps.at(-1)?.cues.length === 0 ? steps.pop() : undefined;
    const words = wordsFor(run);
    steps.push({
      goal: open ? `${open.goal.slice(0, -1)}, then ${words[0]!.toLowerCase()}${words.slice(1)}.` : `${words}.`,
      actions: [...(open?.actions ?? []), ...actionsOf(run)],
      cues,
      settleMs: to?.kind === "dialog" && to.title !== from.title ? DIALOG_MS : undefined,
    });
  }
  return steps;
}

/** Steps that halt while a fault is there, and pass once it has gone, whatever the app shows in its place. */
export function stepsTo({ kind, cue }: Fault, path: Path): PlainStep[] {
  const steps = stepsOf(path);
  const calm = { cues: [ANY_TEXT], stays: true, holdMs: HOLD_MS };
  if (steps.at(-1)?.cues.length === 0) Object.assign(steps.at(-1)!, calm);
  if (cue && !hasKey(cue, "never")) {
    const goal = kind === "unnamed" ? "Each control has a name." : "The whole label can be read.";
    return [...steps, { goal, actions: [], cues: [cue], tries: 1 }];
  }
  const last = steps.pop() ?? { goal: "Look at the first screen.", actions: [] };
  return [...steps, { ...last, ...calm, cues: cue ? [ANY_TEXT, cue] : calm.cues, settleMs: undefined }];
}

/** The moves, with those through one menu together. */
export function runsOf(path: Path): Taken[][] {
  const runs: Taken[][] = [];
  for (const taken of path) {
    const run = runs.at(-1);
    const goesOn =
      run && run[0]!.move.control?.opensMenu && taken.from.kind === "menu" && [...run, taken].every(isByName);
    if (goesOn) run.push(taken);
    else runs.push([taken]);
  }
  return runs;
}

function isByName({ move, actions: [action, another] }: Taken): boolean {
  return action?.type === "click" && !another && !hasKey(action.target, "nth") && /^menuitem/.test(move.control!.role);
}

function actionsOf(run: readonly Taken[]): Action[] {
  if (run.length > 1) return [menu(...run.map(({ move }) => move.control!.name))];
  const { actions, cues } = run[0]!;
  const last = actions.at(-1);
  const tick = cues.find((cue) => hasKey(cue, "checked")) as { checked: boolean } | undefined;
  return tick && last?.type === "click" ? [...actions.slice(0, -1), setChecked(last.target, tick.checked)] : actions;
}

/** Such as `Choose "File" > "Open"`. */
export function wordsFor(run: readonly Taken[]): string {
  if (run.length > 1) return `Choose ${run.map(({ move }) => quoted(withoutDots(move.control!.name))).join(" > ")}`;
  return wordsForMove(run[0]!.move);
}

function wordsForMove(move: Move): string {
  if (move.kind === "leave") return move.words;
  const { control } = move;
  const name = control && (control.name ? quoted(withoutDots(control.name)) : `the ${control.role}`);
  if (move.kind === "form") return `${FILLED[move.variant]}${name ? ` and click ${name}` : ""}`;
  if (move.kind !== "click") return `${move.kind === "doubleClick" ? "Double" : "Right"}-click ${name}`;
  if (control!.role === "tab") return `Open the ${name} tab`;
  if (control!.role === "checkbox") return `${control!.checked ? "Untick" : "Tick"} ${name}`;
  return `${/^(menuitem|option|radio)/.test(control!.role) ? "Choose" : "Click"} ${name}`;
}
