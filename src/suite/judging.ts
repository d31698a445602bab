import { UsageError } from "../base/errors.js";
import { createJudge, defaultJudge, type JudgeName } from "../judge/index.js";
import type { Judge } from "../judge/judge.js";
import type { RunFlags } from "./settings.js";

export interface Judging {
  judge: Judge;
  /** Stores the judge's answers, after a run that did not halt. */
  saveLock?: () => void;
}

export function judgeNameOf(flags: RunFlags): JudgeName {
  return flags.mock ? "mock" : (flags.judge ?? defaultJudge());
}

/** The judge that the flags ask for, behind the journey's lockfile if they ask for that. */
export async function judgeFor(stepfile: string, flags: RunFlags, mask: (text: string) => string): Promise<Judging> {
  const create = (name: JudgeName, model?: string): Promise<Judge> =>
    createJudge(name, { timeoutMs: flags.judgeTimeout, mask, model });
  if (!flags.lock && !flags.frozen) return { judge: await create(judgeNameOf(flags), flags.judgeModel) };
  if (flags.judge === "mock") throw new UsageError("A mock judge has no answers to lock.");

  const [{ lockfileOf, readLockfile }, { LockedJudge }] = await Promise.all([
    import("../judge/lock/lockfile.js"),
    import("../judge/lock/locked-judge.js"),
  ]);
  const file = lockfileOf(stepfile);
  const lockfile = readLockfile(file);
  // A machine with no key must not put the embedded judge's answers in place of Jev's.
  const name = (flags.frozen ? undefined : flags.judge) ?? lockfile?.judge ?? judgeNameOf(flags);
  const own = lockfile?.judge === name ? lockfile : undefined;
  const model = (flags.frozen ? undefined : flags.judgeModel) ?? own?.model;
  const stored = own && own.model === model ? own.steps : [];
  const live = flags.frozen ? undefined : () => create(name, model);
  const judge = new LockedJudge({ file, name, model, stored, mask, live });
  return { judge, saveLock: () => judge.save(Number(flags.fromStep) > 1) };
}
