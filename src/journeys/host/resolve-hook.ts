import Module, { type ResolveHook } from "node:module";
import { pathToFileURL } from "node:url";
import { ownModule } from "../../base/paths.js";

export const AS_MODULE = "?cuestep-as-module";

type Context = Parameters<ResolveHook>[1];
type Resolved = Awaited<ReturnType<ResolveHook>>;
type SyncHook = (specifier: string, context: Context, next: (...args: [string, Context]) => Resolved) => Resolved;

const OWN: Resolved = { url: pathToFileURL(ownModule("index")).href, format: "module", shortCircuit: true };

/** Resolves "cuestep" to this copy, and loads a file as an ES module when its URL asks for that. */
export function addResolveHook(): void {
  // Node 22.15 brought these hooks. tsx uses them too, and ours must be of the same kind to come before its own.
  const { registerHooks } = Module as { registerHooks?: (hooks: { resolve: SyncHook }) => void };
  if (registerHooks) registerHooks({ resolve: resolveAtOnce });
  else Module.register(pathToFileURL(ownModule("journeys/host/resolve-hook")));
}

const resolveAtOnce: SyncHook = (specifier, context, next) =>
  specifier === "cuestep" ? OWN : withFormat(specifier, next(bare(specifier), context));

export const resolve: ResolveHook = async (specifier, context, next) =>
  specifier === "cuestep" ? OWN : withFormat(specifier, await next(bare(specifier), context));

/** tsx would write a query into the path of a file that it takes for CommonJS. */
function bare(specifier: string): string {
  return specifier.replace(AS_MODULE, "");
}

function withFormat(specifier: string, resolved: Resolved): Resolved {
  return specifier.endsWith(AS_MODULE) ? { ...resolved, url: resolved.url + AS_MODULE, format: "module" } : resolved;
}
