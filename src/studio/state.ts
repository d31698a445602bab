import path from "node:path";
import { portablePath } from "../base/paths.js";
import type { Secrets } from "../secrets/secrets.js";
import type { Debugger } from "./debugger.js";
import type { Draft } from "./draft.js";
import type { BlockState, JourneyState, State } from "./protocol.js";
import type { Workbench } from "./workbench.js";

/** All that the page shows, but for the picture. No secret is in it. */
export function stateOf(workbench: Workbench, secrets: Secrets): State {
  const { draft, journeys, notice, isRecording, debugger: own } = workbench;
  return {
    project: path.basename(process.cwd()),
    journeys,
    secrets: [...secrets.values.keys()],
    journey: draft && journeyOf(draft, own, secrets.mask),
    app: own.state,
    isRecording,
    isTyping: own.live?.recorder.isTyping ?? false,
    suggestions: own.live?.writer.suggestions ?? [],
    notice: notice && { ...notice, text: secrets.mask(notice.text) },
    timeline: own.timeline.version,
  };
}

function journeyOf(draft: Draft, { timeline, loaded }: Debugger, mask: Secrets["mask"]): JourneyState {
  const { file, version, cursor, isSaved, canUndo, canRedo, hasConflict, whyReadOnly } = draft;
  const written = draft.blocks.map((block, at): BlockState => {
    const source = draft.sourceOf(block);
    const editable = mask(source) === source ? source : undefined;
    return {
      title: mask(block.title),
      details: block.details.map(mask),
      source: editable,
      ...(at <= cursor && timeline.resultOf(source)),
    };
  });
  const steps = loaded?.journey.steps ?? [];
  const blocks = whyReadOnly
    ? steps.map(({ goal }) => ({ title: mask(goal), details: [], ...timeline.resultOf(goal) }))
    : written;
  return { name: portablePath(file), version, blocks, cursor, isSaved, canUndo, canRedo, hasConflict, whyReadOnly };
}
