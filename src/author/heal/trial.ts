import type { ValidStep } from "../../dsl/valid.js";
import { Code, Source, codeOf, print } from "../write/source.js";
import { candOf, importPath } from "../write/step-file.js";
import { rewordedStep } from "./edit.js";
import type { Mend } from "./mend.js";

/** A step file that is `file` with one step mended. It tries out a step that `file` imports, and leaves that untouched. */
export function trialOf(file: string, index: number, step: ValidStep, { cand, reworded }: Mend): string {
  const source = new Source();
  const from = print(codeOf(importPath(file, file)));
  const { cues, done } = rewordedStep(step, reworded);
  // A short step has `actions` in place of `cands`, and may have no `done`.
  const changes = {
    ...(cand && {
      cands: step.cands.with(cand.at, cand.now).map((each) => candOf(source, each)),
      actions: new Code("undefined"),
    }),
    cues: reworded.length > 0 ? cues.map((cue) => source.cue(cue)) : undefined,
    done,
  };
  return [
    `${print(
      new Code(
        "import {",
        [...source.used].map((name) => new Code(name)),
        '} from "cuestep"',
      ),
    )};`,
    `import { STEPS as OLD } from ${from};`,
    `export * from ${from};`,
    `export const STEPS = OLD.with(${index}, { ...OLD[${index}], ...${print(codeOf(changes))} });\n`,
  ].join("\n");
}
