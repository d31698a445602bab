import { abortable, seconds, within } from "../base/clock.js";
import { messageOf } from "../base/errors.js";
import { Halt } from "../base/halt.js";

export const SETUP_LIMIT_MS = 120_000;
export const TEARDOWN_LIMIT_MS = 30_000;

export async function runHook<T>(name: string, work: Promise<T>, limitMs: number, signal: AbortSignal): Promise<T> {
  const explained = work.catch((error: unknown) => {
    throw new Halt("setup", `${name} failed: ${messageOf(error)}`);
  });
  return within(limitMs, abortable(explained, signal), () => {
    throw new Halt("timeout", `${name} did not return in ${seconds(limitMs)}.`);
  });
}
