import path from "node:path";
import pc from "picocolors";

export interface Stream {
  write(text: string): unknown;
  isTTY?: boolean;
  columns?: number;
}

export type Colours = ReturnType<typeof pc.createColors>;

export function isInteractive(stream: Stream, env: NodeJS.ProcessEnv): boolean {
  return Boolean(stream.isTTY) && env.TERM !== "dumb";
}

export function coloursFor(stream: Stream, env: NodeJS.ProcessEnv): Colours {
  return pc.createColors(isInteractive(stream, env) && !env.NO_COLOR);
}

/** A command with parameters, one with a text such as a title or a link, and the short ones. */
// eslint-disable-next-line no-control-regex -- escape sequences are what it finds
const ESCAPES = /(?:\u001b\[|\u009b)[0-?]*[ -/]*[@-~]|\u001b[\]PX^_][^\u0007\u001b\n]*|\u001b[ -/]*[0-~]/gu;

/** Text from an app, a screen or a step file, made unable to move the cursor or change the colours. */
export function plain(text: string): string {
  return text.replaceAll(ESCAPES, "").replaceAll(/[^\P{Cc}\n\t]/gu, "");
}

export function oneLine(text: string): string {
  return plain(text).replaceAll(/\s+/g, " ").trim();
}

export function duration(ms: number): string {
  return `${(ms / 1000).toFixed(1)} s`;
}

/** Relative to the working folder if it is inside it. */
export function shortPath(file: string): string {
  const relative = path.relative(process.cwd(), file);
  return relative.startsWith("..") ? file : relative;
}
