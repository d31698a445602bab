import { execa } from "execa";
import { seconds } from "../../base/clock.js";
import { clipped } from "../words.js";
import { ServiceError } from "./service-error.js";

/** Uploads an MP4 with Cap's own command, and gives what that says of it. */
export async function upload(
  file: string,
  title: string,
  { limitMs, signal }: { limitMs: number; signal: AbortSignal },
): Promise<{ id?: string; link: string }> {
  const options = { reject: false, timeout: limitMs, cancelSignal: signal, stdin: "ignore" } as const;
  const done = await execa("cap", ["upload", file, "--name", title, "--json"], options);
  signal.throwIfAborted();
  const { id, link, error } = lastObjectIn(done.stdout) ?? lastObjectIn(done.stderr) ?? {};
  if (!done.failed && typeof link === "string") return { id: typeof id === "string" ? id : undefined, link };
  const said = typeof error === "string" ? error : done.stderr || done.stdout || "it gave no link";
  const why = done.timedOut ? `no answer in ${seconds(limitMs)}` : clipped(said, 400);
  throw new ServiceError(`Cap did not take the video: ${why}. The file is at ${file}.`);
}

/** Cap prints an object on one line or on many, and may print others before it. */
function lastObjectIn(output: string): Record<string, unknown> | undefined {
  for (const [text] of [...output.matchAll(/^\{(.*\}\r?$|[^]*?^\})/gm)].reverse()) {
    try {
      return JSON.parse(text) as Record<string, unknown>;
    } catch {
      continue;
    }
  }
  return undefined;
}
