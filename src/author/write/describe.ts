import type { Action } from "../../dsl/actions.js";
import type { Cue } from "../../dsl/cues.js";
import { isSelecting, quoted } from "../../dsl/parts.js";
import { quoteWithNo, tagCue } from "../../evidence/cues/kinds.js";
import { tagTarget } from "../../evidence/targets/kinds.js";
import { actionKindOf, tagAction } from "../../session/actions/kinds.js";

/** A sentence for some actions. */
export function describe(actions: readonly Action[]): string {
  const parts = actions.flatMap((action, at) => {
    const rest = actions.slice(at + 1).filter((each) => !isSelecting(each));
    if (isSelecting(action) || action.type === "wait" || (fieldOf(action) && rest[0]?.type === "typeText")) return [];
    const field = fieldOf(actions.slice(0, at).findLast((each) => !isSelecting(each)));
    return [action.type === "typeText" && field ? `${phraseOf(action)} into ${field}` : phraseOf(action)];
  });
  return (parts.join(", ") || "wait").replace(/^./, (first) => first.toUpperCase());
}

/** An id for a candidate, from the action that ends it. */
export function idOf(actions: readonly Action[]): string {
  const last = actions.at(-1)!;
  return last.type === "typeText" || last.type === "paste" ? "type" : slug(phraseOf(last), "-");
}

export function slug(text: string, joint: string): string {
  const words =
    text
      .normalize("NFKD")
      .replaceAll(/\p{M}/gu, "")
      .toLowerCase()
      .match(/[\p{L}\p{N}]+/gu) ?? [];
  return words.slice(0, 6).join(joint).slice(0, 48);
}

export function whatShows(cues: readonly Cue[]): string {
  const parts = cues.map(tagCue).map(quoteWithNo);
  return `The screen shows ${new Intl.ListFormat("en-GB").format(parts)}.`;
}

function phraseOf(written: Action): string {
  const action = tagAction(written);
  return actionKindOf(action).describe(action);
}

function fieldOf(action: Action | undefined): string | undefined {
  const target = action?.type === "click" ? tagTarget(action.target) : undefined;
  return target?.kind === "field" ? quoted(target.text) : undefined;
}
