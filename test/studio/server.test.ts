import { once } from "node:events";
import { get } from "node:http";
import { expect, test } from "vitest";
import { WebSocket } from "ws";
import { startStudio } from "../support/studio.js";
import { Workspace } from "../support/workspace.js";

test("only a request with the token, to loopback and from its own page, is answered", async () => {
  const ws = new Workspace();
  const { link, stop } = await startStudio(ws);
  const { origin, port, search, hostname } = new URL(link);
  const statusesOf = async (path, headers = {}) => {
    const [response] = await once(get(origin + path, { headers }), "response");
    response.resume();
    const opened = once(new WebSocket(origin + path, { headers }), "message");
    return [
      response.statusCode,
      await opened.then(
        () => "open",
        ({ message }) => message.slice(-3),
      ),
    ];
  };

  expect(hostname).toBe("127.0.0.1");
  expect(await statusesOf(`/${search}`, { origin })).toEqual([200, "open"]);
  expect(await statusesOf(`/timeline${search}`, { host: "localhost:9000" })).toEqual([200, "open"]);
  for (const [path, headers] of [
    ["/"],
    ["/timeline"],
    [`/${search}x`],
    [`/${search}`, { origin: "http://127.0.0.1:1" }],
    [`/${search}`, { origin: "null" }],
    [`/${search}`, { host: `example.invalid:${port}`, origin: `http://example.invalid:${port}` }],
  ])
    expect(await statusesOf(path, headers), JSON.stringify([path, headers])).toEqual([403, "403"]);

  const socket = new WebSocket(link);
  await once(socket, "message");
  for (const [message, why] of [
    ["{", "JSON"],
    ['{"type":"create","name":"../a.ts","start":"true"}', "outside the project"],
  ]) {
    socket.send(message);
    expect(JSON.parse((await once(socket, "message"))[0]).state.notice.text).toContain(why);
  }
  expect((await stop()).exitCode).toBe(130);
  expect(ws.leftovers()).toEqual([]);
});
