import type { Command } from "commander";
import { UsageError } from "../base/errors.js";
import { oneLine, plain } from "../base/text.js";
import type { ImageRead } from "../evidence/ocr/read-images.js";
import { coloursFor } from "../outputs/terminal/style.js";
import { repeated } from "./flags.js";

interface Flags {
  cue: string[];
  lang?: string;
  json?: boolean;
}

export function addRead(program: Command): void {
  program
    .command("read")
    .description("show what the runner would read in a screenshot")
    .argument("<png...>", "screenshots")
    .option("--cue <text>", "look for this cue; may be repeated", repeated, [])
    .option("--lang <lang>", 'OCR languages, such as "fra" or "eng+deu" (default: eng)')
    .option("--json", "print one JSON array")
    .action(async (files: string[], flags: Flags) => {
      if (flags.cue.some((cue) => cue.trim() === "")) throw new UsageError("--cue must not be empty.");
      const reads = await (await import("../evidence/ocr/read-images.js")).readImages(files, flags.cue, flags.lang);
      process.stdout.write(
        `${flags.json ? JSON.stringify(reads) : reads.map((read) => format(read, files.length > 1)).join("\n\n")}\n`,
      );
    });
}

function format({ file, text, cues }: ImageRead, named: boolean): string {
  const c = coloursFor(process.stdout, process.env);
  const verdicts = cues.map(({ cue, seen, box, closest }) => {
    if (seen) return `${c.green("✓")} "${oneLine(cue)}" seen at (${box?.x}, ${box?.y})`;
    return `${c.red("✗")} "${oneLine(cue)}" not seen${closest ? `; closest: "${oneLine(closest)}"` : ""}`;
  });
  return [
    ...(named ? [c.bold(`${oneLine(file)}:`)] : []),
    plain(text),
    ...(cues.length > 0 ? ["", ...verdicts] : []),
  ].join("\n");
}
