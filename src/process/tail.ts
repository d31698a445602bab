import { closeSync, fstatSync, openSync, readSync } from "node:fs";

/** The whole lines in a file's last `bytes`, or nothing if it cannot be read. */
export function tail(file: string, bytes: number): string {
  let fd: number | undefined;
  try {
    fd = openSync(file, "r");
    const start = Math.max(0, fstatSync(fd).size - bytes);
    const buffer = Buffer.alloc(bytes);
    const text = buffer.toString("utf8", 0, readSync(fd, buffer, 0, bytes, start));
    // A line that was cut could start with the end of a secret, which masking would not know.
    return start === 0 ? text : text.replace(/^.*\n?/, "");
  } catch {
    return "";
  } finally {
    if (fd !== undefined) closeSync(fd);
  }
}

/** A program's last lines of output, as a paragraph to append to a message. */
export function lastWords(file: string): string {
  const lines = tail(file, 4096).trim().split("\n").slice(-10).join("\n");
  return lines === "" ? "" : ` Its last stderr:\n${lines}`;
}
