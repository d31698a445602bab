import { UsageError } from "../base/errors.js";
import type { Judge, JudgeOptions } from "./judge.js";

/** Each is imported only when it is used. */
const JUDGES = {
  jev: () => import("./jev.js"),
  openai: () => import("./openai.js"),
  cues: () => import("./cues.js"),
  mock: () => import("./mock.js"),
};

export type JudgeName = keyof typeof JUDGES;
export const JUDGE_NAMES = Object.keys(JUDGES) as JudgeName[];

export function defaultJudge(): JudgeName {
  return process.env.TYPESAFE_API_KEY?.trim() ? "jev" : "cues";
}

export async function createJudge(name: JudgeName, options: JudgeOptions): Promise<Judge> {
  if (options.model !== undefined && (name === "cues" || name === "mock"))
    throw new UsageError(`The ${name} judge has no model. Give --judge openai or --judge jev with --judge-model.`);
  return (await JUDGES[name]()).createJudge(options);
}
