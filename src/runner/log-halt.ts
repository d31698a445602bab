import { within } from "../clock.js";
import type { Halt } from "../halt.js";
import type { Run } from "./run.js";
import { statesWithDiffs } from "./snapshots.js";
import type { View } from "./view.js";
import { look } from "./watch.js";

const LAST_LOOK_MS = 5000;

/** Logs a halt with the last screen that was read. */
export async function logHalt(run: Run, halt: Halt, step: number): Promise<void> {
  const view = run.latest.view ?? (halt.reason === "timeout" ? await lastLook(run) : undefined);
  const cues = (run.cues ?? []).filter((cue) => view?.sought.includes(cue));
  const shot = await (view && run.log.shoot("halt", view.frame, view.concealed.boxes).catch(() => undefined));
  run.log.write({
    event: "halt",
    step,
    reason: halt.reason,
    detail: run.secrets.maskOutput(halt.message),
    p: run.latest.p,
    screen: view?.screen ?? "",
    shot: shot ?? null,
    cues: view ? await statesWithDiffs(run, cues, view, "halt").catch(() => []) : [],
  });
}

/** An app that never opened its window may have opened another, with the reason in it. */
function lastLook(run: Run): Promise<View | undefined> {
  const view = look(run, []).catch(() => undefined);
  return within(LAST_LOOK_MS, view, () => undefined);
}
