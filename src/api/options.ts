import * as z from "zod";
import type { Size } from "../base/boxes.js";
import { UsageError, messageOf } from "../base/errors.js";
import { Halt } from "../base/halt.js";
import { DESKTOPS, DESKTOP_NAMES, type DesktopName } from "../desktop/registry.js";
import { byForm, exactly, fn, hasKey, sayMissing } from "../dsl/schema-parts.js";
import { JUDGE_NAMES } from "../judge/index.js";
import { secretVariablesIn, variableFor } from "../secrets/load.js";
import type { Shard } from "../suite/shard.js";
import { positiveInteger, regExp, screenScale, screenSize, shardOf, timeLimit } from "../suite/values.js";

/** An option that takes what its flag does, or the value that that text stands for. */
function likeFlag<T>(
  parse: (text: string) => T,
  asText: (value: never) => string = String,
): z.ZodOptional<z.ZodType<T | undefined>> {
  return z
    .unknown()
    .transform((value, ctx) => {
      try {
        // CI systems write a variable that is not set as an empty one.
        return value === "" ? undefined : parse(typeof value === "string" ? value : asText(value as never));
      } catch (error) {
        ctx.addIssue(messageOf(error));
        return z.NEVER;
      }
    })
    .optional();
}

const flag = z.boolean().optional();
const file = z.string().optional();
const pattern = byForm((value) => (value instanceof RegExp ? z.instanceof(RegExp) : likeFlag(regExp))).optional();
const signal = z.instanceof(AbortSignal).optional();
const desktops = Object.fromEntries(
  DESKTOP_NAMES.map((name) => [name, likeFlag((text) => DESKTOPS[name].parse(text))]),
);

/** The options of both `run` and `launch`. */
export const COMMON_OPTIONS = {
  ...(desktops as Record<DesktopName, z.ZodOptional<z.ZodType<string | undefined>>>),
  native: flag,
  size: likeFlag(screenSize, (size: Size) => `${size.width}x${size.height}`),
  scale: likeFlag(screenScale),
  wayland: flag,
  strict: flag,
  secretsDir: file,
  secrets: z.record(z.string(), z.string()).optional(),
  signal,
};

export const RUN_OPTIONS = {
  ...COMMON_OPTIONS,
  judge: z.enum(JUDGE_NAMES).optional(),
  judgeModel: z.string().optional(),
  judgeTimeout: likeFlag(timeLimit),
  ...{ mock: flag, lock: flag, frozen: flag, updateSnapshots: flag, keep: flag, bail: flag },
  ...{ record: flag, recordFailures: flag, saveHome: file, runsDir: file, junit: file },
  fromStep: likeFlag(positiveInteger),
  tag: z
    .union([z.string().transform((tag) => [tag]), z.array(z.string())], "Give a tag, or a list of them.")
    .optional(),
  grep: pattern,
  grepInvert: pattern,
  workers: likeFlag(positiveInteger),
  shard: likeFlag(shardOf, (shard: Shard) => `${shard.index}/${shard.count}`),
  repeat: likeFlag(positiveInteger),
  timeout: likeFlag(timeLimit),
  sentryDsn: z.string().optional(),
  forceQuitSignal: signal,
  onEvent: fn.optional(),
  reporter: z.unknown().optional(),
};

/** The options that are set, parsed. Throws a UsageError that names each one that is unknown or wrong. */
export function parseOptions<Shape extends z.ZodRawShape>(
  call: string,
  shape: Shape,
  options: unknown,
): z.infer<z.ZodObject<Shape>> {
  const fromEnvironment = DESKTOP_NAMES.map((name) => [name, process.env[DESKTOPS[name].flag.variable ?? ""]] as const);
  const given = hasKey(options, ...DESKTOP_NAMES)
    ? options
    : { ...Object.fromEntries(fromEnvironment), ...(options as object) };
  const { data, error } = exactly(shape).safeParse(given, { error: sayMissing });
  if (error) {
    const faults = error.issues.map(({ path, message }) => [...path, message].join(": "));
    throw new UsageError([`${call}() was given options that it cannot use:`, ...faults].join("\n  "));
  }
  return Object.fromEntries(Object.entries(data).filter(([, value]) => value !== undefined)) as typeof data;
}

/** The secrets in the environment, and those that the caller gave. */
export function secretVariablesWith(secrets: Record<string, string> = {}): Map<string, string> {
  const given = Object.entries(secrets).map(([name, value]) => [variableFor(name), value] as const);
  return new Map([...secretVariablesIn(process.env), ...given]);
}

/** A signal that follows the caller's until it is released, but whose reason is always a `Halt`. */
export function asInterrupt(signal: AbortSignal | undefined): { signal: AbortSignal; release: () => void } {
  const own = new AbortController();
  const abort = (): void => {
    const reason: unknown = signal!.reason;
    own.abort(
      reason instanceof Halt ? reason : new Halt("interrupted", `Interrupted by its signal: ${messageOf(reason)}`),
    );
  };
  if (signal?.aborted) abort();
  signal?.addEventListener("abort", abort);
  return { signal: own.signal, release: () => signal?.removeEventListener("abort", abort) };
}
