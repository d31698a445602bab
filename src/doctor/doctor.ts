import type { SecretSources } from "../secrets/load.js";
import * as check from "./checks.js";
import { desktopStarts, nativeOpens, readerReads } from "./trial.js";

/** Checks this machine. */
export async function examine(lang: string, secrets: SecretSources): Promise<check.Checked[]> {
  const programs = check.programs();
  const canStart = programs.every(({ status }) => status !== "fail");
  return [
    ...[check.node(), ...programs, check.browser(), ...(await check.ffmpegParts()), await check.fonts()],
    ...(process.platform !== "linux" ? [await nativeOpens()] : canStart ? await desktopStarts() : []),
    ...[...check.languages(lang), await readerReads()],
    ...[check.key(), ...check.secrets(secrets)],
  ];
}
