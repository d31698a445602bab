import type { Box } from "../base/boxes.js";
import { clock } from "../base/clock.js";
import { Halt } from "../base/halt.js";
import { absent } from "../dsl/cues.js";
import { quoted } from "../dsl/parts.js";
import { tagCue } from "../evidence/cues/kinds.js";
import { cut } from "../evidence/pictures/picture.js";
import { changedShare } from "../evidence/pixels.js";
import { contentOf, holdingOf, type Holding } from "../evidence/targets/field-content.js";
import { placesOf, targetKindOf, type TaggedTarget } from "../evidence/targets/kinds.js";
import type { View } from "../evidence/view.js";
import { namesIn } from "../secrets/template.js";
import type { Stage } from "./stage.js";
import { watch } from "./watch.js";

/** More of the screen changes than this when a form goes. */
const GONE_SHARE = 0.02;
/** The longest that a first reading alone is relied on. */
const PLAIN_MS = 500;

export interface Filling {
  field: TaggedTarget;
  /** Where it was clicked, and the view that it was found in. */
  box: Box;
  before: View;
  /** As the step file wrote it. */
  text: string;
}

/** Waits for a field to hold what was typed into it, and halts if it does not. Warns if that cannot be read. */
export async function confirmFilled(
  stage: Stage,
  { field, box, before, text }: Filling,
  ms: number,
): Promise<string[]> {
  const typed = stage.secrets.expand(text).trim();
  const was = contentOf(before.scene, box);
  // Asking for its absence gets the reader's every effort to find it.
  const cues = typed === "" ? [] : [tagCue(absent({ text: typed, region: box }))];
  let hasStirred = false;
  let holding = "lacks" as Holding;
  let place = box;
  const until = (view: View): boolean => {
    const { scene } = view;
    hasStirred ||= Buffer.compare(cut(view.frame, box).rgba, cut(before.frame, box).rgba) !== 0;
    const holdingAt = (at: Box): Holding =>
      holdingOf(typed, contentOf(scene, at), was, {
        hasStirred,
        isSeen: at === box && cues.some((cue) => view.hasSought(cue) && view.sees(cue)),
      });
    place = box;
    holding = holdingAt(place);
    if (holding === "holds") return true;
    // A message about what was typed may have pushed the field down, or the last key may have sent the form.
    const places = placesOf(scene, field);
    const isByName =
      places.length === 0 && !scene.tree && placesOf({ ...before.scene, tree: undefined }, field).length === 0;
    if (places.length === 1 && Math.abs(places[0]!.y - box.y) > box.height / 4) {
      place = places[0]!;
      holding = holdingAt(place);
    }
    if (places.length === 0 && !isByName && changedShare(view.frame, before.frame) > GONE_SHARE) holding = "unknown";
    return holding !== "lacks";
  };
  await stage.input.catchUp(stage.signal);
  await stage.screen.observeAfresh?.();
  stage.stillFrame = undefined;
  const deadline = clock.now() + ms;
  const atOnce = (): boolean => holding === "holds";
  // Until the screen is at rest, a frame may lack the last letters, and every effort on that one would be wasted.
  const judgePlainly = (view: View): boolean => {
    until(view);
    return true;
  };
  await watch(stage, { cues: [], ms: Math.min(ms, PLAIN_MS), until: judgePlainly, atOnce });
  if (atOnce()) return [];
  const view = await watch(stage, { cues, ms: Math.max(0, deadline - clock.now()), until, atOnce });
  if (holding === "holds") return [];

  const name = targetKindOf(field).nameOf(field);
  if (holding === "unknown") return [`${name} could not be read back, so it may not hold what was typed.`];
  const { words } = contentOf(view.scene, place);
  const isSecret = namesIn(text).length > 0 || words.some((word) => view.concealed.words.has(word));
  const shows = words.length === 0 ? "It shows no text." : `It shows "${words.map((word) => word.text).join(" ")}".`;
  const what = typed === "" ? "was not cleared" : `does not hold ${quoted(text)}, which was typed into it`;
  throw new Halt(
    "postcondition",
    `${name} ${what}. ${isSecret ? "" : `${shows} `}It may be disabled or read-only, or limit its text.`,
  );
}
