import { timed, type VideoScene } from "./cut.js";

export function srt(scenes: readonly VideoScene[]): string {
  const entries = timed(scenes).map(({ caption, from, to }, at) =>
    [at + 1, `${stamp(from)} --> ${stamp(to)}`, ...caption.lines.map(inert), ""].join("\n"),
  );
  return entries.map((entry) => `${entry}\n`).join("");
}

function stamp(seconds: number): string {
  return new Date(Math.round(seconds * 1000)).toISOString().slice(11, 23).replace(".", ",");
}

const JOINER = "\u2060";

/**
 * SRT has no escapes. A word joiner, which has no width, breaks up what a player would take for a tag, an entity, a
 * line break or a time. Some players hide all that is between braces, so those become lookalikes.
 */
function inert(line: string): string {
  return line
    .replaceAll(/<(?=\S)|\\|--(?=>)|&(?=#?\w+;)|^\d+$/g, `$&${JOINER}`)
    .replaceAll("{", "❴")
    .replaceAll("}", "❵");
}
