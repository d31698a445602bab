import Anthropic from "@anthropic-ai/sdk";
import { clock } from "../../base/clock.js";
import { messageOf } from "../../base/errors.js";
import { Stopped } from "../endings.js";
import type { AuthorLog, Usage } from "../log.js";
import { SYSTEM, TOOLS } from "./prompt.js";

/** With the SDK's back-off, that is about half a minute of 429s, or as long as `Retry-After` asks. */
const RETRIES = 7;
const ATTEMPT_MS = 180_000;
const ANSWER_TOKENS = 8192;

export interface ModelOptions {
  apiKey: string;
  baseURL?: string;
  model: string;
  /** For one sentence. */
  maxTurns: number;
  /** For the whole command. */
  maxTokens: number;
}

/** Asks the model, and counts what that costs. */
export class Model {
  readonly usage: Usage = { calls: 0, input_tokens: 0, output_tokens: 0 };
  readonly #client: Anthropic;

  constructor(readonly options: ModelOptions) {
    const { apiKey, baseURL } = options;
    this.#client = new Anthropic({ apiKey, baseURL, maxRetries: RETRIES, timeout: ATTEMPT_MS, logLevel: "off" });
  }

  async ask(
    messages: Anthropic.MessageParam[],
    log: AuthorLog,
    signal: AbortSignal,
  ): Promise<{ message: Anthropic.Message; usage: Usage }> {
    const { model, maxTokens } = this.options;
    const spent = this.usage.input_tokens + this.usage.output_tokens;
    if (spent >= maxTokens)
      throw new Stopped("tokens", `The model has used ${spent} tokens. --max-tokens is ${maxTokens}.`);
    const since = clock.now();
    const turn = this.usage.calls + 1;
    const watching: typeof fetch = async (url, init) => {
      const response = await fetch(url, init);
      const { status, headers } = response;
      if (status === 429 || status >= 500)
        log.write({ event: "retry", turn, status, retryAfter: headers.get("retry-after") });
      return response;
    };
    const request = { model, max_tokens: ANSWER_TOKENS, system: SYSTEM, tools: TOOLS, messages };
    const message = await this.#client
      .withOptions({ fetch: watching })
      .messages.create({ ...request, cache_control: { type: "ephemeral" } }, { signal })
      .catch((error: unknown) => {
        throw signal.aborted ? signal.reason : explained(error, model);
      });
    if (!Array.isArray(message?.content) || typeof message.usage?.input_tokens !== "number")
      throw new Stopped(
        "model-error",
        `The answer from ${this.#client.baseURL} is not a message of the Anthropic API.`,
      );

    const {
      input_tokens,
      output_tokens,
      cache_creation_input_tokens: written,
      cache_read_input_tokens: read,
    } = message.usage;
    const usage = { calls: 1, input_tokens: input_tokens + (written ?? 0) + (read ?? 0), output_tokens };
    for (const key of ["calls", "input_tokens", "output_tokens"] as const) this.usage[key] += usage[key];
    const said = message.content.flatMap((block) => (block.type === "text" ? [block.text] : [])).join("\n");
    log.write({
      event: "turn",
      turn,
      model,
      ms: Math.round(clock.now() - since),
      usage,
      cached_tokens: read ?? 0,
      said,
    });
    if (message.stop_reason === "refusal")
      throw new Stopped("model-error", `The model refused to go on. ${said}`.trim());
    return { message, usage };
  }
}

function explained(error: unknown, model: string): Stopped {
  if (error instanceof Anthropic.APIConnectionError)
    return new Stopped("model-error", `The Anthropic API could not be reached: ${messageOf(error.cause ?? error)}`);
  if (!(error instanceof Anthropic.APIError))
    return new Stopped("model-error", `The model's answer could not be read: ${messageOf(error)}`);
  const status = Number(error.status);
  const why =
    `HTTP ${status}: ${(error.error as { error?: { message?: string } } | undefined)?.error?.message ?? error.message}`.slice(
      0,
      400,
    );
  if (status === 401 || status === 403)
    return new Stopped("key-refused", `The Anthropic API refused the key in ANTHROPIC_API_KEY (${why}).`);
  if (status === 404)
    return new Stopped("model-error", `The Anthropic API has no model "${model}" (${why}). Name another with --model.`);
  const tries = status === 429 || status >= 500 ? `, after ${RETRIES + 1} tries` : "";
  return new Stopped("model-error", `The Anthropic API answered ${why}${tries}.`);
}
