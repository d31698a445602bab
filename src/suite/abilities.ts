import { UsageError } from "../base/errors.js";
import type { Ability } from "../desktop/desktop.js";
import { limitsOf, type DesktopChoice } from "../desktop/registry.js";
import { needsOfCues, quote, type TaggedCue } from "../evidence/cues/kinds.js";
import { candsOf, type Journey } from "../runner/journey.js";
import type { TaggedAction } from "../session/actions/kind.js";
import { actionKindOf } from "../session/actions/kinds.js";

const MISSING: Record<Ability, string> = {
  app: "does not start or watch the app",
  screen: "reads only the windows of an APP",
  windows: "does not tell of windows",
  tree: "has no accessibility tree",
  clipboard: "cannot read the clipboard",
  notifications: "gets no notifications",
  tray: "does not tell of the tray",
};

/** By the `kind` of a cue or target, or the `type` of an action. */
const NEEDED: Record<string, Ability> = {
  ...{ restart: "app", focus: "windows", title: "windows", widget: "tree" },
  ...{ clipboard: "clipboard", notification: "notifications", tray: "tray" },
};

/** Throws a UsageError that lists each part of a journey which its desktop cannot serve. */
export function refuseWhatItLacks(name: string, journey: Journey, choice: DesktopChoice): void {
  const { flag, lacks } = limitsOf(choice);
  if (lacks.length === 0) return;
  const cands = candsOf(journey);
  const cues = [...journey.steps.flatMap((step) => step.cues), ...cands.flatMap(({ when }) => when), ...journey.never];
  const uses: [what: string, Ability | undefined][] = [
    ...cues.map((cue): [string, Ability | undefined] => [`the cue ${quote(cue)}`, abilityOfCue(cue)]),
    ...cands
      .flatMap(({ actions }) => actions)
      .map((action): [string, Ability | undefined] => [actionKindOf(action).describe(action), abilityOfAction(action)]),
    ["a step that expects the app to exit", journey.steps.some(({ exits }) => exits) ? "app" : undefined],
    ["a journey with no APP", journey.app ? undefined : "screen"],
    ["the APP's home", journey.app?.home ? "app" : undefined],
    ["FAIL_ON_EXCEPTION", journey.failsOnException ? "app" : undefined],
  ];
  const faults = uses.flatMap(([what, ability]) =>
    ability && lacks.includes(ability) ? `  ${what}: that desktop ${MISSING[ability]}` : [],
  );
  if (faults.length > 0) throw new UsageError([`${name} cannot run with --${flag}:`, ...new Set(faults)].join("\n"));
}

function abilityOfCue(cue: TaggedCue): Ability | undefined {
  return (
    NEEDED[cue.kind] ??
    abilityOfPlace(cue.written) ??
    (cue.kind === "placedText" && needsOfCues([cue]).tree ? "tree" : undefined)
  );
}

function abilityOfAction(action: TaggedAction): Ability | undefined {
  const kinds = Object.values(action).map((part) => String((Object(part) as { kind?: string }).kind));
  return [action.type, ...kinds].map((kind) => NEEDED[kind]).find(Boolean) ?? abilityOfPlace(action);
}

/** `relativeTo: "window"` and `in: { window }`, at any depth. */
function abilityOfPlace(value: unknown): Ability | undefined {
  return /"relativeTo":"window"|"in":\{"window"/.test(JSON.stringify(value)) ? "windows" : undefined;
}
