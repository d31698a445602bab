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

/** Text from an app, a screen or a step file, made unable to move the cursor or change the colours. */
export function plain(text: string): string {
  // eslint-disable-next-line no-control-regex -- escape sequences are what it removes
  return text.replaceAll(/\u001b\[[\d;?]*[a-zA-Z]|[^\P{Cc}\n\t]/gu, "");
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
