import { Halt } from "../../base/halt.js";
import type { Action } from "../../dsl/actions.js";
import { withCapturedText } from "../../dsl/captures.js";
import { tagCue } from "../../evidence/cues/kinds.js";
import { loadFrame } from "../../evidence/image.js";
import { TREE } from "../../evidence/needs.js";
import { lastPassOf } from "../../outputs/prompt/difference.js";
import { artefact, type Story } from "../../outputs/story.js";
import type { Run } from "../../runner/run.js";
import { tagAction, targetsOf } from "../../session/actions/kinds.js";
import type { AppSession } from "../../session/app-session.js";
import type { Halted, Mend } from "./mend.js";
import { nameOfTarget, retarget, type Earlier } from "./retarget.js";

/** Whether a halt may be one of a target that was renamed or moved, in an app that has a tree. */
export function mayBeRetargeted({ halt }: Story): boolean {
  return halt?.reason === "target-not-found" && halt.tree !== undefined;
}

/** Carries the step's actions out, and mends each target that is not found. Nothing if any is in doubt. */
export async function mendFromTree(
  { step, cand }: Pick<Halted, "step" | "cand">,
  story: Story,
  { session, ctx }: Run,
): Promise<Mend | undefined> {
  if (!cand) return undefined;
  const filled = <T>(value: T): T => withCapturedText(value, (name) => ctx.captured[name] ?? "");
  const perform = (some: Action[]): Promise<boolean> =>
    session.perform(filled(some).map(tagAction), step.settleMs).then(
      () => true,
      (error: unknown) => {
        if (error instanceof Halt && error.reason === "target-not-found") return false;
        throw error;
      },
    );
  const earlier = await earlierScreen(story, session);
  const others = cand.old.actions.flatMap((action) =>
    targetsOf(tagAction(action)).flatMap((each) => nameOfTarget(each) ?? []),
  );
  const actions: Action[] = [];
  for (const action of cand.old.actions) {
    if (await perform([action])) {
      actions.push(action);
      continue;
    }
    const tagged = tagAction(action);
    const { scene } = await session.wait({ needs: TREE });
    const found = "target" in tagged && retarget(tagged.target, action.type, { scene, others, earlier });
    if (!found) return undefined;
    const mended = [...(found.first ? [found.first] : []), { ...action, target: found.target } as Action];
    if (!(await perform(mended))) return undefined;
    actions.push(...mended);
  }
  if (actions.every((action, at) => action === cand.old.actions[at])) return { reworded: [] };
  // A cue that has changed too is for a model, and a person, to judge.
  const cues = filled(step.cues.map(({ written }) => written)).map(tagCue);
  const view = await session.wait({
    cues,
    ms: step.settleMs * step.tries,
    until: (each) => cues.length === 0 || each.holds(cues),
  });
  return cues.length === 0 || view.holds(cues)
    ? { cand: { ...cand, now: { ...cand.old, actions } }, reworded: [] }
    : undefined;
}

async function earlierScreen(story: Story, session: AppSession): Promise<Earlier | undefined> {
  const pass = lastPassOf(story);
  const first = pass?.step.tries[0];
  const shot = pass && artefact(pass.story, first?.choice.shot);
  if (!shot) return undefined;
  const { reading } = await session.read({ frame: await loadFrame(shot), windows: [] }, []);
  return { lines: reading.lines.map(({ text }) => text), points: first?.act?.points ?? [] };
}
