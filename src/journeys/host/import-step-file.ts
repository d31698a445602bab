import Module from "node:module";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { UsageError, messageOf } from "../../base/errors.js";
import { RUNS_FROM_SOURCE, ownModule } from "../../base/paths.js";
import { refuseIfTooLarge } from "../../base/size-limits.js";
import { CALL_FAULT } from "../../dsl/extra-arguments.js";
import { AS_MODULE, addResolveHook } from "./resolve-hook.js";

type Exports = Record<string, unknown>;

// Only now, with our own modules loaded: each one that goes through tsx costs a round trip to its thread.
const tsx = "tsx";
if (!RUNS_FROM_SOURCE) await import(tsx);

const entry = ownModule("index");
addResolveHook();

// Outside a "type": "module" package a step file becomes CommonJS, and on Node 20 no public hook sees `require`.
const commonJs = Module as unknown as { _resolveFilename: (request: string, ...rest: unknown[]) => string };
const resolveFilename = commonJs._resolveFilename;
commonJs._resolveFilename = (request, ...rest) => resolveFilename(request === "cuestep" ? entry : request, ...rest);

/** Imports a step file from any folder, whatever its package's "type". */
export async function importStepFile(file: string): Promise<Exports> {
  refuseIfTooLarge(file, "step file");
  const url = pathToFileURL(file).href;
  try {
    const module = (await import(url).catch((error: unknown) => {
      if (/top-level await/i.test(messageOf(error))) return import(url + AS_MODULE);
      throw error;
    })) as Exports;
    const { default: asCommonJs, ...named } = module;
    return { ...(Array.isArray(asCommonJs) ? {} : (asCommonJs as Exports)), ...named };
  } catch (error) {
    // A file that is wrong as written is refused. One that went wrong as it ran has crashed, which is another matter.
    const { name, code } = Object(error) as NodeJS.ErrnoException;
    const isMiswritten =
      /^(Transform|Syntax)Error$/.test(name) || String(code).endsWith("MODULE_NOT_FOUND") || code === CALL_FAULT;
    if (!isMiswritten) throw error;
    throw new UsageError(`${file} could not be loaded:\n  ${describeThrown(error).replaceAll("\n", "\n  ")}`);
  }
}

/** An error's message, and the line of the user's code that threw it. */
export function describeThrown(error: unknown): string {
  const frames = error instanceof Error ? (error.stack?.match(/^ +at .*:\d+:\d+\)?$/gm) ?? []) : [];
  const own = frames.find((frame) => !/node:|node_modules/.test(frame) && !frame.includes(path.dirname(entry)));
  return messageOf(error).replace(/\nRequire stack:[^]*/, "") + (own ? `\n${own.trim().replace(AS_MODULE, "")}` : "");
}
