import { createServer } from "node:http";
import { buffer } from "node:stream/consumers";
import { gunzipSync } from "node:zlib";
import { onTestFinished } from "vitest";

/** An HTTP server that gives these replies in order, and the last one from then on. A `silent` one never comes. */
export async function service(...replies) {
  const requests = [];
  const server = createServer(async (request, response) => {
    const { url, method, headers } = request;
    const sent = await buffer(request);
    const reply = replies[Math.min(requests.length, replies.length - 1)] ?? {};
    requests.push({ url, method, headers, body: headers["content-encoding"] === "gzip" ? gunzipSync(sent) : sent });
    if (!reply.silent) response.writeHead(reply.status ?? 200, reply.headers).end(reply.body ?? "{}");
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  const close = () => server.close().closeAllConnections();
  onTestFinished(close);
  const url = `http://127.0.0.1:${server.address().port}`;
  return { url, dsn: `${url.replace("//", "//publickey@")}/42`, requests, close };
}

/** The event in a Sentry envelope, and its attachments by name. */
export function sentryEnvelope({ body }) {
  let at = 0;
  const take = (length = (body.indexOf("\n", at) + 1 || body.length + 1) - at - 1) =>
    body.subarray(at, (at += length + 1) - 1);
  take();
  const found = { attachments: {} };
  while (at < body.length) {
    const { type, length, filename } = JSON.parse(take());
    if (type === "attachment") found.attachments[filename] = take(length);
    else found[type] = JSON.parse(take(length));
  }
  return found;
}
