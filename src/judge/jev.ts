import { TypeSafeClient, choice, noul, type JsonValue, type Question } from "@typesafe-ai/sdk";
import * as z from "zod";
import { UsageError } from "../base/errors.js";
import { ABOUT_STATE, askService, sdkLimitOf, stateOf, tokensIn } from "./hosted.js";
import { noUsage, type Judge, type JudgeOptions } from "./judge.js";

const probability = z.number().min(0).max(1);
const picked = z.object({ choice: z.string(), confidence: probability });
const scored = z.object({ noul: probability });
const reply = z.object({ answers: z.record(z.string(), z.unknown()), usage: z.unknown().optional() });

/** TypeSafe's Jev model: one `choice` question for a pick, and one `noul` question for a score. */
export function createJudge({ timeoutMs, mask, model }: JudgeOptions): Judge {
  if (!process.env.TYPESAFE_API_KEY?.trim()) {
    throw new UsageError("The jev judge needs TYPESAFE_API_KEY. Set it, or use --judge cues.");
  }
  // The SDK logs to stdout, and at debug level it logs whole requests.
  const client = new TypeSafeClient({ logLevel: "off", timeout: sdkLimitOf(timeoutMs), defaultModel: model });
  const usage = noUsage();

  function ask<T>(
    name: string,
    { state, question, answer }: { state: Record<string, JsonValue>; question: Question; answer: z.ZodType<T> },
    stop: AbortSignal,
  ): Promise<T> {
    usage.calls += 1;
    return askService({ name: "Jev", keyVariable: "TYPESAFE_API_KEY", timeoutMs }, stop, async (signal) => {
      const body = reply.parse(await client.systemOne({ state, questions: { [name]: question } }, { signal }));
      usage.input_tokens += tokensIn(body.usage, "input_tokens");
      usage.output_tokens += tokensIn(body.usage, "output_tokens");
      return answer.parse(body.answers[name]);
    });
  }

  return {
    name: "jev",
    usage,

    async pick(question, signal) {
      const instructions =
        `${ABOUT_STATE}\nGoal: ${question.goal}\nIt is done when: ${question.done}\n` +
        "Which one candidate should be carried out now?";
      const labels = Object.fromEntries(question.table.map(({ id, does }) => [id, mask(does)]));
      const state = { ...stateOf(question, mask), already_tried: question.tried };
      const answer = await ask("pick", { state, question: choice(mask(instructions), labels), answer: picked }, signal);
      return { id: answer.choice, confidence: answer.confidence };
    },

    async score(evidence, signal) {
      const question = noul(mask(`${ABOUT_STATE}\nIs this true of the screen? ${evidence.done}`), {
        true: "The screen shows that it is true.",
        false: "The screen shows otherwise, or does not show it.",
      });
      return (await ask("done", { state: stateOf(evidence, mask), question, answer: scored }, signal)).noul;
    },
  };
}
