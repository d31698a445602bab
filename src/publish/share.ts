import path from "node:path";
import { UsageError } from "../base/errors.js";
import { oneLine } from "../base/text.js";
import { upload } from "../outputs/services/cap.js";
import { readWholeStory, runDirOf } from "../outputs/story.js";
import { requireProgram } from "../process/programs.js";
import { makeVideo, type NarrationFlags } from "./video.js";

export interface ShareFlags extends NarrationFlags {
  timeout: number;
}

/** Makes a run's video, and uploads it with Cap. */
export async function share(
  log: string,
  flags: ShareFlags,
  signal: AbortSignal,
): Promise<{ link: string; id?: string; video: string }> {
  const story = readWholeStory(log);
  if (story.secretShown) {
    throw new UsageError(
      "The app showed a secret in this run, so its video is not shared. `cuestep video` makes one from the " +
        "screenshots, with the secret blacked out, for you to look at first.",
    );
  }
  requireProgram("cap", "to share a video", "It comes with Cap Desktop: see https://cap.so.");
  const { video } = await makeVideo(story, path.join(runDirOf(story), "video.mp4"), flags, signal);
  const title = oneLine(`cuestep: ${story.name}: ${story.status}`);
  const { id, link } = await upload(video, title, { limitMs: flags.timeout, signal });
  return { link, id, video };
}
