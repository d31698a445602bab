import { readFileSync } from "node:fs";
import { packaged } from "../../src/base/paths.js";
import { DEFAULT_SIZE } from "../../src/desktop/desktop.js";
import type { JourneyApp } from "../../src/dsl/valid.js";
import { createReader } from "../../src/evidence/ocr/reader.js";
import { Driver } from "../../src/explore/driver.js";
import type { ExploreResult } from "../../src/explore/explore.js";
import { startApp } from "../../src/explore/start.js";
import { Secrets } from "../../src/secrets/secrets.js";
import { RUNS, measured } from "../cli.js";

export interface Explored extends ExploreResult {
  ms: number;
  peakMb: number;
  /** One of its JSON files. */
  read<T>(name: string): T;
}

/** Runs the command, into a folder of this name. */
export async function explore(name: string, args: string[], env: Record<string, string> = {}): Promise<Explored> {
  const folder = packaged(`bench/out/explore/${name}`);
  const { stdout, ms, peakMb } = await measured(["explore", "-o", folder, "--json", "--runs-dir", RUNS, ...args], env);
  const result = JSON.parse(stdout) as ExploreResult & { error?: string };
  if (result.error) throw new Error(`${name}: ${result.error}`);
  return {
    ...result,
    ms,
    peakMb,
    read: <T>(file: string) => JSON.parse(readFileSync(`${folder}/${file}`, "utf8")) as T,
  };
}

/** The explorer's hands and eyes, with nothing held back, for a baseline that chooses its own moves. */
export async function withDriver<T>(app: JourneyApp, work: (driver: Driver) => Promise<T>): Promise<T> {
  const reader = createReader();
  const options = { app, reader, flags: { size: DEFAULT_SIZE }, secrets: new Secrets(new Map()), dir: "." };
  const start = (): ReturnType<typeof startApp> => startApp({ ...options, signal: new AbortController().signal });
  const driver = new Driver(start, { avoid: [], allow: [""], url: app.url });
  try {
    return await work(driver);
  } finally {
    await Promise.all([driver.close(), reader.close()]);
  }
}
