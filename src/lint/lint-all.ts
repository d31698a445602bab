import { UsageError } from "../base/errors.js";
import { oneLine } from "../base/text.js";
import { discover } from "../journeys/discover.js";
import { JourneyLoader } from "../journeys/loader.js";
import type { Secrets } from "../secrets/secrets.js";
import { lint, type Finding } from "./lint.js";

/** Lints the journeys that these names stand for. */
export async function lintAll(
  names: string[],
  { mask, values }: Secrets,
): Promise<{ findings: Finding[]; journeys: number }> {
  const say = (line: string): void => void process.stderr.write(`${oneLine(mask(line))}\n`);
  const files = discover(names, say);
  const loader = new JourneyLoader(say);
  const entries = await loader.loadAll(files).finally(() => loader.close());
  const findings = entries.flatMap(({ file, journey, crash }) => {
    if (!journey) throw new UsageError(crash);
    return lint(file, journey, values).map((finding) => ({ ...finding, message: mask(finding.message) }));
  });
  // A shared step is reported once, however many journeys use it.
  const places = findings.map(({ file, line, step, message }) => JSON.stringify([file, line ?? step, message]));
  return { findings: findings.filter((_, at) => places.indexOf(places[at]!) === at), journeys: entries.length };
}
