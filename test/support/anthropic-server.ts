import { createHash } from "node:crypto";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import sharp from "sharp";
import { onTestFinished } from "vitest";
import { reader } from "./reader.js";

export const ANTHROPIC_KEY = "sk-ant-test-0123456789abcdef";

export const computer = (name, input = {}) => ({ name, input, toolset_name: "computer" });
export const key = (chord) => computer("key", { text: chord });
export const type = (words) => computer("type", { text: words });
export const done = (shows = [], lacks = []) => ({ name: "done", input: { shows, lacks } });
export const failure = (status, message, headers = {}) => ({ status, headers, message });

/** A click as a model makes it: at a point of the last screenshot that it was sent, `right` pixels from some text. */
export const clickOn =
  (words, right = 0) =>
  async (body) => {
    const image = sharp(Buffer.from(imagesIn(body).at(-1).source.data, "base64"));
    const { data: pixels, info } = await image.ensureAlpha().raw().toBuffer({ resolveWithObject: true });
    const { answers } = await reader.read({ ...info, pixels }, [{ text: words, want: true }]);
    const { x, y, width, height } = answers[0].box;
    return computer("left_click", { coordinate: [Math.round(x + width / 2 + right), Math.round(y + height / 2)] });
  };

export function blocksIn({ messages }) {
  return messages.flatMap(({ content }) => content.flatMap((block) => [block, ...(block.content ?? [])]));
}

export function imagesIn(body) {
  return blocksIn(body).filter((block) => block.type === "image");
}

/**
 * A loopback stand-in for the Messages API, which refuses what that is documented to refuse. Each reply is a call, a
 * list of calls, a text or a `failure`. They are given in order, and the last one from then on.
 */
export async function anthropicServer(...replies) {
  const requests = [];
  const server = createServer(async (request, response) => {
    const raw = await text(request);
    const body = JSON.parse(raw);
    const scripted = replies[Math.min(requests.length, replies.length - 1)];
    const number = requests.push({ raw, body });
    const fault = request.url === "/v1/messages" ? await faultOf(body) : "Not found";
    const isKnown = request.headers.authorization === `Bearer ${ANTHROPIC_KEY}`;
    const reply = !isKnown ? failure(401, "invalid key") : fault ? failure(400, fault) : scripted;
    response.writeHead(reply.status ?? 200, { "content-type": "application/json", ...reply.headers });
    const error = { type: "error", error: { type: "api_error", message: reply.message } };
    response.end(reply.raw ?? JSON.stringify(reply.status ? error : await messageOf(reply, body, number)));
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  onTestFinished(() => server.close().closeAllConnections());
  const url = `http://127.0.0.1:${server.address().port}`;
  return { url, requests, env: { ANTHROPIC_API_KEY: ANTHROPIC_KEY, ANTHROPIC_BASE_URL: url } };
}

async function messageOf(reply, body, number) {
  const content = [{ type: "thinking", thinking: "", signature: signatureOf(body.messages) }];
  for (const [at, each] of [reply].flat().entries()) {
    const call = typeof each === "function" ? await each(body) : each;
    const id = `toolu_${number}_${at}`;
    content.push(
      typeof call === "string"
        ? { type: "text", text: call }
        : { type: "tool_use", id, caller: { type: "direct" }, ...call },
    );
  }
  const usage = { input_tokens: 900, cache_read_input_tokens: 100, cache_creation_input_tokens: 0, output_tokens: 50 };
  const stop_reason = content.some((block) => block.type === "tool_use") ? "tool_use" : "end_turn";
  return { id: `msg_${number}`, type: "message", role: "assistant", model: body.model, content, stop_reason, usage };
}

function signatureOf(messages) {
  return createHash("sha1").update(JSON.stringify(messages)).digest("hex");
}

async function faultOf(body) {
  for (const [at, { role, content }] of body.messages.entries()) {
    const calls = content.filter((block) => block.type === "tool_use");
    const results = body.messages[at + 1]?.content.slice(0, calls.length) ?? [];
    if (
      calls.some(
        ({ id, toolset_name }, nth) => results[nth]?.tool_use_id !== id || results[nth].toolset_name !== toolset_name,
      )
    )
      return `messages.${at}: a tool_use has no tool_result straight after it`;
    const thought = role === "assistant" && content.find((block) => block.type === "thinking");
    if (thought && thought.signature !== signatureOf(body.messages.slice(0, at)))
      return `messages.${at}: the thinking block is bound to a different conversation`;
  }
  for (const { source } of imagesIn(body)) {
    const { width, height } = await sharp(Buffer.from(source.data, "base64")).metadata();
    if (Math.max(width, height) > 1568 || width * height > 1_150_000) return "An image is too large";
  }
  return body.messages.at(-1).role === "user" ? undefined : "The last message must be the user's";
}
