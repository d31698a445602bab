import { mkdirSync, readFileSync, renameSync, statSync, writeFileSync } from "node:fs";
import Module, { createRequire } from "node:module";
import path from "node:path";
import { cachedDataVersionTag } from "node:v8";
import { Script } from "node:vm";
import { statOrNothing } from "./paths.js";

/** A smaller file is compiled in less time than its cache is read. */
const LEAST_BYTES = 500_000;

const require = createRequire(import.meta.url);

/**
 * Requires a package, and keeps the compiled code of its large files in `node_modules/.cache` for later processes.
 * Node has such a cache only from version 22 on. Those files cannot use `import()`.
 */
export function requireCached(name: string): unknown {
  const folder = path.join(path.dirname(require.resolve(`${name}/package.json`)), "../.cache/cuestep");
  const loadPlainly = require.extensions[".js"];
  require.extensions[".js"] = (module, file): unknown =>
    statSync(file).size < LEAST_BYTES ? loadPlainly(module, file) : load(module, file, folder);
  try {
    return require(name);
  } finally {
    require.extensions[".js"] = loadPlainly;
  }
}

function load(module: NodeJS.Module, file: string, folder: string): void {
  // V8 itself checks only the length of the source.
  const cache = path.join(folder, `${path.basename(file)}-${statSync(file).ctimeMs}-${cachedDataVersionTag()}`);
  const cachedData = statOrNothing(cache) && readFileSync(cache);
  const script = new Script(Module.wrap(readFileSync(file, "utf8")), { filename: file, cachedData });
  const run = script.runInThisContext() as (...args: unknown[]) => void;
  run.call(module.exports, module.exports, createRequire(file), module, file, path.dirname(file));
  if (!cachedData || script.cachedDataRejected) store(cache, script);
}

function store(cache: string, script: Script): void {
  const draft = `${cache}.${process.pid}`;
  try {
    mkdirSync(path.dirname(cache), { recursive: true });
    writeFileSync(draft, script.createCachedData());
    renameSync(draft, cache);
  } catch {
    // The packages may be read-only, and a run needs no cache.
  }
}
