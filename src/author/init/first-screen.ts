import path from "node:path";
import { UsageError } from "../../base/errors.js";
import type { Cue } from "../../dsl/cues.js";
import type { JourneyApp } from "../../dsl/valid.js";
import { tagCue } from "../../evidence/cues/kinds.js";
import type { View } from "../../evidence/view.js";
import type { AppSession } from "../../session/app-session.js";
import { withSession, type SessionOptions } from "../../session/start.js";
import { landmarks } from "../cues.js";
import { holdsOn, isTrouble, pageOf } from "../page.js";
import { NO_ERROR } from "../write/draft.js";

const MOST = { tried: 8, kept: 3 };
/** The screen must stay the same this long, or it may be a splash screen or a page that is loading. */
const STEADY_MS = 1000;
const MOST_LOOKS = 10;
export const FIRST_SCREEN_MS = 10_000;

/** Starts the app twice, and gives a title and cues that are the same both times. */
export async function firstScreen(
  options: SessionOptions & { app: JourneyApp },
): Promise<{ window: string | RegExp; cues: Cue[] }> {
  const { app } = options;
  const first = await withSession(options, steadyView);
  const trouble = first.reading.lines.findIndex(isTrouble);
  if (trouble >= 0)
    throw new UsageError(
      `The app starts with an error on its screen, which no journey should expect: ${first.concealed.lines[trouble]}`,
    );
  const texts = landmarks(pageOf(first)).slice(0, MOST.tried);
  const tagged = texts.map(tagCue);
  const second = await withSession(options, (session) =>
    session.wait({ cues: tagged, until: (view) => view.holds(tagged), ms: FIRST_SCREEN_MS / 2 }),
  );
  const cues = texts.filter((text) => second.meets(tagCue(text))).slice(0, MOST.kept);
  if (cues.length === 0) {
    throw new UsageError(
      "No text on the app's first screen is the same in two starts. If it is not in English, give --lang.",
    );
  }
  const titles = [first, second].map(({ observation }) => observation.title ?? "") as [string, string];
  const isCalm = [first, second].every((view) => holdsOn(pageOf(view), NO_ERROR));
  return {
    cues: isCalm ? [...cues, NO_ERROR] : cues,
    window: app.url || typeof app.window === "string" ? app.window : (lastingTitle(titles, app.command!) ?? app.window),
  };
}

export async function steadyView(session: AppSession): Promise<View> {
  const textOn = (view: View): string => landmarks(pageOf(view)).join("\n");
  let view = await session.wait();
  for (let looks = 0; looks < MOST_LOOKS; looks++) {
    const before = textOn(view);
    view = await session.wait({ until: (each) => textOn(each) !== before, ms: STEADY_MS });
    if (textOn(view) === before && before !== "") break;
  }
  return view;
}

/** The part of a title that names the app: "Mousepad" of "Untitled 1 - Mousepad". */
export function lastingTitle([one, other]: [string, string], command: readonly string[]): string | undefined {
  const letters = (text: string): string => text.toLowerCase().replaceAll(/[^\p{L}]/gu, "");
  const parts = one
    .split(/ [-–—|:·] |: |[[\]()*]|\S*[\d/]\S*/)
    .map((part) => part.trim())
    .filter((part) => letters(part) !== "" && other.includes(part));
  const program = letters(path.basename(command[0]!));
  return (
    parts.find((part) => program.includes(letters(part))) ??
    parts.at(-1) ??
    (one === other && one.trim() ? one : undefined)
  );
}
