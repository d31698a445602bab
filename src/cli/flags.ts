import { statSync } from "node:fs";
import { InvalidArgumentError, Option, type Command } from "commander";
import { BadValue } from "../base/errors.js";
import { DEFAULT_SIZE } from "../desktop/desktop.js";
import { DESKTOPS, type DesktopName } from "../desktop/registry.js";
import { DEFAULT_FLAGS } from "../suite/settings.js";
import * as values from "../suite/values.js";

/** A parser whose complaint commander tells with the flag's name. */
export function parsing<T>(parse: (text: string, earlier: T) => T): (text: string, earlier: T) => T {
  return (text, earlier) => {
    try {
      return parse(text, earlier);
    } catch (error) {
      throw error instanceof BadValue ? new InvalidArgumentError(error.message) : error;
    }
  };
}

export const positiveInteger = parsing(values.positiveInteger);
export const wholeNumber = parsing(values.wholeNumber);
export const span = parsing(values.span);
export const timeLimit = parsing(values.timeLimit);
export const shardOf = parsing(values.shardOf);
export const regExp = parsing(values.regExp);

/** For a flag that an environment variable can set: CI systems write one that is not set as an empty one. */
export function unlessEmpty<T>(parse: (text: string) => T): (text: string, earlier: T | "") => T | "" {
  return parsing((text) => (text === "" ? "" : parse(text)));
}

export function repeated(text: string, earlier: string[]): string[] {
  return [...earlier, text];
}

export function runsDirOption(): Option {
  return new Option("--runs-dir <folder>", "where logs and screenshots go").default(DEFAULT_FLAGS.runsDir);
}

export function secretsDirOption(): Option {
  return new Option("--secrets-dir <folder>", "where secrets are").default(
    DEFAULT_FLAGS.secretsDir,
    "~/.config/cuestep/secrets",
  );
}

export function judgeModelOption(): Option {
  return new Option("--judge-model <name>", "the model that the openai or the jev judge asks");
}

export function judgeTimeoutOption(): Option {
  return new Option("--judge-timeout <time>", "the longest wait for one answer")
    .argParser(timeLimit)
    .default(DEFAULT_FLAGS.judgeTimeout, "25s");
}

export function sizeOption(about = "the private screen's size"): Option {
  return new Option("--size <WxH>", about).argParser(parsing(values.screenSize)).default(DEFAULT_SIZE, "1440x1080");
}

/** What a private desktop is like. */
export function screenOptions(): Option[] {
  return [
    sizeOption(),
    new Option("--scale <n>", "its pixels to one of --size, as on a HiDPI screen").argParser(
      parsing(values.screenScale),
    ),
    new Option("--wayland", "make it a Wayland desktop, with no X server"),
  ];
}

export function desktopOption(name: DesktopName, about = DESKTOPS[name].flag.about): Option {
  const kind = DESKTOPS[name];
  const { value, variable } = kind.flag;
  if (!value) return new Option(`--${name}`, about);
  return new Option(`--${name} <${value}>`, about).env(variable!).argParser(unlessEmpty((text) => kind.parse(text)));
}

export function printJson(value: unknown): void {
  process.stdout.write(`${JSON.stringify(value)}\n`);
}

export function sourceOption(about = "the app's source (default: its git repository)"): Option {
  return new Option("--source <folder>", about).argParser((folder) => {
    if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory()) throw new InvalidArgumentError("It is no folder.");
    return folder;
  });
}

export function sentryOption(): Option {
  return new Option("--sentry-dsn <dsn>", "send each halt to Sentry").env("SENTRY_DSN");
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

export function dollars(text: string): number {
  const amount = Number(/^\$?(\d*\.?\d+)$/.exec(text)?.[1]);
  if (!(amount > 0)) throw new InvalidArgumentError("Give an amount in US dollars, such as 2.50.");
  return amount;
}

/** An empty one, as from a variable that is not set, would succeed at anything. */
export function shellCommand(text: string): string {
  if (text.trim() === "") throw new InvalidArgumentError("Give a shell command.");
  return text;
}

export function timeOption(flags: string, about: string, usual: string): Option {
  return new Option(flags, about).argParser(timeLimit).default(values.timeLimit(usual), usual);
}
