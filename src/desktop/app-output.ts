import { createReadStream, existsSync, openSync } from "node:fs";
import { buffer } from "node:stream/consumers";
import type { Scope } from "../process/scope.js";
import { lastWords, tail } from "../process/tail.js";
import type { AppOutput } from "./desktop.js";

export const KEPT_BYTES = 512 * 1024;

/** The files for the app's stdout and stderr. They are in the temporary folder, since they may come to hold a secret. */
export function openAppOutput(scope: Scope): number[] {
  return ["app.stdout", "app.stderr"].map((name) => openSync(scope.path(name), "a"));
}

export function appLastWords(scope: Scope): string {
  return lastWords(scope.path("app.stderr"));
}

export function appOutput(scope: Scope): AppOutput {
  return { stdout: tail(scope.path("app.stdout"), KEPT_BYTES), stderr: tail(scope.path("app.stderr"), KEPT_BYTES) };
}

export async function appStderr(scope: Scope, start: number, most: number): Promise<Buffer> {
  const file = scope.path("app.stderr");
  return existsSync(file) ? buffer(createReadStream(file, { start, end: start + most - 1 })) : Buffer.alloc(0);
}

/** Gives a function that reads the whole lines which have come since its last call, or the next part of them. */
export function newLinesOf(read: (start: number, most: number) => Promise<Buffer>): () => Promise<string> {
  let given = 0;
  return async () => {
    const bytes = await read(given, KEPT_BYTES);
    const end = bytes.lastIndexOf("\n") + 1 || (bytes.length === KEPT_BYTES ? KEPT_BYTES : 0);
    given += end;
    return bytes.toString("utf8", 0, end);
  };
}
