import type { Cue } from "../dsl/cues.js";
import { isSnapshot } from "../dsl/parts.js";
import type { CueState } from "../log/events.js";
import type { Run } from "./run.js";
import type { Settled } from "./settle.js";
import { View } from "./view.js";

/** With `--update-snapshots`, stores each snapshot that does not match, once the step's text cues hold. */
export async function updateSnapshots(run: Run, cues: readonly Cue[], settled: Settled): Promise<Settled> {
  const { view } = settled;
  if (!run.pictures.updating || !view.drawn || !cues.every((cue) => isSnapshot(cue) || view.meets(cue))) return settled;
  const stale = cues.filter(isSnapshot).filter((cue) => !view.meets(cue));
  if (stale.length === 0) return settled;
  for (const cue of stale) await run.pictures.store(cue.snapshot, view.picture(cue));
  const stored = stale.map(({ snapshot }) => `Stored ${snapshot}. Look at it: this run could not verify it.`);
  return {
    view: await View.of(view.capture, view.sought, run),
    warnings: [...settled.warnings, ...stored],
    storedSnapshots: true,
  };
}

/** The cues' states for the log, with a picture of the difference for each snapshot that does not match. */
export async function statesWithDiffs(run: Run, cues: readonly Cue[], view: View, name: string): Promise<CueState[]> {
  const states = view.states(cues);
  for (const [index, cue] of cues.entries()) {
    const diff = isSnapshot(cue) && view.difference(cue)?.draw?.();
    if (diff) states[index]!.diff = await run.log.picture(`${name}-diff-${index + 1}`, diff);
  }
  return states;
}
