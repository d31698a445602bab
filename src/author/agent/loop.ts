import type Anthropic from "@anthropic-ai/sdk";
import * as z from "zod";
import { clock } from "../../base/clock.js";
import { messageOf } from "../../base/errors.js";
import { Halt } from "../../base/halt.js";
import { Bug, Stopped } from "../endings.js";
import type { AuthorLog, Usage } from "../log.js";
import type { Trail } from "../trail.js";
import { Computer, type Content, type Leave } from "./computer.js";
import type { Model } from "./model.js";
import { pruneImages } from "./screenshots.js";
import { Repeats } from "./stuck.js";

const texts = z.array(z.string().trim().min(1)).default([]);
const proof = z.object({ shows: texts, lacks: texts });

/** The text that a model says proves its sentence. */
export type Proof = z.infer<typeof proof>;

export interface Agent {
  model: Model;
  log: AuthorLog;
  signal: AbortSignal;
}

export interface Task<Result> extends Leave {
  /** Is sent as JSON, so that no word of the tester's can be taken for one of ours. */
  request: object;
  /** Tests the model's word against the screen. Throws a `Bug`, or any other error for the model to answer. */
  accept(proof: Proof): Promise<Result>;
}

/** Has the model carry one sentence out, in a conversation of its own. Throws a `Bug`, `Stopped` or `Halt`. */
export async function carryOut<Result>(task: Task<Result>, trail: Trail, agent: Agent): Promise<Result> {
  const { model, log, signal } = agent;
  const computer = new Computer(trail, task);
  const repeats = new Repeats();
  const messages: Anthropic.MessageParam[] = [{ role: "user", content: await opening(task, trail, computer) }];
  for (let turn = 1; turn <= model.options.maxTurns; turn++) {
    pruneImages(messages);
    const { message, usage } = await model.ask(messages, log, signal);
    const calls = message.content.filter((block) => block.type === "tool_use");
    const left = repeats.left(calls, trail.view);
    if (left <= 0) throw stuck(calls);

    const content: Anthropic.ContentBlockParam[] = [];
    let hasFailed = message.stop_reason === "max_tokens";
    for (const call of calls) {
      const answer = hasFailed
        ? NOT_EXECUTED
        : await logged(call, { ...usage }, agent, () => use(call, task, computer));
      if ("result" in answer) return answer.result;
      hasFailed ||= answer.is_error === true;
      content.push({
        type: "tool_result",
        tool_use_id: call.id,
        toolset_name: call.toolset_name ?? undefined,
        content: answer.content,
        is_error: answer.is_error,
      });
    }
    const hasLooked = !hasFailed && ["screenshot", "zoom"].includes(calls.at(-1)?.name ?? "");
    if (calls.length === 0) content.push(note("Go on with a tool. When the sentence is finished, call done."));
    else if (!hasLooked) content.push(...(await computer.show(await trail.look())));
    if (left === 1) content.push(note("You have done this before on this same screen. Do something else, or end."));
    if (message.content.length > 0) messages.push({ role: "assistant", content: message.content });
    messages.push({ role: "user", content });
  }
  throw new Stopped(
    "turns",
    `The model did not finish the sentence in ${model.options.maxTurns} turns. See --max-turns.`,
  );
}

type Answer<Result> = { result: Result } | { content: Content; actions?: unknown[]; is_error?: true };

const NOT_EXECUTED: Answer<never> = {
  content: [note("Not executed: an earlier computer action in this turn failed.")],
  is_error: true,
};

async function opening(task: Task<unknown>, trail: Trail, computer: Computer): Promise<Content> {
  const { request, onlyLooks, secrets } = task;
  const now = await trail.look();
  const { answer } = trail;
  const earlier =
    onlyLooks && answer && answer.screen !== now.screen
      ? await computer.show(answer, "just after the last action")
      : [];
  const asked = JSON.stringify({ ...request, only_look: onlyLooks, secrets: secrets.map((name) => `$${name}`) });
  return [note(asked), ...earlier, ...(await computer.show(now))];
}

async function use<Result>(
  { name, input }: Anthropic.ToolUseBlock,
  task: Task<Result>,
  computer: Computer,
): Promise<Answer<Result>> {
  if (name === "done") return { result: await task.accept(proof.parse(input)) };
  if (name === "report_bug")
    throw new Bug(`The model reports: ${z.object({ actual: z.string() }).parse(input).actual}`);
  if (name === "give_up")
    throw new Stopped("gave-up", `The model gave up: ${z.object({ reason: z.string() }).parse(input).reason}`);
  return computer.use(name, input);
}

/** Logs a call with the cost of its turn. What the model can mend becomes its answer. */
async function logged<Result>(
  { name, input }: Anthropic.ToolUseBlock,
  usage: Usage,
  { log, model }: Agent,
  work: () => Promise<Answer<Result>>,
): Promise<Answer<Result>> {
  const since = clock.now();
  const write = (more: { actions?: unknown[]; error?: string }): void =>
    log.write({
      event: "action",
      turn: model.usage.calls,
      tool: name,
      input,
      ...more,
      ms: Math.round(clock.now() - since),
      usage,
    });
  try {
    const answer = await work();
    write({ actions: "actions" in answer ? answer.actions : undefined });
    return answer;
  } catch (error) {
    const text = error instanceof z.ZodError ? z.prettifyError(error) : messageOf(error);
    const isEnding = error instanceof Bug || error instanceof Stopped;
    write(isEnding ? {} : { error: text });
    if (isEnding || (error instanceof Halt && error.reason !== "target-not-found")) throw error;
    return { content: [note(log.mask(text))], is_error: true };
  }
}

function stuck(calls: readonly Anthropic.ToolUseBlock[]): Stopped {
  const what = calls.map(({ name, input }) => `${name} ${JSON.stringify(input)}`).join(", ");
  return new Stopped(
    "stuck",
    `The model is stuck: on the same screen, it keeps answering ${what.slice(0, 200) || "with no action"}.`,
  );
}

function note(text: string): Anthropic.TextBlockParam {
  return { type: "text", text };
}
