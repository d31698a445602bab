import { z } from "zod";
import { isBuiltin } from "../builtin-candidates.js";
import { messageOf } from "../errors.js";
import { didYouMean } from "../suggest.js";
import { parseChord } from "./keys.js";

/** An object that refuses unknown keys, and suggests the key that was meant. */
function exactly<Shape extends z.ZodRawShape>(shape: Shape): z.ZodObject<Shape, z.core.$strict> {
  const known = Object.keys(shape);
  const unknown = (key: string): string =>
    `Unknown key "${key}".${didYouMean(key, known) || ` The keys are: ${known.join(", ")}.`}`;
  return z.strictObject(shape, {
    error: (issue) => (issue.code === "unrecognized_keys" ? issue.keys.map(unknown).join(" ") : undefined),
  });
}

/** A day. Timers overflow at 25 days, and then fire at once. */
const LONGEST_MS = 86_400_000;

const ms = z.number().min(0).max(LONGEST_MS);
const words = z.string().regex(/\S/, "Must not be empty.");
const fn = z.custom<unknown>((value) => typeof value === "function", "Must be a function.");
const pattern = z.union([words, z.instanceof(RegExp)], "Must be a string that is not empty, or a RegExp.");
const cue = z.union([pattern, exactly({ absent: pattern })], "A cue is a string, a RegExp or absent(...).");
const point = exactly({ x: z.number().min(0), y: z.number().min(0) });

const chord = z.string().superRefine((written, ctx) => {
  try {
    parseChord(written);
  } catch (error) {
    ctx.addIssue(messageOf(error));
  }
});

const typed = z
  .string()
  .transform((text) => text.replaceAll(/\r\n?/g, "\n"))
  .refine((text) => !/[^\P{Cc}\n\t]|\p{Cs}/u.test(text), "Holds a control character. Use press() for keys.");

const action = z.discriminatedUnion(
  "type",
  [
    exactly({ type: z.literal("press"), keys: z.array(chord).min(1, "press() needs a key.") }),
    exactly({ type: z.literal("typeText"), text: typed }),
    exactly({ type: z.literal("click"), target: point }),
    exactly({ type: z.literal("wait"), ms }),
    exactly({ type: z.literal("focus"), window: pattern }),
  ],
  'Must be an action, such as press("enter") or typeText("text").',
);

const cand = exactly({
  id: words.refine((id) => !isBuiltin(id), {
    error: (issue) => `The id "${String(issue.input)}" is reserved: every table gets it. Choose another.`,
  }),
  does: words,
  actions: z.array(action),
  when: z.array(cue).default([]),
  once: z.boolean().default(false),
});

const cands = z.array(cand).superRefine((table, ctx) => {
  table.forEach(({ id }, index) => {
    if (table.findIndex((other) => other.id === id) === index) return;
    ctx.addIssue({ code: "custom", path: [index, "id"], message: `Duplicate id "${id}". Each must be unique.` });
  });
});

const step = exactly({
  goal: words,
  cands,
  done: words,
  cues: z.array(cue).default([]),
  settleMs: ms.default(2000),
  holdMs: ms.default(0),
  tries: z.int().min(1).default(3),
  check: fn.optional(),
  optional: z.boolean().default(false),
}).transform(({ check, ...rest }) => ({ ...rest, hasCheck: check !== undefined }));

const app = exactly({
  command: z
    .array(z.string(), 'Must be a list of the program and its arguments, such as ["./my-app", "--flag"].')
    .refine((command) => Boolean(command[0]), "Must name a program.")
    .optional(),
  window: pattern,
  env: z.record(z.string(), z.string().optional()).default({}),
  cwd: words.default("."),
  startMs: ms.default(30_000),
  lang: words.optional(),
});

/** The exports of a step file. */
export const stepFile = z.object({
  STEPS: z.array(step).min(1, "Is empty. A journey needs at least one step."),
  APP: app.optional(),
  SETUP: fn.optional(),
  TEARDOWN: fn.optional(),
});
