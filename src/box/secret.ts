import { once } from "node:events";
import { createInterface } from "node:readline";
import { buffer } from "node:stream/consumers";
import { UsageError } from "../base/errors.js";
import type { Box } from "./box.js";
import { inputOf } from "./host.js";

/** The value travels on stdin all the way, as the bytes that were given. */
export async function secret(box: Box, name: string, remove: boolean): Promise<void> {
  if (remove) {
    await box.ask(["box-secret", name, "remove"]);
    return box.say(`Removed $${name} from ${box.title}.`);
  }
  const value = box.flags.dryRun ? Buffer.from("unread") : await valueOf(name);
  if (value.toString().trim() === "") throw new UsageError(`The value of $${name}, on stdin, is empty.`);
  await box.ask(
    ["box-secret", name, "store"],
    inputOf("the value", Buffer.concat([Buffer.from(`${value.length}\n`), value])),
  );
  box.say(`Stored $${name} on ${box.title}.`);
}

async function valueOf(name: string): Promise<Buffer> {
  if (!process.stdin.isTTY) return buffer(process.stdin);
  // With no output to echo to, the terminal shows nothing of what is typed.
  const lines = createInterface({ input: process.stdin, terminal: true });
  process.stderr.write(`Value of $${name}: `);
  const [line = ""] = (await Promise.race([once(lines, "line"), once(lines, "close")])) as [string?];
  lines.close();
  process.stderr.write("\n");
  return Buffer.from(line);
}
