import { LINT_RULES, type LintRule } from "../dsl/steps.js";
import type { Journey } from "../runner/journey.js";
import { RULES, plainSecret } from "./rules.js";

export interface Finding {
  /** Where the step is written, which for a shared step is not the journey's own file. */
  file: string;
  line?: number;
  /** Left out for a pop-up. */
  step?: number;
  rule: LintRule;
  message: string;
}

export function lint(file: string, { steps, popups }: Journey, secrets: ReadonlyMap<string, string>): Finding[] {
  const ofSteps = steps.flatMap((step, index) =>
    LINT_RULES.filter((rule) => !step.lintIgnore.includes(rule)).flatMap((rule) =>
      RULES[rule](step, secrets).map((message) => ({ file, ...step.place, step: index + 1, rule, message })),
    ),
  );
  const ofPopups = popups.flatMap((popup) => plainSecret(popup, "", secrets));
  return [...ofSteps, ...ofPopups.map((message): Finding => ({ file, rule: "plain-secret", message }))];
}
