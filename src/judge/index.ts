import type { Judge, JudgeOptions } from "./judge.js";

/** Each is imported only when it is used. */
const JUDGES = {
  jev: () => import("./jev.js"),
  cues: () => import("./cues.js"),
  mock: () => import("./mock.js"),
};

export type JudgeName = keyof typeof JUDGES;
export const JUDGE_NAMES = Object.keys(JUDGES) as JudgeName[];

export function defaultJudge(): JudgeName {
  return process.env.TYPESAFE_API_KEY?.trim() ? "jev" : "cues";
}

export async function createJudge(name: JudgeName, options: JudgeOptions): Promise<Judge> {
  return (await JUDGES[name]()).createJudge(options);
}
