import path from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { distance } from "fastest-levenshtein";
import type * as z from "zod";
import { UsageError } from "../base/errors.js";
import { realPath } from "../base/paths.js";
import { didYouMean } from "../base/suggest.js";
import { capturesIn, capturesUsed } from "../dsl/captures.js";
import type { Cue } from "../dsl/cues.js";
import { quoted } from "../dsl/parts.js";
import { sayMissing } from "../dsl/schema-parts.js";
import type { Step } from "../dsl/steps.js";
import type { JourneyApp, SourceLine, ValidStep } from "../dsl/valid.js";
import { isWanted, tagCue, textsIn } from "../evidence/cues/kinds.js";
import { tagCand, tagStep, type Journey, type JourneyStep } from "../runner/journey.js";
import { folderFile, stepFile } from "./schema.js";

type Exports = Record<string, unknown>;

interface StepFault {
  index: number;
  message: string;
}

/** Turns a step file's exports into a journey, or throws a UsageError that lists every fault. */
export function validate(file: string, exports: Exports): Journey {
  const parsed = stepFile.safeParse(exports, { error: sayMissing });
  const faults = [...misspeltExports(exports), ...(parsed.error?.issues ?? []).map((issue) => explain(issue, exports))];
  const ofSteps = parsed.success ? faultsAmong(parsed.data.STEPS, parsed.data.APP?.lang) : [];
  faults.push(...ofSteps.map(({ index, message }) => `step ${index + 1}: ${message}`));
  if (parsed.success) faults.push(...faultsBeyondSteps(parsed.data));
  if (!parsed.success || faults.length > 0) {
    throw new UsageError([`${file} is not a valid step file:`, ...faults].join("\n  "));
  }
  const { STEPS, APP: app, POPUPS, NEVER, TAGS, VOLATILE, TIMEOUT_MS: timeoutMs } = parsed.data;
  const steps = STEPS.map((step, index) => ({
    ...loaded(step, VOLATILE),
    place: placeOf(file, (exports.STEPS as object[])[index]!),
  }));
  const journey = {
    steps,
    popups: POPUPS.map(tagCand),
    never: NEVER.map(tagCue),
    tags: TAGS.map((tag) => tag.replace("@", "")),
    timeoutMs,
    failsOnException: parsed.data.FAIL_ON_EXCEPTION,
    hasHooks: Boolean(parsed.data.SETUP ?? parsed.data.TEARDOWN),
  };
  return app ? { ...journey, app: startingAt(file, app) } : journey;
}

/** Validates an `APP` that is in no step file. */
export function validateApp(file: string, app: unknown): JourneyApp {
  const { data, error } = stepFile.shape.APP.unwrap().safeParse(app, { error: sayMissing });
  if (data) return startingAt(file, data);
  const faults = error.issues.map((issue) => `${dotted(["APP", ...issue.path])}: ${issue.message}`);
  throw new UsageError(`In ${path.basename(file)}, ${faults.join(" ")}`);
}

/** Validates steps that are in no step file. With any fault, it gives no steps. */
export function validateSteps(steps: readonly Step[], lang?: string): { steps: JourneyStep[]; faults: StepFault[] } {
  const { data, error } = stepFile.shape.STEPS.element.array().safeParse(steps, { error: sayMissing });
  if (!data)
    return { steps: [], faults: error.issues.map(({ path, message }) => ({ index: Number(path[0]), message })) };
  const faults = faultsAmong(data, lang);
  return { steps: faults.length > 0 ? [] : data.map((step) => loaded(step, [])), faults };
}

/** A step with its cues and targets tagged. Each pattern that it captures is a cue too. */
function loaded(step: ValidStep, volatile: ValidStep["volatile"]): JourneyStep {
  const patterns = Object.values(step.capture);
  return tagStep({
    ...step,
    cues: [...step.cues, ...patterns],
    volatile: [...step.volatile, ...volatile, ...patterns],
  });
}

function startingAt(file: string, app: JourneyApp): JourneyApp {
  // A path from the root may be another machine's, so on Windows it is given no drive.
  const fromFile = (given: string): string =>
    given.startsWith("/") ? path.posix.resolve(given) : path.resolve(path.dirname(file), given);
  const isAtHome = /^~(\/|$)/.test(app.cwd);
  const isPath = (word: string, index: number): boolean =>
    index === 0 ? word !== path.basename(word) : isAtHome && /^\.\.?(\/|$)/.test(word);
  const command = app.command?.map((word, index) => (isPath(word, index) ? fromFile(word) : word));
  const cwd = isAtHome ? app.cwd : fromFile(app.cwd);
  const url = app.url && { url: new URL(app.url, pathToFileURL(file)).href };
  return { ...app, ...url, command, cwd, home: app.home && fromFile(app.home) };
}

export function validateFolderFile(file: string, exports: Exports): void {
  const faults = folderFile.safeParse(exports).error?.issues.map(({ path, message }) => [...path, message].join(": "));
  const all = [...misspeltExports(exports), ...(faults ?? [])];
  if (all.length > 0) throw new UsageError([`${file} is not a valid folder setup:`, ...all].join("\n  "));
}

function faultsAmong(steps: ValidStep[], lang?: string): StepFault[] {
  const unread = steps.flatMap(({ cues }, index) => unreadable(cues, lang).map((message) => ({ index, message })));
  return [...uncaptured(steps), ...unread];
}

function uncaptured(steps: ValidStep[]): StepFault[] {
  const known: string[] = [];
  const faults: StepFault[] = [];
  for (const [index, step] of steps.entries()) {
    for (const name of capturesUsed(step).filter((each) => !known.includes(each)))
      faults.push({ index, message: `No earlier step captures "${name}".${didYouMean(name, known)}` });
    known.push(...Object.keys(step.capture));
  }
  return faults;
}

function faultsBeyondSteps({ NEVER, POPUPS, APP }: z.infer<typeof stepFile>): string[] {
  const early = Object.entries({ NEVER, POPUPS }).filter(([, value]) => capturesIn(value).length > 0);
  return [
    ...early.map(([name]) => `${name}: It applies before any step has captured a text, so it cannot use captured().`),
    ...unreadable(NEVER, APP?.lang).map((message) => `NEVER: ${message}`),
  ];
}

/** Text that the reader cannot read is never seen, so an `absent()` cue for it would pass any app. */
function unreadable(cues: readonly Cue[], lang = "eng"): string[] {
  if (lang !== "eng") return [];
  return textsIn(cues.map(tagCue).filter((cue) => !isWanted(cue)))
    .filter((text) => /[^\P{L}\p{Script=Latin}]{2}/u.test(String(text)))
    .map((text) => `English OCR cannot read ${quoted(text)}, so it would always be absent. Set APP's lang.`);
}

/** The journey's own line that made the step, though a helper called `Step`. An imported step is in its own file. */
function placeOf(journey: string, step: object): SourceLine | undefined {
  const stack = (step as Record<symbol, string | undefined>)[Symbol.for("cuestep.place")] ?? "";
  // The first two lines are the error's name and `Step` itself.
  const places = stack
    // Below Node's loader is only whatever imported the file.
    .replace(/\n.*node:internal\/modules\/[^]*/, "")
    // tsx wraps a CommonJS file in a function, and calls that from the file's last line.
    // The source map may give the function any name.
    .replace(/(\n +at (?:<anonymous> |\S+ \(.*ts:\d+:\d+\)).*)\n +at Object\.<anonymous> .*/, "$1")
    .split("\n")
    .slice(2)
    .flatMap((frame) => {
      const [, file, line] = /(?:at (?:async )?|\()((?:file:\/\/)?\/.*):(\d+):\d+\)?$/.exec(frame) ?? [];
      return file ? [{ file: file.startsWith("file:") ? fileURLToPath(file) : file, line: Number(line) }] : [];
    });
  const own = realPath(journey);
  return (
    places.findLast(({ file }) => file === own) ??
    places.findLast(({ file }) => !file.includes("/node_modules/")) ??
    places[0]
  );
}

/** A misspelt TEARDOWN would never run, and nothing else would say so. */
function misspeltExports(exports: Exports): string[] {
  const known = Object.keys(stepFile.shape);
  const lacking = known.filter((name) => name.length > 4 && !(name in exports));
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
