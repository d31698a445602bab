import path from "node:path";
import { distance } from "fastest-levenshtein";
import type { z } from "zod";
import { UsageError } from "../errors.js";
import { didYouMean } from "../suggest.js";
import type { Journey } from "./journey.js";
import { stepFile } from "./schema.js";

type Exports = Record<string, unknown>;

/** Turns a step file's exports into a journey, or throws a UsageError that lists every fault. */
export function validate(file: string, exports: Exports): Journey {
  const parsed = stepFile.safeParse(exports, {
    error: (issue) => (issue.input === undefined ? "Is missing." : undefined),
  });
  const faults = [...misspeltExports(exports), ...(parsed.error?.issues ?? []).map((issue) => explain(issue, exports))];
  if (!parsed.success || faults.length > 0) {
    throw new UsageError([`${file} is not a valid step file:`, ...faults].join("\n  "));
  }
  const { STEPS: steps, APP: app } = parsed.data;
  if (!app) return { steps };
  const fromFile = (relative: string): string => path.resolve(path.dirname(file), relative);
  const command = app.command?.map((word, index) => (index === 0 && word.includes("/") ? fromFile(word) : word));
  return { steps, app: { ...app, command, cwd: fromFile(app.cwd) } };
}

/** A misspelt TEARDOWN would never run, and nothing else would say so. */
function misspeltExports(exports: Exports): string[] {
  const known = Object.keys(stepFile.shape);
  const lacking = known.filter((name) => name.length > 3 && !(name in exports));
  return Object.keys(exports)
    .filter((name) => name === name.toUpperCase() && !known.includes(name))
    .flatMap((name) => {
      const meant = lacking.find((other) => distance(name, other) <= (other.length > 5 ? 2 : 1));
      return meant ? [`Unknown export "${name}". Did you mean "${meant}"?`] : [];
    });
}

function explain(issue: z.core.$ZodIssue, exports: Exports): string {
  const [name, index, ...rest] = issue.path;
  if (name === "STEPS" && exports.STEPS === undefined) {
    const others = Object.keys(exports).filter((other) => !(other in stepFile.shape));
    const instead = didYouMean("STEPS", others) ? ' Did you mean "STEPS"?' : "";
    return `It does not export STEPS${others.length > 0 ? `, only ${others.join(", ")}` : ""}.${instead}`;
  }
  if (name !== "STEPS" || typeof index !== "number") return `${dotted(issue.path)}: ${issue.message}`;
  const goal = (exports.STEPS as ({ goal?: unknown } | undefined)[])[index]?.goal;
  const step = `step ${index + 1}${typeof goal === "string" ? ` (${JSON.stringify(goal)})` : ""}`;
  return `${step}${rest.length > 0 ? `, ${dotted(rest)}` : ""}: ${issue.message}`;
}

function dotted(keys: PropertyKey[]): string {
  return keys.map((key, at) => (typeof key === "number" ? `[${key}]` : `${at > 0 ? "." : ""}${String(key)}`)).join("");
}
