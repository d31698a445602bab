import * as z from "zod";
import type { ClipboardCue, NotificationCue, TitleCue, TrayCue } from "../../dsl/cues.js";
import { quoted } from "../../dsl/parts.js";
import { exactly, hasKey, pattern } from "../../dsl/schema-parts.js";
import type { TextCue } from "../../dsl/text.js";
import { isFlat } from "../pixels.js";
import { isInText } from "../text/match.js";
import { isAllOf } from "../text/structure.js";
import { listed, shortened } from "../tree/describe.js";
import { unseen, type CueKind, type CueResult } from "./kind.js";

const exact = z.boolean().optional();

function hasText(text: string, cue: TextCue, isExact = false): boolean {
  if (!isExact) return isInText(text, cue);
  return typeof cue === "string" ? text.normalize().trim() === cue.normalize().trim() : isAllOf(text.trim(), cue);
}

/** For what has no place on the screen. It is news if its mark is. */
function seenAs(marks: readonly string[]): CueResult {
  return { seen: true, box: null, places: marks.map((matched) => ({ x: 0, y: 0, width: 0, height: 0, matched })) };
}

/** A window of the app has this text in its title. */
export const titleCue: CueKind<TitleCue, TitleCue & { kind: "title" }> = {
  isMeant: (value) => hasKey(value, "title"),
  schema: exactly({ title: pattern, exact }),
  mayBeUnwanted: true,
  tag: (written) => ({ kind: "title", ...written }),
  describe: (cue) => `${cue.exact ? "exactly " : ""}${quoted(cue.title)} in a window's title`,

  evaluate(cue, { scene, isWanted }) {
    const titles = [...scene.windows.map(({ title = "" }) => title), ...(isWanted ? [] : (scene.hiddenTitles ?? []))];
    const found = titles.filter((title) => hasText(title, cue.title, cue.exact));
    const actual = (some: string[]): string => `The title is ${listed(some.map(shortened))}.`;
    if (found.length > 0) return { ...seenAs(found), actual: actual(found) };
    return unseen({
      actual: `No window has ${quoted(cue.title)} ${cue.exact ? "as" : "in"} its title. ${titles.length > 0 ? actual(titles) : "There is no window."}`,
    });
  },
};

/** The app has copied this text. */
export const clipboardCue: CueKind<ClipboardCue, ClipboardCue & { kind: "clipboard" }> = {
  isMeant: (value) => hasKey(value, "clipboard"),
  schema: exactly({ clipboard: pattern, exact }),
  mayBeUnwanted: true,
  tag: (written) => ({ kind: "clipboard", ...written }),
  describe: (cue) => `${cue.exact ? "exactly " : ""}${quoted(cue.clipboard)} on the clipboard`,
  needs: () => ({ clipboard: true }),

  evaluate(cue, { scene: { clipboard } }) {
    if (!clipboard || "unknown" in clipboard)
      return unseen({ unknown: clipboard?.unknown ?? "the clipboard was not read" });
    const { text, isSecret } = clipboard;
    const actual = `The clipboard holds ${isSecret ? "a text that the app marks as secret" : text ? shortened(text) : "no text of the app's"}.`;
    return hasText(text, cue.clipboard, cue.exact) ? { ...seenAs([text]), actual } : unseen({ actual });
  },
};

/** The app has sent a desktop notification with this text. */
export const notificationCue: CueKind<NotificationCue, NotificationCue & { kind: "notification" }> = {
  isMeant: (value) => hasKey(value, "notification"),
  schema: exactly({ notification: pattern }),
  mayBeUnwanted: true,
  tag: (written) => ({ kind: "notification", ...written }),
  describe: ({ notification }) => `the notification ${quoted(notification)}`,
  needs: () => ({ notifications: true }),

  evaluate(cue, { scene: { notifications } }) {
    if (!notifications) return unseen({ unknown: "cuestep gets notifications only from an app that it has started" });
    const found = notifications.filter(({ text }) => isInText(text, cue.notification));
    const actual = (some: typeof notifications): string =>
      `The app sent ${some.length > 0 ? listed(some.map(({ text }) => shortened(text.replace("\n", ": ")))) : "none"}.`;
    if (found.length > 0) return { ...seenAs(found.map(({ number }) => String(number))), actual: actual(found) };
    return unseen({ actual: `No notification has ${quoted(cue.notification)}. ${actual(notifications)}` });
  },
};

export const NO_TRAY = "only a private desktop has a tray that cuestep can see, and `tray: false` leaves it out";

/** The app has an icon in the system tray. */
export const trayCue: CueKind<TrayCue, TrayCue & { kind: "tray" }> = {
  isMeant: (value) => hasKey(value, "tray"),
  schema: exactly({ tray: z.literal(true, "Must be true. For no icon, write absent({ tray: true }).") }),
  mayBeUnwanted: true,
  tag: (written) => ({ kind: "tray", ...written }),
  describe: () => "an icon in the tray",

  evaluate(_, { scene: { trayIcons, frame } }) {
    if (!trayIcons) return unseen({ unknown: NO_TRAY });
    const places = trayIcons.filter((box) => !isFlat(frame, box));
    return places.length > 0 ? { seen: true, box: places[0]!, places } : unseen({ actual: "The tray shows no icon." });
  },
};
