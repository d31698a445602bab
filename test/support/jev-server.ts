import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { setTimeout } from "node:timers/promises";
import { onTestFinished } from "vitest";

export const API_KEY = "ts-test-0123456789abcdef";

export const picks = (choice, confidence = 0.9) => ({
  answer: { type: "choice", choice, confidence, probabilities: {} },
});
export const scores = (noul) => ({ answer: { type: "noul", noul } });

/** A loopback stand-in for Jev. It gives these replies in order, and the last one from then on. */
export async function jevServer(...replies) {
  const requests = [];
  const server = createServer(async (request, response) => {
    const raw = await text(request);
    const body = JSON.parse(raw);
    const reply = replies[Math.min(requests.length, replies.length - 1)];
    requests.push({ url: request.url, authorization: request.headers.authorization, raw, body });
    if (reply.silent) return;
    if (reply.afterMs) await setTimeout(reply.afterMs);
    const answers = Object.fromEntries(Object.keys(body.questions).map((name) => [name, reply.answer]));
    response.writeHead(reply.status ?? 200, { "content-type": "application/json", ...reply.headers });
    response.end(
      reply.raw ?? JSON.stringify({ model: body.model, answers, usage: { input_tokens: 100, output_tokens: 3 } }),
    );
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  const close = () => server.close().closeAllConnections();
  onTestFinished(close);
  const env = { TYPESAFE_API_KEY: API_KEY, TYPESAFE_BASE_URL: `http://127.0.0.1:${server.address().port}` };
  return { env, requests, close };
}
