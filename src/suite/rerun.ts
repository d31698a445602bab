import { shortPath } from "../base/paths.js";
import { DEFAULT_SIZE } from "../desktop/desktop.js";
import { DESKTOP_NAMES } from "../desktop/registry.js";
import { whyNotRunnable } from "../process/programs.js";
import { DEFAULT_FLAGS, type RunFlags } from "./settings.js";

/** How the user called cuestep, so that a printed command can be pasted. */
export function programWords(): string[] {
  const script = process.argv[1] ?? "";
  if (script.endsWith("agent.ts")) return ["npx", "tsx", shortPath(script)];
  if (process.env.npm_execpath) return ["npx", "cuestep"];
  return whyNotRunnable("cuestep", process.env.PATH) ? [script] : ["cuestep"];
}

/**
 * The flags that make another run of a journey like this one. Those at their defaults are left out.
 * Under `box run`, they are the ones that lead the user's own machine to this box.
 */
export function rerunOf(flags: RunFlags): { flags: string[]; box?: true } {
  const unless = <T>(value: T, usual: unknown): T | undefined => (value === usual ? undefined : value);
  const written = ({ width, height }: RunFlags["size"]): string => `${width}x${height}`;
  const box = process.env.CUESTEP_BOX_FLAGS;
  const places = {
    ...Object.fromEntries(DESKTOP_NAMES.map((name) => [`--${name}`, flags[name]])),
    "--size": !flags.display && unless(written(flags.size), written(DEFAULT_SIZE)),
    "--scale": !flags.display && unless(flags.scale, 1),
    "--wayland": !flags.display && flags.wayland,
    "--runs-dir": unless(flags.runsDir, DEFAULT_FLAGS.runsDir),
    "--secrets-dir": unless(flags.secretsDir, DEFAULT_FLAGS.secretsDir),
  };
  const carried = {
    ...(!box && places),
    "--judge": flags.judge,
    "--judge-model": flags.judgeModel,
    "--judge-timeout": unless(flags.judgeTimeout, DEFAULT_FLAGS.judgeTimeout),
    "--mock": flags.mock,
    "--lock": flags.lock,
    "--frozen": flags.frozen,
    "--strict": flags.strict,
    "--timeout": flags.timeout,
  };
  const words = Object.entries(carried).flatMap(([flag, value]) => {
    if (!value) return [];
    return value === true ? [flag] : [flag, String(value)];
  });
  return box ? { flags: [...(JSON.parse(box) as string[]), ...words], box: true } : { flags: words };
}
