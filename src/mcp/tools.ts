import type { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import type { CallToolResult } from "@modelcontextprotocol/sdk/types.js";
import * as z from "zod";
import { explanationOf } from "../base/errors.js";
import { Halt } from "../base/halt.js";

/** A client gives up on a call that is silent for a minute. */
const PROGRESS_MS = 5000;

/** Not masked, as in the log, so that a secret which is an everyday word does not break them. */
const PATHS = ["file", "log", "stepfile", "shot", "run", "status", "report"];

/** By the names that they give. These show a model only the structured content, if there is any. */
const DROPS_PICTURES = /codex|claude-code|opencode/i;

export interface Reply {
  /** An object is given as JSON, and as structured content too. */
  body: object | string;
  png?: Buffer;
}

export interface Tool<Shape extends z.ZodRawShape> {
  description: string;
  input: Shape;
  readOnly?: boolean;
  /** `signal` aborts with a `Halt` if the client cancels the call, or the server ends. */
  call(input: z.infer<z.ZodObject<Shape>>, signal: AbortSignal): Promise<Reply>;
}

/** A server's tools. They run one at a time, since they share a desktop, and no secret is in what they give. */
export class Tools {
  /** Settles once the calls so far have ended. */
  idle: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly server: McpServer,
    private readonly ending: AbortSignal,
    private readonly mask: () => (text: string) => string,
  ) {}

  add<Shape extends z.ZodRawShape>(name: string, tool: Tool<Shape>): void {
    const inputSchema: z.ZodType = z.strictObject(tool.input);
    const config = {
      description: tool.description,
      inputSchema,
      annotations: { readOnlyHint: tool.readOnly ?? false },
    };
    this.server.registerTool(name, config, (input, { signal, _meta, sendNotification }) => {
      const cancelled = new AbortController();
      signal.addEventListener("abort", () =>
        cancelled.abort(new Halt("interrupted", "The client cancelled the call.")),
      );
      const progressToken = _meta?.progressToken;
      let progress = 0;
      const timer = setInterval(() => {
        if (progressToken === undefined) return;
        sendNotification({ method: "notifications/progress", params: { progressToken, progress: ++progress } }).catch(
          () => undefined,
        );
      }, PROGRESS_MS);
      const own = AbortSignal.any([this.ending, cancelled.signal]);
      const result = this.idle
        .then(() => own.throwIfAborted())
        .then(() => tool.call(input as Parameters<typeof tool.call>[0], own))
        .then((reply) => this.#result(reply))
        .catch((error: unknown) => {
          const text = error instanceof Halt ? `${error.reason}: ${error.message}` : explanationOf(error);
          return { ...this.#result({ body: text }), isError: true };
        })
        .finally(() => clearInterval(timer));
      return (this.idle = result);
    });
  }

  #result({ body, png }: Reply): CallToolResult {
    const mask = this.mask();
    const picture = png ? [{ type: "image" as const, mimeType: "image/png", data: png.toString("base64") }] : [];
    if (typeof body === "string") return { content: [{ type: "text", text: mask(body) }, ...picture] };
    const text = JSON.stringify(body, (key, value: unknown) =>
      typeof value === "string" && !PATHS.includes(key) ? mask(value) : value,
    );
    const content = [{ type: "text" as const, text }, ...picture];
    if (png && DROPS_PICTURES.test(this.server.server.getClientVersion()?.name ?? "")) return { content };
    return { content, structuredContent: JSON.parse(text) as Record<string, unknown> };
  }
}
