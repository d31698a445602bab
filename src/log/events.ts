import * as z from "zod";
import { STATUS_OF, type HaltReason } from "../base/halt.js";

const count = z.int().min(0);
const ordinal = z.int().min(1);
const score = z.number().min(0).max(1).nullable().describe("The judge's score, or null where it gave none.");
const shot = z.string().nullable().describe("A screenshot, relative to the log's folder.");
const warnings = z.array(z.string());
const box = z.object({ x: z.number(), y: z.number(), width: z.number(), height: z.number() });

const tree = z
  .array(z.string())
  .optional()
  .describe("The widgets that showed, one to a line, where the tree was read.");

const usage = z.object({ calls: count, input_tokens: count, output_tokens: count }).partial();
const spent = usage.optional().describe("What this answer of a model cost.");

const cue = z.object({
  cue: z.string().describe("The text, or a RegExp as /source/flags. With a `kind`, the cue in words."),
  kind: z.string().optional().describe("Set for a cue that is neither plain text nor a snapshot."),
  want: z.boolean().describe("False for an absent() or never() cue."),
  seen: z.boolean(),
  box: box.nullable(),
  closest: z.string().optional().describe("For a missing cue, the line on the screen most like it."),
  likely: z.string().optional().describe("For unwanted text that is seen but was not read exactly, what was read."),
  hiddenWindow: z.string().optional().describe("For unwanted text, the title of the hidden window that has it."),
  unknown: z.string().optional().describe("For a cue that is not seen, why that proves nothing."),
  actual: z.string().optional().describe("For a cue that is not met, the real state, order or count, in sentences."),
  differs: z.string().optional().describe("For a snapshot that does not match, how it differs."),
  diff: z.string().optional().describe("A picture of that difference, relative to the log's folder."),
});

const suite = z.object({
  id: z.string().describe("The same on every shard of one suite."),
  index: ordinal.describe("This run's place in the whole suite."),
  runs: ordinal.describe("The runs of all shards together."),
  shard: ordinal,
  shards: ordinal,
});

const common = {
  v: z.literal(1),
  t: z.number().describe("Seconds since the epoch."),
  run: z.string(),
};
const ofTry = { ...common, step: ordinal, try: ordinal };

/** Fields that are optional here may be lacking in a log that another program wrote. */
export const event = z.discriminatedUnion("event", [
  z.object({
    ...common,
    event: z.literal("start"),
    stepfile: z.string(),
    steps: count,
    judge: z.string(),
    goals: z.array(z.string()).optional(),
    fromStep: ordinal.optional(),
    name: z.string().optional().describe("The step file, relative to the folder that cuestep was run in."),
    rerun: z.string().optional().describe("For a plain-language journey, the argument that runs this scenario alone."),
    places: z
      .array(z.object({ file: z.string(), line: ordinal }).nullable())
      .optional()
      .describe("Where each step is."),
    tags: z.array(z.string()).optional(),
    lock: z.enum(["lock", "frozen"]).optional(),
    role: z.literal("home").optional().describe("The run only prepared a home for other journeys."),
    suite: suite.optional(),
    traceId: z.string().optional().describe("The trace id that the app is given in its environment."),
    commit: z.string().optional().describe("The git commit that the step file's repository was at."),
    cwd: z.string().optional().describe("The folder that cuestep was run in."),
    command: z.array(z.string()).optional().describe("The app's command."),
    url: z.string().optional().describe("A web app's first page, with no password or query."),
    postconditions: z.array(z.string()).optional().describe("Each step's `done`."),
    box: z.boolean().optional().describe("It ran through `cuestep box run`, which `flags` are then for."),
    flags: z.array(z.string()).optional().describe("The flags that run this journey again in the same way."),
    warnings: warnings.optional(),
  }),
  z.object({
    ...common,
    event: z.literal("recording"),
    video: z.string().describe("The recording, relative to the log's folder. It may since have been removed."),
    firstFrame: z.number().describe("When its first frame was taken, in seconds since the epoch."),
  }),
  z.object({
    ...ofTry,
    event: z.literal("choice"),
    goal: z.string(),
    id: z.string(),
    confidence: z.number().min(0).max(1),
    table: z.array(z.string()),
    does: z.array(z.string()).optional().describe("What each row of the table does."),
    shot: shot.optional(),
    usage: spent,
  }),
  z.object({
    ...ofTry,
    event: z.literal("act"),
    id: z.string(),
    actions: z.array(z.unknown()).describe("As the step file wrote them, with secrets by name."),
    ms: z.number(),
    leadMs: z.number().optional().describe("How much of `ms` went by before the first input, as on finding a target."),
    points: z
      .array(z.object({ x: z.number(), y: z.number() }))
      .optional()
      .describe("Where the pointer acted, in order."),
  }),
  z.object({
    ...ofTry,
    event: z.literal("verify"),
    done: z.string(),
    p: score,
    ok: z.boolean().describe("Whether the run goes on to the next step."),
    cues: z.array(cue),
    screen: z.string(),
    shot,
    tree,
    warnings,
    outcome: z.enum(["passed", "flaky", "unverified", "unmet"]).optional(),
    weak: z
      .enum(["no-effect", "typed-text"])
      .optional()
      .describe("Why the cues, which hold, say little of the action."),
    ms: z.number().optional().describe("Time since the step began."),
    captured: z.record(z.string(), z.string()).optional(),
    usage: spent,
  }),
  z.object({
    ...common,
    event: z.literal("popup"),
    step: ordinal,
    id: z.string(),
    actions: z.array(z.unknown()),
    shot,
  }),
  z.object({ ...common, event: z.literal("skip"), step: ordinal, detail: z.string(), ms: z.number() }),
  z.object({
    ...common,
    event: z.literal("halt"),
    step: ordinal,
    reason: z.enum(Object.keys(STATUS_OF) as HaltReason[]),
    detail: z.string(),
    p: score,
    screen: z.string(),
    shot,
    cues: z.array(cue).optional(),
    tree,
    changes: z
      .object({ appeared: z.array(z.string()), gone: z.array(z.string()) })
      .optional()
      .describe("The lines that differ from before the last input."),
    nearby: z.array(z.string()).optional().describe("The lines around the last target."),
  }),
  z.object({
    ...common,
    event: z.literal("end"),
    status: z.enum(["passed", "unverified", "failed", "broken"]),
    ms: z.number(),
    usage,
    warnings: warnings.optional(),
    secretShown: z.boolean().optional().describe("The app showed a secret, so no recording is kept or shared."),
  }),
]);

export type LogEvent = z.infer<typeof event>;
export type EventOf<Name extends LogEvent["event"]> = Extract<LogEvent, { event: Name }>;
export type CueState = z.infer<typeof cue>;
export type Usage = z.infer<typeof usage>;
export type Status = EventOf<"end">["status"];

/** An event before the writer stamps it. */
export type NewEvent<Each = LogEvent> = Each extends unknown ? Omit<Each, keyof typeof common> : never;

/** The schema of one line of a log. It allows unknown fields, since later releases add some. */
export function jsonSchema(): object {
  return { title: "One event of a cuestep run log", ...z.toJSONSchema(event, { io: "input", target: "draft-7" }) };
}
