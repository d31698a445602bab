import { buffer } from "node:stream/consumers";
import type { ElevenLabsClient } from "@elevenlabs/elevenlabs-js";
import { execa } from "execa";
import { abortable, limited, seconds } from "../../base/clock.js";
import { ServiceError, whyUnanswered } from "../services/service-error.js";
import { clipped } from "../words.js";

export interface Voice {
  /** All that decides how a text sounds. */
  id: string;
  format: "mp3" | "wav";
  say(text: string, signal: AbortSignal): Promise<Buffer>;
}

/** George. ElevenLabs retires its default voices, so this one is only taken if the account has it, or cannot be asked. */
const USUAL_VOICE = "JBFqnCBsd6RMkjVDRZzb";
const MODEL = "eleven_multilingual_v2";
const MOST_VOICES = 100;

/** With no `named` voice, it takes one of the account's. */
export async function elevenLabs(apiKey: string, limitMs: number, signal: AbortSignal, named?: string): Promise<Voice> {
  const { ElevenLabsClient } = await import("@elevenlabs/elevenlabs-js");
  const client = new ElevenLabsClient({ apiKey, baseUrl: process.env.ELEVENLABS_BASE_URL || undefined });
  const voice = named ?? (await chooseVoice(client, limited(signal, limitMs)));
  return {
    id: `ElevenLabs ${MODEL} ${voice}`,
    format: "mp3",
    async say(text, stop) {
      const overdue = AbortSignal.timeout(limitMs);
      const abortSignal = AbortSignal.any([stop, overdue]);
      const request = { text, modelId: MODEL, outputFormat: "mp3_44100_128" } as const;
      try {
        // The SDK sleeps between its retries whatever the signal says.
        return await abortable(client.textToSpeech.convert(voice, request, { abortSignal }).then(buffer), abortSignal);
      } catch (error) {
        stop.throwIfAborted();
        const why = overdue.aborted ? `no answer in ${seconds(limitMs)}` : whyUnanswered(error);
        throw new ServiceError(
          `ElevenLabs did not speak a caption: ${clipped(why.replaceAll(apiKey, "[secret]"), 300)}. ` +
            `The voice was ${voice}, and --voice names another. Without ELEVENLABS_API_KEY, espeak-ng speaks them.`,
        );
      }
    },
  };
}

/** A clone of someone's own voice comes last. A key may be allowed to speak, and not to list voices. */
async function chooseVoice(client: ElevenLabsClient, abortSignal: AbortSignal): Promise<string> {
  const search = client.voices.search({ pageSize: MOST_VOICES, sort: "name", sortDirection: "asc" }, { abortSignal });
  const voices = (await abortable(search, abortSignal).catch(() => undefined))?.voices ?? [];
  const chosen =
    voices.find(({ voiceId }) => voiceId === USUAL_VOICE) ??
    voices.find(({ category }) => category !== "cloned") ??
    voices[0];
  return chosen?.voiceId ?? USUAL_VOICE;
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
