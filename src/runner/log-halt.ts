import { bottom, right } from "../base/boxes.js";
import { within } from "../base/clock.js";
import type { Halt } from "../base/halt.js";
import { without } from "../base/text.js";
import type { Point } from "../dsl/targets.js";
import type { View } from "../evidence/view.js";
import type { EventOf } from "../log/events.js";
import type { AppSession } from "../session/app-session.js";
import type { Log } from "./log.js";
import type { Run } from "./run.js";
import { statesWithDiffs } from "./snapshots.js";
import type { StepResult } from "./step.js";

const LAST_LOOK_MS = 5000;
const NEARBY_LINES = 6;

/** Logs a halt with the last screen that was read. `last` is the step that it came in, or after. */
export async function logHalt(run: Run, log: Log, halt: Halt, step: number, last?: StepResult): Promise<void> {
  const { session } = run;
  const { forbiddenView } = session;
  const lastView = forbiddenView ?? last?.view ?? session.last.lastView;
  const view = lastView ?? (halt.reason === "timeout" && session.homes ? await lastLook(session) : undefined);
  const cues = forbiddenView?.sought ?? (last?.cues ?? []).filter((cue) => view?.hasSought(cue));
  const shot = await (view && log.shoot("halt", view).catch(() => undefined));
  log.write({
    event: "halt",
    step,
    reason: halt.reason,
    detail: session.secrets.maskOutput(halt.message),
    p: last?.p ?? null,
    screen: view?.screen ?? "",
    shot: shot ?? null,
    cues: view ? await statesWithDiffs(log, cues, view, "halt").catch(() => []) : [],
    tree: view && (await session.withTree(view)).outline(),
    ...(view && surroundings(view, run.beforeInput, session.last.aimedAt)),
  });
}

/** What has changed since the last input, and what is around the last target. */
export function surroundings(
  view: View,
  beforeInput?: string[],
  aimedAt?: Point,
): Pick<EventOf<"halt">, "changes" | "nearby"> {
  const before = beforeInput?.filter(isWorded);
  const now = view.concealed.lines.filter(isWorded);
  return {
    changes: before && { appeared: without(now, before), gone: without(before, now) },
    nearby: aimedAt && linesNear(view, aimedAt),
  };
}

/** In reading order. A row counts as nearer than a column. */
function linesNear({ reading, concealed }: View, { x, y }: Point): string[] {
  const distances = reading.lines.map(({ box }) =>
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
function lastLook(session: AppSession): Promise<View | undefined> {
  const view = session.observe().catch(() => undefined);
  return within(LAST_LOOK_MS, view, () => undefined);
}
