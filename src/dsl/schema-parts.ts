import { z } from "zod";
import { didYouMean } from "../suggest.js";
import type { Cue, NeverCue, RegionCue, TextCue } from "./cues.js";
import { CALL_FAULT } from "./extra-arguments.js";
import type { Target } from "./targets.js";

/** An object that refuses unknown keys, and suggests the key that was meant. */
export function exactly<Shape extends z.ZodRawShape>(shape: Shape): z.ZodObject<Shape, z.core.$strict> {
  const known = Object.keys(shape);
  const unknown = (key: string): string =>
    `Unknown key "${key}".${didYouMean(key, known) || ` The keys are: ${known.join(", ")}.`}`;
  return z.strictObject(shape, {
    error(issue) {
      if (issue.code !== "unrecognized_keys") return undefined;
      return (issue.input?.[CALL_FAULT] as string | undefined) ?? issue.keys.map(unknown).join(" ");
    },
  });
}

/** A day. Timers overflow at 25 days, and then fire at once. */
const LONGEST_MS = 86_400_000;

export const ms = z.number().min(0).max(LONGEST_MS);
export const text = z
  .string()
  .regex(/^[^\uFFFD]*$/, "Holds a character that was not saved as UTF-8. Save the file as UTF-8.");
export const words = text.regex(/\S/, "Must not be empty.");
export const fn = z.custom<unknown>((value) => typeof value === "function", "Must be a function.");
export const pattern = z.union([words, z.instanceof(RegExp)], "Must be a string that is not empty, or a RegExp.");

/** Validates a value by the schema that `choose` gives for it, so that an error speaks of the form that was meant. */
function byForm<T>(choose: (value: unknown) => z.ZodType<T>): z.ZodType<T> {
  return z.unknown().transform((value, ctx) => {
    const parsed = choose(value).safeParse(value, { error: sayMissing });
    for (const { message, path } of parsed.error?.issues ?? []) ctx.addIssue({ code: "custom", message, path });
    return parsed.data as T;
  });
}

export function sayMissing(issue: { input?: unknown }): string | undefined {
  return issue.input === undefined ? "Is missing." : undefined;
}

function has(value: unknown, ...keys: string[]): boolean {
  return typeof value === "object" && value !== null && keys.some((key) => key in value);
}

const at = { x: z.number().min(0), y: z.number().min(0) };
const size = { width: z.number().min(1), height: z.number().min(1) };
const relativeTo = z.enum(["screen", "window"]).optional();
const region = exactly({ ...at, ...size, relativeTo });

const regionCue = exactly({ text: pattern, region });
const textCue = byForm<TextCue | RegionCue>((value) => (has(value, "text", "region") ? regionCue : pattern));
const snapshotCue = exactly({
  snapshot: words.endsWith(".png", "Must name a .png file."),
  region: region.optional(),
  masks: z.array(exactly({ ...at, ...size })).optional(),
  tolerance: z.number().min(0).lt(1, "Is a share of the pixels: 0.01 is 1%.").optional(),
});
const neverCue = exactly({ never: textCue });
export const cue = byForm<Cue>((value) => {
  if (has(value, "absent")) return exactly({ absent: textCue });
  if (has(value, "never")) return neverCue;
  return has(value, "snapshot") ? snapshotCue : textCue;
});
/** An entry of `NEVER`, which may or may not be wrapped in `never()`. */
export const forbidden = byForm<NeverCue>((value) =>
  has(value, "never") ? neverCue : textCue.transform((never) => ({ never })),
);

const choosing = {
  near: pattern.optional(),
  nth: z.int().min(1, "Counts from 1.").optional(),
  offset: exactly({ x: z.number(), y: z.number() }).optional(),
};
export const target = byForm<Target>((value) => {
  if (has(value, "x", "y")) return exactly({ ...at, relativeTo });
  if (has(value, "image")) return exactly({ image: words, ...choosing });
  if (has(value, "label")) return exactly({ label: pattern, ...choosing });
  if (has(value, "menuItem")) return exactly({ menuItem: pattern, ...choosing });
  if (has(value, "field")) return exactly({ field: pattern, ...choosing });
  return typeof value === "object" && !(value instanceof RegExp) ? exactly({ text: pattern, ...choosing }) : pattern;
});
