import { readFileSync } from "node:fs";

/** Unlike readFileSync's own decoding, this drops a byte order mark. */
export function readText(file: string): string {
  return new TextDecoder().decode(readFileSync(file));
}
