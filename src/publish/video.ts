import path from "node:path";
import { UsageError } from "../base/errors.js";
import { realPath } from "../base/paths.js";
import { writeOutput } from "../base/write-output.js";
import type { Story } from "../outputs/story.js";
import { ProgressBar } from "../outputs/terminal/progress-bar.js";
import { elevenLabs } from "../outputs/video/elevenlabs.js";
import { render } from "../outputs/video/render.js";
import { espeak, type Voice } from "../outputs/video/voices.js";
import { requireProgram } from "../process/programs.js";
import { Scope } from "../process/scope.js";

export interface NarrationFlags {
  narrate?: boolean;
  voice?: string;
  voiceTimeout: number;
}

/** Writes a run's video and, beside it, its captions. */
export async function makeVideo(
  story: Story,
  video: string,
  flags: NarrationFlags,
  signal: AbortSignal,
): Promise<{ video: string; srt: string; seconds: number }> {
  const extension = path.extname(video);
  const format = extension.slice(1).toLowerCase();
  if (format !== "mp4" && format !== "gif")
    throw new UsageError(`Cannot write ${video}: a video's name ends in .mp4 or .gif.`);
  if (format === "gif" && flags.narrate) throw new UsageError("A GIF has no sound. For --narrate, write an .mp4.");
  if (story.recording && realPath(video) === story.recording.file) {
    throw new UsageError(`${video} is the run's own recording. Give the video another name.`);
  }
  if (!process.env.FFMPEG_PATH) requireProgram("ffmpeg", "to make a video");
  const voice = flags.narrate ? await voiceFor(flags, signal) : undefined;

  const bar = new ProgressBar("Rendering", process.stderr, process.env);
  const scope = Scope.create();
  try {
    bar.show(0);
    const made = await render(story, {
      format,
      voice,
      signal,
      workDir: scope.dir,
      onProgress: (share) => bar.show(share),
      onNotice: (text) => bar.print(text),
    });
    const srt = `${video.slice(0, -extension.length)}.srt`;
    writeOutput(video, { copyOf: made.file });
    writeOutput(srt, made.srt);
    bar.show(1);
    return { video: path.resolve(video), srt: path.resolve(srt), seconds: made.seconds };
  } finally {
    bar.hide();
    await scope.close();
  }
}

async function voiceFor({ voice, voiceTimeout }: NarrationFlags, signal: AbortSignal): Promise<Voice> {
  const key = process.env.ELEVENLABS_API_KEY?.trim();
  if (key) return elevenLabs(key, voiceTimeout, signal, voice);
  requireProgram("espeak-ng", "to narrate without ELEVENLABS_API_KEY");
  return espeak(voice);
}
