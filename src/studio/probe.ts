import { UsageError } from "../base/errors.js";
import { capitalised, plural } from "../base/text.js";
import type { TaggedCue } from "../evidence/cues/kinds.js";
import { unmet } from "../evidence/explain.js";
import type { Observation } from "../evidence/observation.js";
import { choosePlace } from "../evidence/targets/choose-place.js";
import { placesOf, tagTarget, targetSchema } from "../evidence/targets/kinds.js";
import { anchorOf } from "../evidence/targets/near.js";
import { weaknessOf } from "../evidence/verdict.js";
import type { View } from "../evidence/view.js";
import { checkParts } from "../journeys/loose-parts.js";
import { pictureNames } from "../session/actions/kinds.js";
import type { AppSession } from "../session/app-session.js";
import { valueOfSource } from "./formats/literal.js";
import type { Probed } from "./protocol.js";

type Part = Pick<Probed, "boxes" | "findings" | "place">;

/** Throws a UsageError if the value is no cue. */
export function checkCue(value: unknown): TaggedCue {
  return checkParts([], [value]).cues[0]!;
}

/** Tries what was typed on the screen. `before` is the screen before the last action. */
export async function probe(source: string, session: AppSession, view: View, before?: Observation): Promise<Probed> {
  const parts: Part[] = [];
  let isCue = false;
  try {
    const value = valueOfSource(source);
    parts.push(...asTarget(value, view));
    parts.unshift(await asCue(checkCue(value), session, view, before));
    isCue = true;
  } catch (error) {
    if (!(error instanceof UsageError)) throw error;
    if (parts.length === 0) parts.push({ boxes: [], findings: [{ isGood: false, text: error.message }] });
  }
  const boxes = parts.find((part) => part.boxes.length > 0)?.boxes ?? [];
  return { source, isCue, boxes, place: parts.at(-1)!.place, findings: parts.flatMap(({ findings }) => findings) };
}

async function asCue(cue: TaggedCue, session: AppSession, { observation }: View, before?: Observation): Promise<Part> {
  await session.pictures.load(pictureNames([], [cue]));
  const view = await session.read(observation, [cue]);
  const boxes = view.placesOf(cue);
  if (!view.meets(cue))
    return { boxes, findings: [{ isGood: false, text: capitalised(unmet([cue], view).join(" ")) }] };
  const earlier = before && (await session.read(before, [cue])).withWitnessOf(view);
  const finding = weaknessOf({ claims: [[cue]], before: earlier }, view)
    ? { isGood: false, text: "As a cue it is weak: it held before the last action too." }
    : { isGood: true, text: `As a cue it holds${boxes.length > 1 ? `, in ${plural(boxes.length, "place")}` : ""}.` };
  return { boxes, findings: [finding] };
}

function asTarget(value: unknown, { scene }: View): Part[] {
  const { data } = targetSchema.safeParse(value);
  const target = data === undefined ? undefined : tagTarget(data);
  if (!target || target.kind === "image") return [];
  const boxes = placesOf(scene, target);
  if (boxes.length === 0) return [];
  const place = choosePlace({ name: "it", places: boxes }, anchorOf(scene, target), target.nth);
  if (typeof place === "string")
    return [{ boxes, findings: [{ isGood: false, text: `As a target it is ambiguous: ${place}` }] }];
  const { x, y } = target.offset ?? { x: 0, y: 0 };
  const findings = [{ isGood: true, text: "As a target it means one place." }];
  return [{ boxes, findings, place: { ...place, x: place.x + x, y: place.y + y } }];
}
