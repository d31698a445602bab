import { z } from "zod";
import { isBuiltin } from "../base/builtin-candidates.js";
import { exactly, fn, hasKey, ms, pattern, words } from "../dsl/schema-parts.js";
import { LINT_RULES } from "../dsl/steps.js";
import { cueSchema, forbiddenSchema } from "../evidence/cues/kinds.js";
import { actionSchema } from "../session/actions/kinds.js";

const cand = exactly({
  id: words.refine((id) => !isBuiltin(id), {
    error: (issue) => `The id "${String(issue.input)}" is reserved: every table gets it. Choose another.`,
  }),
  does: words,
  actions: z.array(actionSchema),
  when: z
    .array(
      cueSchema.refine((each) => !hasKey(each, "never"), "never() belongs in a step's cues. In `when`, use absent()."),
    )
    .default([]),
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
  cues: z.array(cueSchema).default([]),
  settleMs: ms.default(2000),
  holdMs: ms.default(0),
  tries: z.int().min(1).default(3),
  check: fn.optional(),
  stays: z.boolean().default(false),
  optional: z.boolean().default(false),
  capture: z.record(z.string().regex(/^\w+$/), z.instanceof(RegExp, { error: "Must be a RegExp." })).default({}),
  exits: z.boolean().default(false),
  volatile: z.array(pattern).default([]),
  lintIgnore: z.array(z.enum(LINT_RULES)).default([]),
})
  .refine(
    ({ exits, cues, holdMs, capture }) =>
      !exits || (cues.every((cue) => hasKey(cue, "never")) && holdMs + Object.keys(capture).length === 0),
    "A step with `exits` leaves no window to read, so it takes no cues but never(), and no holdMs or capture.",
  )
  .transform(({ check, ...rest }) => ({ ...rest, hasCheck: check !== undefined }));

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
  home: words.optional(),
});

/** The exports of a step file. */
export const stepFile = z.object({
  STEPS: z.array(step).min(1, "Is empty. A journey needs at least one step."),
  APP: app.optional(),
  POPUPS: cands
    .refine((popups) => popups.every(({ when }) => when.length > 0), "Each needs a `when`, to know it by.")
    .default([]),
  NEVER: z.array(forbiddenSchema, 'Must be a list of texts, such as ["Error"].').default([]),
  TAGS: z.array(z.string().regex(/^@?[^\s@]+$/, "A tag is one word.")).default([]),
  VOLATILE: z.array(pattern).default([]),
  TIMEOUT_MS: ms.min(1).optional(),
  SETUP: fn.optional(),
  TEARDOWN: fn.optional(),
});

/** The exports of a folder's `_setup.ts`. */
export const folderFile = stepFile
  .pick({ SETUP: true, TEARDOWN: true })
  .refine(({ SETUP, TEARDOWN }) => SETUP ?? TEARDOWN, "It exports neither SETUP nor TEARDOWN.");
