import { Readable } from "node:stream";
import { execa } from "execa";
import { UsageError } from "../base/errors.js";
import type { Input } from "./host.js";

// macOS's tar would add a ._ file for each one that has attributes.
const OPTIONS = { env: { COPYFILE_DISABLE: "1" }, reject: false, buffer: { stdout: false } } as const;

/** These files of a folder, as a .tar.gz. The system's tar makes it: Linux, macOS and Windows each have one. */
export function archiveOf(about: string, folder: string, files: string[]): Input {
  async function* chunks(): AsyncGenerator<Buffer> {
    // With ./ in front, no name is taken for an option.
    const input = files.map((file) => `./${file}\0`).join("");
    const tar = execa("tar", ["-czf", "-", "--null", "-T", "-"], { ...OPTIONS, cwd: folder, input });
    yield* tar.readable({ binary: true }) as AsyncIterable<Buffer>;
    const { failed, stderr, shortMessage } = await tar;
    if (failed) throw new UsageError(`Cannot pack ${about}: ${stderr || shortMessage}`);
  }
  return { about, open: () => Readable.from(chunks()) };
}

/** Gives what tar said, if it failed. */
export async function unpack(input: Readable, folder: string): Promise<string | undefined> {
  const tar = await execa("tar", ["-xzf", "-", "--no-same-owner"], { ...OPTIONS, cwd: folder, input });
  return tar.failed ? tar.stderr || tar.shortMessage : undefined;
}
