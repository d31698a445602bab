import type { Command } from "commander";
import { UsageError } from "../errors.js";
import { coloursFor, oneLine, plain } from "../outputs/terminal/style.js";
import type { CueState } from "../log/events.js";
import type { Line } from "../screen/types.js";
import { repeated } from "./flags.js";

interface Flags {
  cue: string[];
  lang?: string;
  json?: boolean;
}

interface ImageRead {
  file: string;
  text: string;
  lines: Line[];
  cues: Omit<CueState, "want">[];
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
      const reads = await readImages(files, flags);
      process.stdout.write(
        `${flags.json ? JSON.stringify(reads) : reads.map((read) => format(read, files.length > 1)).join("\n\n")}\n`,
      );
    });
}

async function readImages(files: string[], { cue: cues, lang }: Flags): Promise<ImageRead[]> {
  const [{ createReader }, { loadFrame }] = await Promise.all([
    import("../screen/reader.js"),
    import("../screen/image.js"),
  ]);
  const reader = createReader({ lang });
  const queries = cues.map((text) => ({ text, want: true }));
  const reads: ImageRead[] = [];
  try {
    for (const file of files) {
      const { text, lines, sightings } = await reader.look(await loadFrame(file), queries);
      const found = sightings.map(({ seen, box, closestLine }, index) => {
        return { cue: cues[index]!, seen, box, closest: seen ? undefined : lines[closestLine ?? -1]?.text };
      });
      reads.push({ file, text, lines, cues: found });
    }
  } finally {
    await reader.close();
  }
  return reads;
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
