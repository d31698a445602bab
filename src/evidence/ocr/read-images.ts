import type { CueState } from "../../log/events.js";
import { loadFrame } from "../image.js";
import type { Line } from "../types.js";
import { createReader } from "./reader.js";

export interface ImageRead {
  file: string;
  text: string;
  lines: Line[];
  cues: Omit<CueState, "want">[];
}

/** Reads image files as the runner would read a screen. */
export async function readImages(files: string[], cues: string[], lang?: string): Promise<ImageRead[]> {
  const reader = createReader({ lang });
  const queries = cues.map((text) => ({ text, want: true }));
  const reads: ImageRead[] = [];
  try {
    for (const file of files) {
      const { text, lines, answers } = await reader.read(await loadFrame(file), queries);
      const found = answers.map(({ seen, box, closestLine }, index) => {
        return { cue: cues[index]!, seen, box, closest: seen ? undefined : lines[closestLine ?? -1]?.text };
      });
      reads.push({ file, text, lines, cues: found });
    }
  } finally {
    await reader.close();
  }
  return reads;
}
