import type { TaggedCue } from "../evidence/cues/kinds.js";
import { cutOut } from "../evidence/cues/snapshot.js";
import type { View } from "../evidence/view.js";
import type { CueState } from "../log/events.js";
import type { Log } from "./log.js";
import type { Run } from "./run.js";
import type { Settled } from "./settled.js";

/** With `--update-snapshots`, stores each snapshot that does not match, once the step's other cues hold. */
export async function updateSnapshots(
  { session }: Run,
  cues: readonly TaggedCue[],
  settled: Settled,
): Promise<Settled> {
  const { view } = settled;
  if (!session.pictures.updating || !view.drawn) return settled;
  const unmet = cues.filter((cue) => !view.meets(cue));
  const stale = unmet.filter((cue) => cue.kind === "snapshot");
  if (stale.length === 0 || stale.length < unmet.length) return settled;
  for (const cue of stale)
    await session.pictures.store(cue.snapshot, cutOut(cue, view.observation, view.concealed.boxes).picture);
  const stored = stale.map(({ snapshot }) => `Stored ${snapshot}. Look at it: this run could not verify it.`);
  return {
    view: await session.read(view.observation, view.sought),
    warnings: [...settled.warnings, ...stored],
    storedSnapshots: true,
  };
}

/** The cues' states for the log, with a picture of the difference for each snapshot that does not match. */
export async function statesWithDiffs(
  log: Log,
  cues: readonly TaggedCue[],
  view: View,
  name: string,
): Promise<CueState[]> {
  const states = view.states(cues);
  for (const [index, cue] of cues.entries()) {
    const diff = view.resultOf(cue).difference?.draw?.();
    if (diff) states[index]!.diff = await log.picture(`${name}-diff-${index + 1}`, diff);
  }
  return states;
}
