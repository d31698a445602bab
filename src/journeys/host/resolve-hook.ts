import type { ResolveHook } from "node:module";

export const AS_MODULE = "?cuestep-as-module";

let entry: string;

export function initialize(data: { entry: string }): void {
  entry = data.entry;
}

/** Resolves "cuestep" to this copy, and loads a file as an ES module when its URL asks for that. */
export const resolve: ResolveHook = async (specifier, context, next) => {
  const resolved = await next(specifier === "cuestep" ? entry : specifier, context);
  return specifier.endsWith(AS_MODULE) ? { ...resolved, format: "module" } : resolved;
};
