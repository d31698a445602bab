import { clock } from "../base/clock.js";
import { capitalised } from "../base/text.js";
import { isWanted, needsOfCues, quote } from "../evidence/cues/kinds.js";
import { needsAny } from "../evidence/needs.js";
import { weigh, type Expectation, type Verdict, type Weakness } from "../evidence/verdict.js";
import type { View } from "../evidence/view.js";
import type { Stage } from "./stage.js";
import { beforeOf } from "./viewing.js";
import { watch } from "./watch.js";

export const WEAK: Record<Weakness, string> = {
  "no-effect": "Every cue held before the action, in the same place, so this step proves little.",
  "typed-text": "Its only evidence is the text that it typed, which is still in the field, so this step proves little.",
};

export interface Limits {
  /** The longest wait for the cues. */
  ms: number;
  /** How long cues that hold, but say little, are given to change. Default: `ms`. */
  weakMs?: number;
}

/** Watches the app until the verdict on an expectation is due, or the time is up. */
export async function awaitVerdict(
  stage: Stage,
  expectation: Expectation<View>,
  { ms, weakMs = ms }: Limits,
): Promise<Verdict<View>> {
  const deadline = clock.now() + ms;
  const { before, claims } = expectation;
  const isOnlyScreen = !needsAny(needsOfCues(claims.flat()));
  const areTexts = claims.flat().every((cue) => cue.kind === "text" && isWanted(cue));
  let verdict: Verdict<View> | undefined;
  const watchFor = async (limit: number): Promise<Verdict<View>> => {
    await watch(stage, {
      cues: claims.flat(),
      ms: limit,
      async until(view) {
        verdict = weigh({ ...expectation, before: await beforeOf(stage, expectation, view) }, verdict, view);
        return verdict.isDue;
      },
      restsOn: (view) => (areTexts ? claims.flat().flatMap((cue) => view.placesOf(cue)) : []),
      atOnce: () => verdict!.forbidden !== undefined,
      isVerdict: true,
      glanced: isOnlyScreen && before?.isGlance ? before.observation : undefined,
    });
    stage.extras.noteVerdict();
    return verdict!;
  };
  const first = await watchFor(Math.min(weakMs, ms));
  return first.isMet || first.forbidden || weakMs >= ms ? first : watchFor(deadline - clock.now());
}

/** What a verdict that is met has to say besides. */
export function warningsOf({ isMet, flashed, passing }: Verdict<unknown>): string[] {
  if (!isMet) return [];
  const warnings = flashed.map((cue) => `${capitalised(quote(cue))} showed during the wait, and then went.`);
  if (passing.length === 0) return warnings;
  return [
    ...warnings,
    `${passing.map(quote).join(", ")} had gone when the rest came. To expect that, write "I wait for".`,
  ];
}
