import * as z from "zod";
import type { AbsentCue, Cue, NeverCue } from "../../dsl/cues.js";
import { byForm, exactly, hasKey } from "../../dsl/schema-parts.js";
import type { TextCue } from "../../dsl/text.js";
import { joinNeeds, type Needs } from "../needs.js";
import { clipboardCue, notificationCue, titleCue, trayCue } from "./desktop.js";
import { imageCue } from "./image.js";
import type { CueKind } from "./kind.js";
import { orderCue } from "./order.js";
import { placedTextCue } from "./placed-text.js";
import { rowCue } from "./row.js";
import { snapshotCue } from "./snapshot.js";
import { textCue } from "./text.js";
import { widgetCue } from "./widget.js";

/** Each kind of cue. A written value is of the first kind that it is meant as, so `text` comes last. */
const CUE_KINDS = {
  snapshot: snapshotCue,
  image: imageCue,
  widget: widgetCue,
  row: rowCue,
  order: orderCue,
  title: titleCue,
  clipboard: clipboardCue,
  notification: notificationCue,
  tray: trayCue,
  placedText: placedTextCue,
  text: textCue,
};

type Subject = ReturnType<(typeof CUE_KINDS)[keyof typeof CUE_KINDS]["tag"]>;

/** A cue once it is loaded. */
export type TaggedCue = Subject & {
  expects: "shown" | "absent" | "never";
  /** As the step file has it, for a lockfile and for the writers of step files. */
  written: Cue;
};

const KINDS = Object.values(CUE_KINDS) as CueKind<unknown, Subject>[];

export function cueKindOf({ kind }: Subject): CueKind<unknown, Subject> {
  return CUE_KINDS[kind];
}

export function tagCue(written: Cue): TaggedCue {
  const expects = (["absent", "never"] as const).find((key) => hasKey(written, key));
  const subject = expects ? (written as AbsentCue & NeverCue)[expects] : written;
  const tagged = KINDS.find((kind) => kind.isMeant(subject))!.tag(subject);
  return { ...tagged, expects: expects ?? ("count" in tagged && tagged.count === 0 ? "absent" : "shown"), written };
}

/** False for an `absent()` or `never()` cue. */
export function isWanted({ expects }: TaggedCue): boolean {
  return expects === "shown";
}

export function isNever({ expects }: TaggedCue): boolean {
  return expects === "never";
}

/** A cue, as a message names it. */
export function quote(cue: TaggedCue): string {
  return cueKindOf(cue).describe(cue);
}

/** The same, with "no" before one that is unwanted. */
export function quoteWithNo(cue: TaggedCue): string {
  return isWanted(cue) ? quote(cue) : `no ${quote(cue).replace(/^(the|an) /, "")}`;
}

/** The texts that these cues look for. */
export function textsIn(cues: readonly TaggedCue[]): TextCue[] {
  return cues.flatMap((cue) => cueKindOf(cue).textsOf?.(cue) ?? []);
}

export function needsOfCues(cues: readonly TaggedCue[]): Needs {
  return joinNeeds(cues.map((cue) => cueKindOf(cue).needs?.(cue, isWanted(cue))));
}

const unwanted = byForm((value) => {
  if (hasKey(value, "count"))
    return z.never("Takes no `count`. For none, leave it out. For a number, leave absent() out.");
  if (hasKey(value, "inOrder")) return z.never("Takes no `inOrder`. Expect the right order instead.");
  return KINDS.find((kind) => kind.mayBeUnwanted && kind.isMeant(value))!.schema;
});
const absentSchema = exactly({ absent: unwanted });
const neverSchema = exactly({ never: unwanted });

export const cueSchema = byForm((value) => {
  if (hasKey(value, "absent")) return absentSchema;
  if (hasKey(value, "never")) return neverSchema;
  return KINDS.find((kind) => kind.isMeant(value))!.schema;
}) as z.ZodType<Cue>;

/** An entry of `NEVER`, which may or may not be wrapped in `never()`. */
export const forbiddenSchema = byForm((value) =>
  hasKey(value, "never") ? neverSchema : unwanted.transform((never) => ({ never })),
) as z.ZodType<NeverCue>;
