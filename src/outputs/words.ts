import { oneLine } from "../base/text.js";
import type { CueState, EventOf } from "../log/events.js";

/** One line of at most `most` characters. */
export function clipped(text: string, most: number): string {
  const chars = [...oneLine(text)];
  return chars.length <= most ? chars.join("") : `${chars.slice(0, most - 1).join("")}…`;
}

/** A cue in quotes, unless it is a RegExp or is in words. */
export function quotedCue({ cue, kind }: CueState): string {
  return kind || /^\/.+\/[dgimsuvy]*$/.test(cue) ? oneLine(cue) : `"${oneLine(cue)}"`;
}

/** The same, with "no" before one that is unwanted. */
export function cueWithNo(state: CueState): string {
  return state.want ? quotedCue(state) : `no ${quotedCue(state).replace(/^(the|an) /, "")}`;
}

export function isMet({ want, seen, unknown }: CueState): boolean {
  return want === seen && unknown === undefined;
}

/** A sentence for each cue that does not hold. */
export function unmetCues(cues: readonly CueState[]): string[] {
  return cues
    .filter((cue) => !isMet(cue))
    .map((cue) => {
      if (cue.differs) return `Snapshot ${quotedCue(cue)}: ${oneLine(cue.differs)}`;
      if (cue.unknown && cue.want) return `Not known to be there: ${quotedCue(cue)}`;
      if (cue.unknown) return `Not known to be absent: ${quotedCue(cue)}`;
      if (!cue.want) return `Should not be there: ${quotedCue(cue)}`;
      if (cue.actual) return `Missing: ${quotedCue(cue)}. ${oneLine(cue.actual)}`;
      return `Missing: ${quotedCue(cue)}${cue.closest ? ` (closest: "${oneLine(cue.closest)}")` : ""}`;
    });
}

const IN_WORDS: Record<string, string> = { reobserve: "looked", "already-done": "already done" };

/** A pick, for a reader who has chosen no model and knows nothing of a judge's table. */
export function pickInWords({ id, try: nth }: EventOf<"choice">): string {
  if (id === "reobserve" && nth > 1) return "looked again";
  return Object.hasOwn(IN_WORDS, id) ? IN_WORDS[id]! : oneLine(id);
}

/** Only a model's scores, confidences and tokens tell a reader anything. */
export function hasModel(judge: string): boolean {
  return judge !== "cues" && judge !== "mock";
}

/** Logged actions, much as a step file writes them. */
export function actionsText(actions: readonly unknown[]): string {
  const written = actions.map((action) => {
    const { type, modifiers, button, holdMs, ...rest } = Object(action) as Record<string, unknown>;
    if (typeof type !== "string") return JSON.stringify(action);
    const options = (modifiers ?? button ?? holdMs) === undefined ? [] : [{ modifiers, button, holdMs }];
    const values = [...Object.values(rest).flat(), ...options];
    return `${type}(${values.map((value) => JSON.stringify(value)).join(", ")})`;
  });
  return written.join(", ");
}

/** A Markdown block that no text inside it can end. */
export function fenced(text: string, language = "text"): string {
  const longest = [...text.matchAll(/`+/g)].reduce((most, [run]) => Math.max(most, run.length), 2);
  const fence = "`".repeat(longest + 1);
  return `${fence}${language}\n${text}\n${fence}`;
}
