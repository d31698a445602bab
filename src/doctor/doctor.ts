import type { SecretSources } from "../secrets/load.js";
import * as check from "./checks.js";
import { desktopStarts, nativeOpens, readerReads } from "./trial.js";

/** Checks this machine. */
export async function examine(lang: string, secrets: SecretSources): Promise<check.Checked[]> {
  const programs = check.programs();
  const canStart = programs.every(({ status }) => status !== "fail");
  return [
    ...[check.node(), ...programs, check.browser(), ...(await check.ffmpegParts())],
    ...(process.platform === "linux" ? await linuxDesktop(canStart) : [await nativeOpens()]),
    ...[...check.languages(lang), await readerReads()],
    ...[check.key(), ...check.secrets(secrets)],
  ];
}

async function linuxDesktop(canStart: boolean): Promise<check.Checked[]> {
  return [await check.fonts(), ...(canStart ? await desktopStarts() : [])];
}
