import path from "node:path";
import type { CueState, EventOf } from "../../log/events.js";
import { quotedCue } from "../words.js";
import { oneLine, plain, shortPath, type Colours } from "./style.js";

const SCREEN_LINES_SHOWN = 12;

/** The story of a halt: why, each cue beside what was seen, and where the screenshot is. */
export function haltLines(halt: EventOf<"halt">, logFile: string, c: Colours): string[] {
  const lines = [c.red(c.bold(`Halted at step ${halt.step}: ${halt.reason}`)), ...plain(halt.detail).split("\n")];
  const beside = (file: string): string => shortPath(path.join(path.dirname(logFile), file));
  const cues = halt.cues ?? [];
  if (cues.length > 0) {
    const width = Math.max(...cues.map((cue) => label(cue).length), "Expected".length);
    lines.push("", c.dim(`  ${"Expected".padEnd(width)}  Seen`));
    for (const cue of cues) {
      const mark = cue.seen === cue.want ? c.green("✓") : c.red("✗");
      lines.push(`${mark} ${label(cue).padEnd(width)}  ${whatWasSeen(cue)}`);
    }
  }
  if (halt.screen !== "" && halt.reason !== "interrupted") {
    const screen = halt.screen.split("\n");
    const more = screen.length - SCREEN_LINES_SHOWN;
    lines.push(
      "",
      c.dim("On the screen"),
      ...screen.slice(0, SCREEN_LINES_SHOWN).map((line) => `${c.dim("│")} ${oneLine(line)}`),
    );
    if (more > 0) lines.push(c.dim(`│ … and ${more} more in the log`));
  }
  if (halt.shot) lines.push("", `${c.dim("Screenshot")}  ${beside(halt.shot)}`);
  for (const { diff } of cues) if (diff) lines.push(`${c.dim("Difference")}  ${beside(diff)}`);
  return lines;
}

function label(cue: CueState): string {
  return (cue.want ? "" : "no ") + quotedCue(cue);
}

export function whatWasSeen({ want, seen, box, closest, differs }: CueState): string {
  if (differs) return differs;
  if (seen) return box ? `there, at (${box.x}, ${box.y})` : "there";
  if (!want) return "not there";
  return closest ? `closest: "${oneLine(closest)}"` : "nothing like it";
}
