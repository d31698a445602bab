import { buffer } from "node:stream/consumers";
import { execa } from "execa";
import { abortable, seconds } from "../../base/clock.js";
import { ServiceError, whyUnanswered } from "../services/service-error.js";
import { clipped } from "../words.js";

export interface Voice {
  /** All that decides how a text sounds. */
  id: string;
  format: "mp3" | "wav";
  say(text: string, signal: AbortSignal): Promise<Buffer>;
}

/** George, one of the voices that every ElevenLabs account has. */
const USUAL_VOICE = "JBFqnCBsd6RMkjVDRZzb";
const MODEL = "eleven_multilingual_v2";

export function elevenLabs(apiKey: string, limitMs: number, voice = USUAL_VOICE): Voice {
  return {
    id: `ElevenLabs ${MODEL} ${voice}`,
    format: "mp3",
    async say(text, signal) {
      const { ElevenLabsClient } = await import("@elevenlabs/elevenlabs-js");
      const client = new ElevenLabsClient({ apiKey, baseUrl: process.env.ELEVENLABS_BASE_URL || undefined });
      const overdue = AbortSignal.timeout(limitMs);
      const abortSignal = AbortSignal.any([signal, overdue]);
      const request = { text, modelId: MODEL, outputFormat: "mp3_44100_128" } as const;
      try {
        // The SDK sleeps between its retries whatever the signal says.
        return await abortable(client.textToSpeech.convert(voice, request, { abortSignal }).then(buffer), abortSignal);
      } catch (error) {
        signal.throwIfAborted();
        const why = overdue.aborted ? `no answer in ${seconds(limitMs)}` : whyUnanswered(error);
        throw new ServiceError(
          `ElevenLabs did not speak a caption: ${clipped(why.replaceAll(apiKey, "[secret]"), 300)}. ` +
            "Without ELEVENLABS_API_KEY, espeak-ng speaks them.",
        );
      }
    },
  };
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
