import { statSync } from "node:fs";
import { homedir } from "node:os";
import path from "node:path";
import { InvalidArgumentError, Option, type Command } from "commander";
import type { Size } from "../desktop/x11/services.js";
import { messageOf } from "../errors.js";
import type { Shard } from "../suite/shard.js";

export const DEFAULT_SIZE: Size = { width: 1440, height: 1080 };
export const DEFAULT_JUDGE_MS = 25_000;
const SMALLEST_SIDE = 100;
const LARGEST_SIDE = 8192;

export function positiveInteger(text: string): number {
  if (!/^[1-9]\d{0,8}$/.test(text.trim())) throw new InvalidArgumentError("Give a whole number, from 1 up.");
  return Number(text);
}

export function screenSize(text: string): Size {
  const [width = 0, height = 0] = /^(\d+)x(\d+)$/i.exec(text)?.slice(1).map(Number) ?? [];
  if (Math.min(width, height) < SMALLEST_SIDE || Math.max(width, height) > LARGEST_SIDE) {
    throw new InvalidArgumentError(`Give WxH, such as 1440x1080, each from ${SMALLEST_SIDE} to ${LARGEST_SIDE}.`);
  }
  return { width, height };
}

export function displayName(text: string): string {
  if (!/^[\w.-]*:\d+(\.\d+)?$/.test(text)) throw new InvalidArgumentError("Give an X display, such as :99.");
  return text;
}

/** For a flag that an environment variable can set: CI systems write one that is not set as an empty one. */
export function unlessEmpty<T>(parse: (text: string) => T): (text: string) => T | "" {
  return (text) => (text === "" ? "" : parse(text));
}

export function wholeNumber(text: string): number {
  return text === "0" ? 0 : positiveInteger(text);
}

const MS_IN = { ms: 1, s: 1000, m: 60_000, h: 3_600_000, d: 86_400_000 };

export function span(text: string): number {
  const [, amount, unit = "ms"] = /^(\d+(?:\.\d+)?)(ms|s|m|h|d)?$/.exec(text) ?? [];
  const ms = Number(amount) * MS_IN[unit as keyof typeof MS_IN];
  if (!(ms > 0)) throw new InvalidArgumentError("Give a time, such as 500ms, 90s, 5m, 2h or 7d.");
  return ms;
}

/** A time that a timer can hold. */
export function timeLimit(text: string): number {
  return Math.min(span(text), MS_IN.d * 24);
}

export function shardOf(text: string): Shard {
  const [index = 0, count = 0] = /^(\d+)\/(\d+)$/.exec(text)?.slice(1).map(Number) ?? [];
  if (index < 1 || index > count) throw new InvalidArgumentError("Give I/N with I from 1 to N, such as 2/4.");
  return { index, count };
}

export function regExp(text: string): RegExp {
  try {
    return new RegExp(text, "i");
  } catch (error) {
    throw new InvalidArgumentError(`${messageOf(error)}.`);
  }
}

export function repeated(text: string, earlier: string[]): string[] {
  return [...earlier, text];
}

export function runsDirOption(): Option {
  return new Option("--runs-dir <folder>", "where logs and screenshots go").default("runs");
}

export function secretsDirOption(): Option {
  const usual = path.join(homedir(), ".config", "cuestep", "secrets");
  return new Option("--secrets-dir <folder>", "where secrets are").default(usual, "~/.config/cuestep/secrets");
}

export function sourceOption(): Option {
  return new Option("--source <folder>", "the app's source (default: its git repository)").argParser((folder) => {
    if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory()) throw new InvalidArgumentError("It is no folder.");
    return folder;
  });
}

export function sentryOption(): Option {
  return new Option("--sentry-dsn <dsn>", "send each halt to Sentry").env("SENTRY_DSN");
}

export interface NarrationFlags {
  narrate?: boolean;
  voice?: string;
  voiceTimeout: number;
}

export function addNarrationOptions(command: Command): Command {
  return command
    .option("--narrate", "speak the captions: with ElevenLabs if ELEVENLABS_API_KEY is set, else with espeak-ng")
    .option("--voice <name>", "an ElevenLabs voice id, or an espeak-ng voice such as de")
    .addOption(
      new Option("--voice-timeout <time>", "the longest wait for one caption")
        .argParser(timeLimit)
        .default(30_000, "30s"),
    );
}
