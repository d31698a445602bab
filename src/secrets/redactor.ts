import { isDeepStrictEqual } from "node:util";
import { allSecrets, loadSecret, type SecretSources } from "./load.js";
import { Secrets } from "./secrets.js";

const API_KEYS = ["TYPESAFE_API_KEY", "CUA_API_KEY", "ANTHROPIC_API_KEY", "OPENAI_API_KEY"];
/** A key too short to be real, as in a test, would mask ordinary words. */
const SHORTEST_KEY = 12;

/** Each command takes its variables out of the environment once, so they stand for the command. */
const made = new WeakMap<SecretSources["variables"], Secrets>();

/**
 * The command's one redactor, which knows every secret and API key that there is. It is made again only if a secret
 * has changed, as one may under `mcp` or `--watch`. Throws a UsageError if one of the `needed` cannot be loaded.
 */
export function redactorOf(sources: SecretSources, needed: Iterable<string> = []): Secrets {
  const values = allSecrets(sources);
  for (const name of needed) if (!values.has(name)) values.set(name, loadSecret(name, sources));
  const known = made.get(sources.variables);
  if (known && isDeepStrictEqual(known.values, values)) return known;
  const keys = API_KEYS.map((name) => process.env[name]?.trim() ?? "").filter((key) => key.length >= SHORTEST_KEY);
  const redactor = new Secrets(values, keys);
  made.set(sources.variables, redactor);
  return redactor;
}
