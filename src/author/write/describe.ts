import type { Action } from "../../dsl/actions.js";
import type { Cue } from "../../dsl/cues.js";
import { isSelecting, isText, isWanted, quote, quoted, wordsOf } from "../../dsl/parts.js";
import type { Target } from "../../dsl/targets.js";

const LONGEST_TEXT = 40;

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
  const parts = cues.map((cue) => `${isWanted(cue) ? "" : "no "}${quote(cue)}`);
  return `The screen shows ${new Intl.ListFormat("en-GB").format(parts)}.`;
}

function phraseOf(action: Action): string {
  switch (action.type) {
    case "press":
      return `press ${action.keys.join(", ")}`;
    case "typeText":
    case "paste": {
      const text = [...action.text.replaceAll(/\s+/g, " ").trim()];
      return `${action.type === "paste" ? "paste" : "type"} "${text.slice(0, LONGEST_TEXT).join("")}${text.length > LONGEST_TEXT ? "…" : ""}"`;
    }
    case "drag":
      return `drag ${nameOf(action.from)} to ${nameOf(action.to)}`;
    case "scroll":
      return `scroll ${action.direction}`;
    case "focus":
      return `go to the window ${quoted(action.window)}`;
    case "restart":
      return "restart the app";
    case "wait":
      return "wait";
    default:
      return `${action.type.replace("Click", "-click")} ${nameOf(action.target)}`;
  }
}

function nameOf(target: Target): string {
  if (isText(target)) return quoted(target);
  if ("x" in target) return `at (${target.x}, ${target.y})`;
  return `${target.offset ? "near " : ""}${"image" in target ? target.image : quoted(wordsOf(target))}`;
}

function fieldOf(action: Action | undefined): string | undefined {
  const target = action?.type === "click" ? action.target : "";
  return !isText(target) && "field" in target ? quoted(target.field) : undefined;
}
