import { DEFAULT_SIZE, runsDirOption, secretsDirOption } from "../flags.js";
import type { RunFlags } from "./command.js";

/** The flags that make another run of a journey like this one. Those at their defaults are left out. */
export function rerunFlags(flags: RunFlags): string[] {
  const unless = <T>(value: T, usual: unknown): T | undefined => (value === usual ? undefined : value);
  const written = ({ width, height }: RunFlags["size"]): string => `${width}x${height}`;
  const carried = {
    "--judge": flags.judge,
    "--mock": flags.mock,
    "--lock": flags.lock,
    "--frozen": flags.frozen,
    "--strict": flags.strict,
    "--display": flags.display,
    "--cua": flags.cua,
    "--size": unless(written(flags.size), written(DEFAULT_SIZE)),
    "--timeout": flags.timeout,
    "--runs-dir": unless(flags.runsDir, runsDirOption().defaultValue),
    "--secrets-dir": unless(flags.secretsDir, secretsDirOption().defaultValue),
  };
  return Object.entries(carried).flatMap(([flag, value]) => {
    if (!value) return [];
    return value === true ? [flag] : [flag, String(value)];
  });
}
