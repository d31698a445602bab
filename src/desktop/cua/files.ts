import { appendFile } from "node:fs/promises";
import type { Relay } from "./relay.js";

export const CHUNK_BYTES = 512 * 1024;

/** Adds a remote file's bytes, from `start` on, to a local file. Gives where they ended, or nothing if it is not there. */
export async function download(relay: Relay, from: string, to: string, start = 0): Promise<number | undefined> {
  for (let at = start; ; at += CHUNK_BYTES) {
    const chunk = await relay.call("files.read", from, at, CHUNK_BYTES);
    if (chunk === null) return undefined;
    const bytes = Buffer.from(chunk, "base64");
    await appendFile(to, bytes);
    if (bytes.length < CHUNK_BYTES) return at + bytes.length;
  }
}

/** The whole lines in a remote file's last `bytes`. */
export async function remoteTail(relay: Relay, file: string, bytes: number): Promise<string> {
  const end = Buffer.from((await relay.call("files.read", file, -bytes, bytes)) ?? "", "base64");
  // A line that was cut could start with the end of a secret, which masking would not know.
  return end.length < bytes ? end.toString() : end.toString().replace(/^.*\n?/, "");
}
