import { existsSync } from "node:fs";
import { copyFile, mkdir, rename, stat, writeFile } from "node:fs/promises";
import { homedir } from "node:os";
import path from "node:path";
import { idFrom } from "../../log/trace.js";
import { ServiceError } from "../services/service-error.js";
import type { Caption } from "./band.js";
import { SAMPLE_RATE, toSamples } from "./ffmpeg.js";
import type { Voice } from "./voices.js";

export interface Speech {
  /** Raw samples. */
  file: string;
  seconds: number;
}

/** Has each caption spoken, unless the cache has it in this voice. */
export async function narrate(
  captions: readonly Caption[],
  voice: Voice,
  workDir: string,
  signal: AbortSignal,
): Promise<Map<Caption, Speech>> {
  const cache = path.join(process.env.XDG_CACHE_HOME || path.join(homedir(), ".cache"), "cuestep", "speech");
  const speeches = new Map<Caption, Speech>();
  for (const caption of captions) {
    const text = spokenText(caption);
    const name = `${idFrom(voice.id, text)}.${voice.format}`;
    const cached = path.join(cache, name);
    const fresh = path.join(workDir, name);
    const file = `${fresh}.raw`;
    const load = (sound: string): Promise<boolean> =>
      toSamples(sound, voice.format, file, signal).then(
        async () => (await stat(file)).size > 0,
        () => {
          signal.throwIfAborted();
          return false;
        },
      );
    if (!existsSync(cached) || !(await load(cached))) {
      await writeFile(fresh, await voice.say(text, signal));
      if (!(await load(fresh))) throw new ServiceError(`${voice.id} answered with something that is not sound.`);
      // A cache that cannot be written only costs calls.
      await store(fresh, cached).catch(() => undefined);
    }
    speeches.set(caption, { file, seconds: (await stat(file)).size / 2 / SAMPLE_RATE });
  }
  return speeches;
}

/** Without the step's number, and the brackets in which both voices take commands. */
function spokenText({ lines }: Caption): string {
  const text = lines.join(". ").replace(/^\d+\/\d+ /, "");
  return text.replaceAll(/[<>[\]\s]+/g, " ").trim() || "Next step.";
}

async function store(from: string, to: string): Promise<void> {
  const draft = `${to}.${process.pid}`;
  await mkdir(path.dirname(to), { recursive: true, mode: 0o700 });
  await copyFile(from, draft);
  await rename(draft, to);
}
