import { readFileSync, readdirSync, statSync, type Stats } from "node:fs";
import path from "node:path";
import { UsageError, messageOf } from "../base/errors.js";

const PREFIX = "CUESTEP_SECRET_";

export interface SecretSources {
  dir: string;
  variables: ReadonlyMap<string, string>;
}

/** The variables of an environment that hold secrets. */
export function secretVariablesIn(env: NodeJS.ProcessEnv): Map<string, string> {
  return new Map(Object.entries(env).filter(([name]) => name.startsWith(PREFIX)) as [string, string][]);
}

/** Moves them out of it, so that no child process inherits them. */
export function takeSecretVariables(env: NodeJS.ProcessEnv): Map<string, string> {
  const taken = secretVariablesIn(env);
  for (const name of taken.keys()) delete env[name];
  return taken;
}

export function withoutSecrets(env: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  return Object.fromEntries(Object.entries(env).filter(([name]) => !name.startsWith(PREFIX)));
}

export function variableFor(secret: string): string {
  return PREFIX + secret.toUpperCase();
}

export function secretIn(variable: string): string {
  return variable.slice(PREFIX.length).toLowerCase();
}

export function loadSecret(name: string, { dir, variables }: SecretSources): string {
  const file = path.join(dir, name);
  const variable = variableFor(name);
  const fromFile = readSecretFile(file);
  const value = (fromFile ?? variables.get(variable))?.replaceAll("\r\n", "\n");
  if (value === undefined) {
    throw new UsageError(
      `The secret $${name} is missing. Put it in ${file} (mode 600), or set ${variable}. ` +
        "To type a dollar sign, write $$.",
    );
  }
  const source = `The secret $${name}, from ${fromFile === undefined ? variable : file},`;
  if (value.trim() === "") throw new UsageError(`${source} is empty.`);
  if (/[^\P{Cc}\n\t]/u.test(value)) throw new UsageError(`${source} holds a control character, which cannot be typed.`);
  return value;
}

function readSecretFile(file: string): string | undefined {
  let stats: Stats | undefined;
  let bytes: Buffer | undefined;
  try {
    stats = statSync(file, { throwIfNoEntry: false });
    if (stats?.isFile()) bytes = readFileSync(file);
  } catch (error) {
    throw new UsageError(`Cannot read the secret file ${file}: ${messageOf(error)}`);
  }
  if (!stats) return undefined;
  if (!bytes) throw new UsageError(`The secret ${file} is not a file.`);
  // Windows gives every file the same mode.
  if (stats.mode & 0o077 && process.platform !== "win32") {
    const mode = (stats.mode & 0o777).toString(8);
    throw new UsageError(`The secret file ${file} is open to other users (mode ${mode}). Run chmod 600 on it.`);
  }
  const encoding = { fffe: "utf-16le", feff: "utf-16be" }[bytes.toString("hex", 0, 2)] ?? "utf-8";
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes).replace(/(\r\n|\n|\r)$/, "");
  } catch {
    throw new UsageError(`The secret file ${file} is not UTF-8 text. Save it as UTF-8.`);
  }
}

/** Every secret that can be loaded, by name. */
export function allSecrets(sources: SecretSources): Map<string, string> {
  const inFiles = statSync(sources.dir, { throwIfNoEntry: false })?.isDirectory() ? readdirSync(sources.dir) : [];
  const inVariables = [...sources.variables.keys()].map(secretIn);
  const loaded = [...inFiles, ...inVariables].flatMap((name) => {
    try {
      return [[name, loadSecret(name, sources)] as const];
    } catch {
      return [];
    }
  });
  return new Map(loaded);
}
