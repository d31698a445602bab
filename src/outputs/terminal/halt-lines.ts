import path from "node:path";
import { shortPath } from "../../base/paths.js";
import { oneLine, plain } from "../../base/text.js";
import type { CueState, EventOf } from "../../log/events.js";
import { cueWithNo, isMet } from "../words.js";
import type { Colours } from "./style.js";

const MOST_LINES = { appeared: 8, gone: 4, screen: 8 };

type HaltFacts = Pick<EventOf<"halt">, "reason" | "detail" | "screen" | "cues" | "changes" | "nearby">;

/** A run's halt: its step, its story, and where the screenshot is. */
export function haltLines(halt: EventOf<"halt">, logFile: string, c: Colours): string[] {
  const lines = [c.red(c.bold(`Halted at step ${halt.step}: ${halt.reason}`)), ...storyLines(halt, c)];
  const beside = (file: string): string => shortPath(path.join(path.dirname(logFile), file));
  if (halt.shot) lines.push("", `${c.dim("Screenshot")}  ${beside(halt.shot)}`);
  for (const { diff } of halt.cues ?? []) if (diff) lines.push(`${c.dim("Difference")}  ${beside(diff)}`);
  return lines;
}

/** Why it halted, and each cue beside what was seen. */
export function storyLines(halt: HaltFacts, c: Colours): string[] {
  const lines = plain(halt.detail).split("\n");
  const cues = halt.cues ?? [];
  if (cues.length > 0) {
    const width = Math.max(...cues.map((cue) => cueWithNo(cue).length), "Expected".length);
    lines.push("", c.dim(`  ${"Expected".padEnd(width)}  Seen`));
    for (const cue of cues) {
      const mark = isMet(cue) ? c.green("✓") : c.red("✗");
      lines.push(`${mark} ${cueWithNo(cue).padEnd(width)}  ${briefly(cue, halt.detail)}`);
    }
  }
  if (halt.screen !== "" && halt.reason !== "interrupted") lines.push(...screenLines(halt, c));
  return lines;
}

/** What the halt's own words have just said is not said again. */
function briefly(cue: CueState, detail: string): string {
  if (cue.kind && cue.unknown && detail.includes(cue.unknown)) return "not known";
  return cue.actual && detail.includes(cue.actual) ? (cue.want ? "not so" : "there") : whatWasSeen(cue);
}

/** What the last action changed, and the text around its target. With neither, a screen that is short enough to show whole. */
function screenLines({ reason, screen, changes, nearby = [] }: HaltFacts, c: Colours): string[] {
  const listed = (mark: string, texts: string[], most = Infinity): string[] => [
    ...texts.slice(0, most).map((text) => `${c.dim(mark)} ${oneLine(text)}`),
    ...(texts.length > most ? [c.dim(`${mark} … and ${texts.length - most} more in the log`)] : []),
  ];
  const changed = changes
    ? [...listed("+", changes.appeared, MOST_LINES.appeared), ...listed("-", changes.gone, MOST_LINES.gone)]
    : [];
  const lines: string[] = [];
  if (changed.length > 0) lines.push("", c.dim("Since the last action"), ...changed);
  else if (changes) lines.push("", "No text has changed since the last action.");
  const all = screen.split("\n");
  if (nearby.length > 0 && (changed.length === 0 || reason === "target-not-found")) {
    lines.push("", c.dim("Near the target"), ...listed("│", nearby));
  } else if (changed.length === 0 && all.length <= MOST_LINES.screen) {
    lines.push("", c.dim("On the screen"), ...listed("│", all));
  }
  return lines;
}

export function whatWasSeen(state: CueState): string {
  const { want, seen, box, closest, differs, likely, hiddenWindow, unknown, actual } = state;
  if (differs) return differs;
  if (unknown) return `not known: ${unknown}`;
  if (hiddenWindow) return `in the title of the hidden window "${oneLine(hiddenWindow)}"`;
  if (likely) return `likely there, read as "${oneLine(likely)}"`;
  if (actual) return oneLine(actual);
  if (seen) return box ? `there, at (${box.x}, ${box.y})` : "there";
  if (!want) return "not there";
  return closest ? `closest: "${oneLine(closest)}"` : "nothing like it";
}
