import { absent, type Cue } from "../dsl/cues.js";
import { quote, tagCue, type TaggedCue } from "../evidence/cues/kinds.js";
import { unmet } from "../evidence/explain.js";
import { tokenize } from "../evidence/text/tokens.js";
import type { View } from "../evidence/view.js";
import type { Claims } from "../journeys/scenario.js";
import type { Proof } from "./agent/loop.js";
import { Bug } from "./endings.js";
import type { Trail } from "./trail.js";

/** As long as a plain-language journey waits for what it should see. */
const WAIT_MS = 6000;
/** A model has seen its own texts already, unless it spoke in the same turn as it acted. */
const OWN_WAIT_MS = 2000;

/** The text that a model gave as its proof is not on the screen. */
export class Unproven extends Error {
  constructor(readonly why: string) {
    super(`That is not what the screen reads. ${why} Spell each as in screen_text, or call report_bug.`);
  }
}

/** Whether a text has another in it, as whole words. */
export function covers(whole: string, part: string): boolean {
  const [within, sought] = [whole, part].map(
    (text) =>
      ` ${tokenize(text)
        .map((token) => token.text)
        .join(" ")} `,
  );
  return within!.includes(sought!);
}

/**
 * The cues for a sentence that expects something. What the tester quoted is a cue whatever the model says, and the
 * model's own texts must be on the screen.
 */
export async function provenCues({ shows, lacks }: Proof, { texts, mayDeny }: Claims, trail: Trail): Promise<Cue[]> {
  if (trail.session.hasExited && texts.length === 0) return [];
  const isDenied = (text: string): boolean => mayDeny && lacks.some((each) => covers(each, text) || covers(text, each));
  const open = mayDeny ? texts.filter((text) => !isDenied(text) && !shows.some((each) => covers(each, text))) : [];
  if (open.length > 0)
    throw new Error(`The sentence names ${JSON.stringify(open)}. Put each in "shows" or in "lacks".`);
  const stated = texts.map((text) => (isDenied(text) ? absent(text) : text));
  if (stated.length > 0) await expectCues(stated, WAIT_MS, trail);

  const isOwn = (text: string): boolean => !texts.some((each) => covers(each, text));
  const own = [...shows.filter(isOwn), ...lacks.filter(isOwn).map(absent)];
  const cues = [
    ...stated.filter((cue) => typeof cue !== "string" || !shows.some((each) => isOwn(each) && covers(each, cue))),
    ...own,
  ];
  if (cues.length === 0) throw new Error("Name some text that proves the sentence. If none could, call give_up.");
  if (own.length === 0 || (await trail.sees(cues, OWN_WAIT_MS))) return cues;
  throw new Unproven(trail.whyUnmet(cues));
}

/** For a sentence that only acts, a model need give no proof. But if none that it gives is there, it is mistaken. */
export async function refuseFalseProof({ shows }: Proof, trail: Trail): Promise<void> {
  if (shows.length === 0 || trail.session.hasExited) return;
  for (const text of shows) if (await trail.sees([text], 0)) return;
  if (!(await trail.sees([shows[0]!], OWN_WAIT_MS))) throw new Unproven(trail.whyUnmet([shows[0]!]));
}

export function neverBug(cue: TaggedCue): Bug {
  return new Bug(`${quote(cue)} has shown, and must never show.`);
}

/** Throws a `Bug` unless the cues hold within `ms`. */
export async function expectCues(cues: readonly Cue[], ms: number, trail: Trail): Promise<void> {
  const { isMet, forbidden } = await trail.expect(cues, ms);
  if (isMet) return;
  if (forbidden) throw neverBug(forbidden.cue);
  throw unmetBug(cues.map(tagCue), trail.view);
}

export function unmetBug(cues: readonly TaggedCue[], view: View): Bug {
  const closest = view
    .states(cues)
    .flatMap((state) => (state.closest ? [`The closest text is "${state.closest}".`] : []));
  return new Bug([...unmet(cues, view), ...closest].join(" "));
}
