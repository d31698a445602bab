import OpenAI from "openai";
import * as z from "zod";
import { UsageError } from "../base/errors.js";
import { Halt } from "../base/halt.js";
import { ABOUT_STATE, BadAnswer, askService, sdkLimitOf, stateOf, tokensIn } from "./hosted.js";
import { noUsage, type Judge, type JudgeOptions } from "./judge.js";
import { oddsOf } from "./odds.js";

/** Each is one token for any model, so one token's probabilities are those of the whole table. */
const LETTERS = [..."ABCDEFGHIJKLMNOPQRSTUVWXYZ"];
/** The most that OpenAI lists. */
const TOP_TOKENS = 20;
/** The answer, and any white space that a server's grammar allows around it. */
const MOST_TOKENS = 64;

const token = z.object({ token: z.string(), logprob: z.number() });
const tokens = z.array(token.extend({ top_logprobs: z.array(token).nullish() }));
const reply = z.object({
  choices: z.array(z.object({ logprobs: z.object({ content: tokens.nullish() }).nullish() })).min(1),
  usage: z.unknown().optional(),
});

/** Any server with OpenAI's chat API that gives token probabilities. */
export function createJudge({ timeoutMs, mask, model }: JudgeOptions): Judge {
  const client = clientOf(timeoutMs);
  if (!model) throw new UsageError("The openai judge needs a model. Name it with --judge-model.");
  const service = { name: `The judge at ${new URL(client.baseURL).host}`, keyVariable: "OPENAI_API_KEY", timeoutMs };
  const usage = noUsage();

  /** Gives the probability of each label. The screen's text is quoted as JSON, and the question comes after it. */
  const ask = (state: object, question: string, labels: string[], stop: AbortSignal): Promise<number[]> =>
    askService(service, stop, async (signal) => {
      usage.calls += 1;
      const request: OpenAI.ChatCompletionCreateParamsNonStreaming = {
        model,
        messages: [
          { role: "system", content: `You judge one step of a test. ${ABOUT_STATE}` },
          { role: "user", content: `State: ${JSON.stringify(state)}\n\n${mask(question)}` },
        ],
        response_format: formatOf(labels),
        ...{ temperature: 0, max_tokens: MOST_TOKENS, logprobs: true, top_logprobs: TOP_TOKENS },
      };
      const body = reply.parse(await client.chat.completions.create(request, { signal }));
      usage.input_tokens += tokensIn(body.usage, "prompt_tokens");
      usage.output_tokens += tokensIn(body.usage, "completion_tokens");
      const content = body.choices[0]!.logprobs?.content;
      if (content?.length) return oddsOf(content, labels);
      throw new BadAnswer(
        `gave no token probabilities (logprobs) for ${model}, and a confidence or a score is made from those. ` +
          "Use a server and a model that give them.",
      );
    });

  return {
    name: "openai",
    usage,

    async pick(question, signal) {
      const { goal, done, table, tried } = question;
      if (table.length > LETTERS.length)
        throw new Halt("judge-error", `The openai judge takes a table of at most ${LETTERS.length} rows.`);
      const text = [
        ...[`Goal: ${goal}`, `It is done when: ${done}`, "Which one candidate should be carried out now?"],
        ...table.map(({ id, does }, at) => `${LETTERS[at]}. ${does} (${id})`),
        'Reply with its letter, as {"answer": "LETTER"}.',
      ].join("\n");
      const state = { ...stateOf(question, mask), already_tried: tried };
      const odds = await ask(state, text, LETTERS.slice(0, table.length), signal);
      const confidence = Math.max(...odds);
      return { id: table[odds.indexOf(confidence)]!.id, confidence };
    },

    async score(evidence, signal) {
      const text = [
        `Claim: ${evidence.done}`,
        'Does the screen show that the claim is true? Reply {"answer": "yes"} if it does.',
        'Reply {"answer": "no"} if it shows otherwise, or does not show it.',
      ].join("\n");
      return (await ask(stateOf(evidence, mask), text, ["yes", "no"], signal))[0]!;
    },
  };
}

function clientOf(timeoutMs: number): OpenAI {
  const baseURL = process.env.OPENAI_BASE_URL?.trim() || null;
  const apiKey = process.env.OPENAI_API_KEY?.trim();
  if (!baseURL && !apiKey)
    throw new UsageError(
      "The openai judge needs OPENAI_BASE_URL, such as http://127.0.0.1:11434/v1, or OPENAI_API_KEY.",
    );
  if (baseURL && !(/^https?:\/\//.test(baseURL) && URL.canParse(baseURL)))
    throw new UsageError("OPENAI_BASE_URL must be an http or https URL, such as http://127.0.0.1:11434/v1.");
  // The SDK insists on a key, and a local server ignores it.
  return new OpenAI({ baseURL, apiKey: apiKey || "none", logLevel: "off", timeout: sdkLimitOf(timeoutMs) });
}

function formatOf(labels: string[]): OpenAI.ResponseFormatJSONSchema {
  const properties = { answer: { type: "string", enum: labels } };
  const schema = { type: "object", properties, required: ["answer"], additionalProperties: false };
  return { type: "json_schema", json_schema: { name: "answer", strict: true, schema } };
}
