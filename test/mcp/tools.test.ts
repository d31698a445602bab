import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { InMemoryTransport } from "@modelcontextprotocol/sdk/inMemory.js";
import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { expect, test } from "vitest";
import * as z from "zod";
import { Tools } from "../../src/mcp/tools.js";

test.each([
  ["codex-mcp-client", true, undefined],
  ["codex-mcp-client", false, { lines: 2 }],
  ["a program", true, { lines: 2 }],
])("%s, with picture: %s, gets the structured content %o", async (name, picture, structured) => {
  const server = new McpServer({ name: "cuestep", version: "1" });
  new Tools(server, new AbortController().signal, () => String).add("look", {
    description: "Look.",
    input: { picture: z.boolean() },
    call: async (input) => ({ body: { lines: 2 }, png: input.picture ? Buffer.from("png") : undefined }),
  });
  const client = new Client({ name, version: "1" });
  const [near, far] = InMemoryTransport.createLinkedPair();
  await Promise.all([server.connect(far), client.connect(near)]);
  const { content, structuredContent } = await client.callTool({ name: "look", arguments: { picture } });

  expect(structuredContent).toEqual(structured);
  expect(content.map(({ type, text }) => text ?? type)).toEqual(['{"lines":2}', ...(picture ? ["image"] : [])]);
});
