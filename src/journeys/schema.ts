import * as z from "zod";
import { isBuiltin } from "../base/builtin-candidates.js";
import { isWebUrl } from "../base/urls.js";
import { exactly, fn, hasKey, ms, pattern, words } from "../dsl/schema-parts.js";
import { LINT_RULES } from "../dsl/steps.js";
import { ANY_WINDOW } from "../dsl/valid.js";
import { cueSchema, forbiddenSchema } from "../evidence/cues/kinds.js";
import { actionSchema } from "../session/actions/kinds.js";
import { doneOf, idOf } from "./short-step.js";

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
  cands: cands.optional(),
  actions: z.array(actionSchema).optional(),
  done: words.optional(),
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
  .superRefine((written, ctx) => {
    const { cands: table, actions, done, cues, check, exits, capture } = written;
    const fault = (key: string, message: string): void => ctx.addIssue({ code: "custom", path: [key], message });
    const expects = cues.length + Object.keys(capture).length > 0 || check !== undefined || exits;
    if (table && actions) fault("actions", "A step has `cands` or `actions`, not both.");
    if (!table && !actions && !expects) fault("cands", "Is missing. Give `cands`, `actions`, or something to expect.");
    if (done === undefined && (table || !expects))
      fault("done", table ? "Is missing." : "Is missing, and there is no cue to make it from.");
  })
  .transform(({ check, actions, ...rest }) => ({
    ...rest,
    cands:
      rest.cands ?? (actions?.length ? [{ id: idOf(actions), does: rest.goal, actions, when: [], once: true }] : []),
    done: rest.done ?? doneOf(rest.cues, rest.exits) ?? rest.goal,
    lintIgnore: [
      ...rest.lintIgnore,
      ...(rest.cands ? [] : ["no-way-out" as const]),
      ...(rest.done ? [] : ["phrase-not-a-cue" as const]),
    ],
    hasCheck: check !== undefined,
  }));

const url = words.trim().refine((text) => isWebUrl(text) || /^\.\.?\//.test(text), {
  error: ({ input }) =>
    `Must start with http://, https:// or file://, as in "http://127.0.0.1:3000", or be a path such as "./index.html". It is ${JSON.stringify(input)}.`,
});

const app = exactly({
  command: z
    .array(z.string(), 'Must be a list of the program and its arguments, such as ["./my-app", "--flag"].')
    .refine((command) => Boolean(command[0]), "Must name a program.")
    .optional(),
  window: pattern.optional(),
  url: url.optional(),
  env: z.record(z.string(), z.string().optional()).default({}),
  cwd: words.default("."),
  startMs: ms.default(30_000),
  lang: words.optional(),
  home: words.optional(),
  tree: z.boolean().optional(),
  tray: z.boolean().optional(),
})
  .refine((given) => given.window !== undefined || given.url !== undefined, {
    path: ["window"],
    error: "Is missing.",
    when: ({ value }) => typeof value === "object" && value !== null,
  })
  .transform((given) => ({ ...given, window: given.window ?? ANY_WINDOW }));

/** The exports of a step file. */
export const stepFile = z.object({
  STEPS: z.array(step).min(1, "Is empty. A journey needs at least one step."),
  APP: app.optional(),
  POPUPS: cands
    .refine((popups) => popups.every(({ when }) => when.length > 0), "Each needs a `when`, to know it by.")
    .default([]),
  NEVER: z.array(forbiddenSchema, 'Must be a list of texts, such as ["Error"].').default([]),
  FAIL_ON_EXCEPTION: z.boolean().optional(),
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
