import { createInterface } from "node:readline";
import { UsageError } from "../../base/errors.js";
import { RUNS_FROM_SOURCE, nodeCommand } from "../../base/paths.js";
import { describeExit, type Scope } from "../../process/scope.js";
import { withoutSecrets } from "../../secrets/load.js";
import type { Methods, Reply, Request } from "./main.js";

/** The step file's process ended, so the call has no answer. */
export class HostExited extends Error {}

export type Call = <Name extends keyof Methods>(
  method: Name,
  ...args: Parameters<Methods[Name]>
) => ReturnType<Methods[Name]>;

/** Starts a process for a step file's code, and gives the function that calls into it. */
export function startHostProcess(scope: Scope, onOutput: (line: string) => void, more: NodeJS.ProcessEnv): Call {
  const child = scope.spawn(nodeCommand("journeys/host/main"), {
    // A cache would be a folder left behind, and saves little when only step files need compiling.
    env: { ...withoutSecrets(process.env), ...more, ...(RUNS_FROM_SOURCE ? {} : { TSX_DISABLE_CACHE: "1" }) },
    stdio: ["ignore", "pipe", "pipe"],
    ipc: true,
  });
  for (const input of [child.stdout!, child.stderr!]) createInterface({ input }).on("line", onOutput);

  const waiting = new Map<number, (reply: Reply) => void>();
  child.on("message", (reply: Reply) => waiting.get(reply.id)?.(reply));
  const exited = new Promise<never>((_, reject) => {
    child.once("exit", (code, signal) => reject(new HostExited(`its process ${describeExit(code, signal)}`)));
  });
  const replyTo = (id: number): Promise<Reply> =>
    Promise.race([new Promise<Reply>((resolve) => waiting.set(id, resolve)), exited]).finally(() => waiting.delete(id));

  exited.catch(() => undefined);
  let sent = 0;
  return (async (method, ...args) => {
    const request: Request = { id: ++sent, method, args };
    // Node keeps a request until the process listens for it.
    // A send fails only when the process has gone, and `exited` says more about that.
    child.send(request, () => undefined);
    const { value, error, isUsage } = await replyTo(request.id);
    if (error !== undefined) throw isUsage ? new UsageError(error) : new Error(error);
    return value;
  }) as Call;
}
