import { appCode } from "../../author/write/app.js";
import { Code, Source, codeOf, comment, print } from "../../author/write/source.js";
import { importPath } from "../../author/write/step-file.js";
import type { JourneyApp } from "../../dsl/valid.js";
import { writtenStep, type Journey } from "../../runner/journey.js";
import type { Lead } from "../start.js";
import type { PlainStep } from "./steps.js";

export interface Draft {
  file: string;
  about: string;
  app: JourneyApp;
  lead?: Lead;
  steps: PlainStep[];
  failsOnException?: boolean;
}

export function stepFileOf({ file, about, app, lead, steps, failsOnException }: Draft): string {
  const source = new Source();
  const isImported = lead !== undefined && lead.line === undefined;
  const codes = [...(lead && !isImported ? stepsOfSentences(lead.journey) : []), ...steps].map(
    ({ goal, actions, cues, ...rest }) =>
      source.call("Step", {
        goal,
        actions: actions.length > 0 ? source.actions(actions) : undefined,
        cues: cues.map((cue) => source.cue(cue)),
        ...rest,
      }),
  );
  const exported = `export const APP = ${print(appCode(source, app, file), "", 19)};`;
  const names = [...source.used].sort().map((name) => new Code(name));
  const from = isImported && print(codeOf(importPath(file, lead.file)));
  const parts = [
    [
      comment(about),
      `${print(new Code("import {", names, '} from "cuestep"'))};`,
      from && `import { STEPS as BEFORE } from ${from};`,
    ],
    // Its hooks and pop-ups apply here too.
    [from && `export * from ${from};`, exported, failsOnException && "export const FAIL_ON_EXCEPTION = true;"],
    ["export const STEPS = [", from && "  ...BEFORE,", ...codes.map((code) => `  ${print(code, "  ")},`), "];"],
  ];
  return `${parts.map((lines) => lines.filter(Boolean).join("\n")).join("\n\n")}\n`;
}

/** A plain-language journey cannot be imported. Each run of its actions is a step, with what is expected next. */
function stepsOfSentences({ steps }: Journey): PlainStep[] {
  const plain: PlainStep[] = [];
  for (const { goal, cands, cues, settleMs } of steps.map(writtenStep)) {
    const actions = [...(cands[0]?.actions ?? [])];
    const last = plain.at(-1);
    if (last?.cues.length === 0) Object.assign(last, { actions: [...last.actions, ...actions], cues, settleMs });
    else plain.push({ goal, actions, cues: [...cues], settleMs });
  }
  const kept = plain.filter(({ actions, cues }) => actions.length + cues.length > 0);
  return kept.map((step) => (step.cues.length > 0 ? step : { ...step, cues: [/\S/], stays: true }));
}
