import { within } from "../clock.js";
import type { Point } from "../dsl/targets.js";
import type { Halt } from "../halt.js";
import { bottom, right } from "../screen/boxes.js";
import { without } from "../text.js";
import type { Run } from "./run.js";
import { statesWithDiffs } from "./snapshots.js";
import type { View } from "./view.js";
import { look } from "./watch.js";

const LAST_LOOK_MS = 5000;
const NEARBY_LINES = 6;

/** Logs a halt with the last screen that was read. */
export async function logHalt(run: Run, halt: Halt, step: number): Promise<void> {
  const { sighting } = run.lookout;
  const view = sighting ?? run.latest.view ?? (halt.reason === "timeout" ? await lastLook(run) : undefined);
  const cues = sighting?.sought ?? (run.cues ?? []).filter((cue) => view?.sought.includes(cue));
  const shot = await (view && run.log.shoot("halt", view.frame, view.concealed.boxes).catch(() => undefined));
  const [before, now] = [run.beforeInput, view?.concealed.lines].map((lines) => lines?.filter(isWorded));
  run.log.write({
    event: "halt",
    step,
    reason: halt.reason,
    detail: run.secrets.maskOutput(halt.message),
    p: run.latest.p,
    screen: view?.screen ?? "",
    shot: shot ?? null,
    cues: view ? await statesWithDiffs(run, cues, view, "halt").catch(() => []) : [],
    changes: before && now && { appeared: without(now, before), gone: without(before, now) },
    nearby: view && run.aimedAt && linesNear(view, run.aimedAt),
  });
}

/** In reading order. A row counts as nearer than a column. */
function linesNear({ look, concealed }: View, { x, y }: Point): string[] {
  const distances = look.lines.map(({ box }) =>
    Math.hypot(Math.max(0, box.x - x, x - right(box)), 3 * Math.max(0, box.y - y, y - bottom(box))),
  );
  const furthest = distances.toSorted((a, b) => a - b)[NEARBY_LINES - 1] ?? Infinity;
  return concealed.lines.filter((line, at) => distances[at]! <= furthest && isWorded(line));
}

/** A row of icons is read as signs, with a stray digit or letter among them. */
function isWorded(line: string): boolean {
  return 2 * line.replaceAll(/[^\p{L}\p{N}]/gu, "").length >= line.replaceAll(" ", "").length;
}

/** An app that never opened its window may have opened another, with the reason in it. */
function lastLook(run: Run): Promise<View | undefined> {
  const view = look(run, []).catch(() => undefined);
  return within(LAST_LOOK_MS, view, () => undefined);
}
