import type { RegionCue } from "../../dsl/cues.js";
import { quoted } from "../../dsl/parts.js";
import { byForm, exactly, hasKey, pattern, region } from "../../dsl/schema-parts.js";
import type { Region } from "../../dsl/targets.js";
import type { TextCue } from "../../dsl/text.js";
import { onScreen } from "../observation.js";
import { isInText } from "../text/match.js";
import type { CueKind } from "./kind.js";

export interface TaggedText {
  kind: "text";
  text: TextCue;
  region?: Region;
}

const inRegion = exactly({ text: pattern, region });

/** A string or a RegExp, anywhere or in a region. */
export const textCue: CueKind<TextCue | RegionCue, TaggedText> = {
  isMeant: () => true,
  schema: byForm<TextCue | RegionCue>((value) => (hasKey(value, "text", "region") ? inRegion : pattern)),
  mayBeUnwanted: true,
  tag: (written) =>
    typeof written === "string" || written instanceof RegExp
      ? { kind: "text", text: written }
      : { kind: "text", ...written },
  describe: ({ text }) => quoted(text),
  nameOf: ({ text }) => text,
  textsOf: ({ text }) => [text],
  queriesOf: ({ text, region }, observation) => [{ text, region: region && onScreen(region, observation) }],

  evaluate({ text, region }, { answers: [answer], isWanted, scene }) {
    if (answer!.seen || region) return answer!;
    if (isWanted) {
      const isNotified = scene.notifications?.some((notification) => isInText(notification.text, text));
      const hint = `It is in a desktop notification, whose cue is { notification: ${quoted(text)} }.`;
      return isNotified ? { ...answer!, actual: hint } : answer!;
    }
    const hiddenWindow = scene.hiddenTitles?.find((title) => isInText(title, text));
    return hiddenWindow === undefined ? answer! : { seen: true, box: null, hiddenWindow };
  },

  whyMissing: ({ text, region }, { actual }) =>
    `${quoted(text)} is not ${region ? "in its region" : "on the screen"}.${actual ? ` ${actual}` : ""}`,
};
