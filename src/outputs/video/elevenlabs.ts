import ky, { HTTPError, type KyInstance } from "ky";
import * as z from "zod";
import { limited, seconds } from "../../base/clock.js";
import { ServiceError, whyUnanswered } from "../services/service-error.js";
import { clipped } from "../words.js";
import type { Voice } from "./voices.js";

/** George. ElevenLabs retires its default voices, so this one is only taken if the account has it, or cannot be asked. */
const USUAL_VOICE = "JBFqnCBsd6RMkjVDRZzb";
const MODEL = "eleven_multilingual_v2";
const MOST_VOICES = 100;

const VoiceList = z.object({ voices: z.array(z.object({ voice_id: z.string(), category: z.string().nullish() })) });

/** With no `named` voice, it takes one of the account's. The two requests are those of ElevenLabs' own SDK. */
export async function elevenLabs(apiKey: string, limitMs: number, signal: AbortSignal, named?: string): Promise<Voice> {
  const api = ky.create({
    prefixUrl: process.env.ELEVENLABS_BASE_URL || "https://api.elevenlabs.io",
    headers: { "xi-api-key": apiKey },
    retry: { methods: ["get", "post"] },
    timeout: false,
  });
  const voice = named ?? (await chooseVoice(api, limited(signal, limitMs)));
  return {
    id: `ElevenLabs ${MODEL} ${voice}`,
    format: "mp3",
    async say(text, stop) {
      const signal = limited(stop, limitMs);
      const request = { json: { text, model_id: MODEL }, searchParams: { output_format: "mp3_44100_128" }, signal };
      try {
        return Buffer.from(await api.post(`v1/text-to-speech/${encodeURIComponent(voice)}`, request).arrayBuffer());
      } catch (error) {
        stop.throwIfAborted();
        const why = signal.aborted ? `no answer in ${seconds(limitMs)}` : await whyRefused(error);
        throw new ServiceError(
          `ElevenLabs did not speak a caption: ${clipped(why.replaceAll(apiKey, "[secret]"), 300)}. ` +
            `The voice was ${voice}, and --voice names another. Without ELEVENLABS_API_KEY, espeak-ng speaks them.`,
        );
      }
    },
  };
}

async function whyRefused(error: unknown): Promise<string> {
  if (!(error instanceof HTTPError)) return whyUnanswered(error);
  return `HTTP ${error.response.status} ${await error.response.text().catch(() => "")}`;
}

/** A clone of someone's own voice comes last. A key may be allowed to speak, and not to list voices. */
async function chooseVoice(api: KyInstance, signal: AbortSignal): Promise<string> {
  const searchParams = { page_size: MOST_VOICES, sort: "name", sort_direction: "asc" };
  const listing = api.get("v2/voices", { searchParams, signal }).json();
  const voices = VoiceList.safeParse(await listing.catch(() => undefined)).data?.voices ?? [];
  const chosen =
    voices.find(({ voice_id }) => voice_id === USUAL_VOICE) ??
    voices.find(({ category }) => category !== "cloned") ??
    voices[0];
  return chosen?.voice_id ?? USUAL_VOICE;
}
