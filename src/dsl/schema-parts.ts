import * as z from "zod";
import { didYouMean } from "../base/suggest.js";
import { CALL_FAULT } from "./extra-arguments.js";
import { ROLES, type Container } from "./widgets.js";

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
export function byForm<T>(choose: (value: unknown) => z.ZodType<T>): z.ZodType<T> {
  return z.unknown().transform((value, ctx) => {
    const parsed = choose(value).safeParse(value, { error: sayMissing });
    for (const { message, path } of parsed.error?.issues ?? []) ctx.addIssue({ code: "custom", message, path });
    return parsed.data as T;
  });
}

export function sayMissing(issue: { input?: unknown }): string | undefined {
  return issue.input === undefined ? "Is missing." : undefined;
}

export function hasKey(value: unknown, ...keys: string[]): boolean {
  return typeof value === "object" && value !== null && keys.some((key) => key in value);
}

export const corner = { x: z.number().min(0), y: z.number().min(0) };
export const sides = { width: z.number().min(1), height: z.number().min(1) };
export const relativeTo = z.enum(["screen", "window"]).optional();
export const region = exactly({ ...corner, ...sides, relativeTo });

export const role = z.enum(ROLES, {
  error: ({ input }) => {
    if (input === undefined) return "Is missing.";
    const written = JSON.stringify(input) ?? "That";
    return `${written} is no role.${didYouMean(written.slice(1, -1), [...ROLES]) || ` The roles are: ${ROLES.join(", ")}.`}`;
  },
});
export const widgetName = { role, name: pattern.optional() };
export const count = z.int().min(0).optional();

const inWindow = exactly({ window: pattern });
const inWidget = exactly(widgetName);
const neither = z.never('Must be a widget, such as { role: "dialog", name: "Settings" }, or { window: "title" }.');
export const container = byForm<Container>((value) =>
  hasKey(value, "window") ? inWindow : hasKey(value, "role", "name") ? inWidget : neither,
);

/** The keys that say which of several places a target means. */
export const choosing = {
  near: pattern.optional(),
  nth: z.int().min(1, "Counts from 1.").optional(),
  offset: exactly({ x: z.number(), y: z.number() }).optional(),
  in: container.optional(),
};
