import { quoted } from "../../dsl/parts.js";
import { byForm, choosing, exactly, pattern } from "../../dsl/schema-parts.js";
import type { TextTarget } from "../../dsl/targets.js";
import type { TextCue } from "../../dsl/text.js";
import { findCue } from "../text/match.js";
import type { TargetKind, Worded } from "./kind.js";

const chosen = exactly({ text: pattern, ...choosing });

/** Visible text, matched like a cue. */
export const textTarget: TargetKind<TextCue | TextTarget, Worded<"text">> = {
  isMeant: () => true,
  schema: byForm<TextCue | TextTarget>((value) =>
    typeof value === "object" && !(value instanceof RegExp) ? chosen : pattern,
  ),
  tag: (written) =>
    typeof written === "string" || written instanceof RegExp
      ? { kind: "text", text: written }
      : { kind: "text", ...written },
  nameOf: ({ text }) => quoted(text),
  find: ({ text }, { scene }) => [...findCue(scene.lines, text)].map(({ box }) => box),
};
