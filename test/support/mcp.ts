import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { expect } from "vitest";
import { CUESTEP } from "./workspace.js";

export async function connect(ws, env = {}) {
  const [command, ...args] = [...CUESTEP, "mcp", "--size", "900x620"];
  const transport = new StdioClientTransport({
    command,
    args,
    cwd: ws.dir,
    env: { ...ws.env, ...env },
    stderr: "ignore",
  });
  const client = new Client({ name: "test", version: "1" });
  const faults = [];
  const heard = [];
  client.onerror = (error) => faults.push(error);
  await client.connect(transport);
  const call = async (name, input = {}) => {
    const { content, structuredContent, isError } = await client.callTool({ name, arguments: input });
    heard.push(content[0].text);
    expect(faults).toEqual([]);
    return { ...structuredContent, text: content[0].text, picture: content[1]?.data, isError };
  };
  return { client, transport, call, heard };
}
