import { UsageError } from "../base/errors.js";
import { Halt } from "../base/halt.js";
import { plural } from "../base/text.js";
import { createJudge, type JudgeName } from "../judge/index.js";
import { LEAST_CONFIDENCE, LEAST_SCORE, type JudgeOptions } from "../judge/judge.js";
import type { Checked } from "./checks.js";
import { examineJudge, type ExamResult, type Mistake } from "./exam.js";

/** Tries a judge on the packaged questions. A false pass is a fault, and any other mistake is a warning. */
export async function checkJudge(
  name: JudgeName,
  options: JudgeOptions,
  onProgress: (asked: number, all: number) => void,
): Promise<{ checks: Checked[]; exam?: ExamResult }> {
  const judge = await createJudge(name, options);
  if (judge.blind) throw new UsageError(`The ${name} judge verifies nothing, so there is nothing to try.`);
  try {
    const exam = await examineJudge(judge, new AbortController().signal, onProgress);
    return { checks: checksOf(exam), exam };
  } catch (error) {
    if (!(error instanceof Halt)) throw error;
    return { checks: [{ name: "judge", status: "fail", detail: options.mask(error.message) }] };
  }
}

function checksOf({ untrueClaims, trueClaims, picks, mistakes }: ExamResult): Checked[] {
  const check = (name: string, kind: Mistake, status: Checked["status"], among: string): Checked => {
    const count = mistakes.filter(({ mistake }) => mistake === kind).length;
    return { name, status: count > 0 ? status : "ok", detail: `${count} of ${among}` };
  };
  return [
    check(
      "false passes",
      "false-pass",
      "fail",
      `${plural(untrueClaims, "untrue claim")}, at a score of ${LEAST_SCORE}`,
    ),
    check("false halts", "false-halt", "warn", `${plural(trueClaims, "true claim")} and ${plural(picks, "pick")}`),
    check("wrong picks", "wrong-pick", "warn", `${plural(picks, "pick")}, at a confidence of ${LEAST_CONFIDENCE}`),
  ];
}
