import { execa } from "execa";
import { ServiceError } from "../services/service-error.js";
import { clipped } from "../words.js";

export interface Voice {
  /** All that decides how a text sounds. */
  id: string;
  format: "mp3" | "wav";
  say(text: string, signal: AbortSignal): Promise<Buffer>;
}

export function espeak(voice = "en"): Voice {
  return {
    id: `espeak-ng ${voice}`,
    format: "wav",
    async say(input, cancelSignal) {
      const options = { input, cancelSignal, encoding: "buffer", reject: false, stripFinalNewline: false } as const;
      const { failed, stdout, stderr } = await execa(
        "espeak-ng",
        ["-v", voice, "-b", "1", "--stdin", "--stdout"],
        options,
      );
      cancelSignal.throwIfAborted();
      if (failed) throw new ServiceError(`espeak-ng failed: ${clipped(Buffer.from(stderr).toString(), 300)}`);
      return Buffer.from(stdout);
    },
  };
}
