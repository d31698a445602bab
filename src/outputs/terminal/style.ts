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

export function duration(ms: number): string {
  return `${(ms / 1000).toFixed(1)} s`;
}
