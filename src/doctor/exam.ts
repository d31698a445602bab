import { readFileSync } from "node:fs";
import { BUILTIN_CANDIDATES, isBuiltin } from "../base/builtin-candidates.js";
import { packaged } from "../base/paths.js";
import { isInText } from "../evidence/text/match.js";
import { LEAST_CONFIDENCE, LEAST_SCORE, type Evidence, type Judge } from "../judge/judge.js";

/** A step, and the screen that it meets. A claim has `isTrue`, and a pick has `cands` and the `right` ones. */
export interface Question {
  /** What it tries the judge on, such as a negation. */
  kind: string;
  app: string;
  screen: string;
  goal?: string;
  done: string;
  cues: string[];
  isTrue?: boolean;
  cands?: Record<string, string>;
  right?: string[];
}

/** A wrong pick is one that would be carried out. A false halt stops a journey that could have gone on. */
export type Mistake = "false-pass" | "false-halt" | "wrong-pick";

export interface ExamResult {
  untrueClaims: number;
  trueClaims: number;
  picks: number;
  mistakes: { mistake: Mistake; kind: string; app: string; asked: string; answer: string }[];
}

export function packagedQuestions(): Question[] {
  const text = readFileSync(packaged("assets/judge-exam.json"), "utf8");
  const { screens } = JSON.parse(text) as { screens: { app: string; screen: string; questions: Question[] }[] };
  return screens.flatMap(({ app, screen, questions }) => questions.map((question) => ({ ...question, app, screen })));
}

/** Asks a judge each question as a run would, and holds its answers to a run's thresholds. */
export async function examineJudge(
  judge: Judge,
  signal: AbortSignal,
  onProgress: (asked: number, all: number) => void,
): Promise<ExamResult> {
  const questions = packagedQuestions();
  const mistakes: ExamResult["mistakes"] = [];
  for (const [at, question] of questions.entries()) {
    onProgress(at, questions.length);
    const { kind, app, goal, done, cands } = question;
    const { mistake, answer } = await (cands ? markPick : markScore)(judge, question, signal);
    if (mistake) mistakes.push({ mistake, kind, app, asked: goal ?? done, answer });
  }
  const count = (isTrue?: boolean): number => questions.filter((question) => question.isTrue === isTrue).length;
  return { untrueClaims: count(false), trueClaims: count(true), picks: count(undefined), mistakes };
}

interface Mark {
  mistake?: Mistake;
  answer: string;
}

async function markScore(judge: Judge, question: Question, signal: AbortSignal): Promise<Mark> {
  const evidence = evidenceOf(question);
  const p = (await judge.score(evidence, signal)) ?? Number(evidence.cuesHold);
  const passes = p >= LEAST_SCORE;
  const answer = `score ${p.toFixed(2)}`;
  return passes === question.isTrue ? { answer } : { answer, mistake: passes ? "false-pass" : "false-halt" };
}

async function markPick(judge: Judge, question: Question, signal: AbortSignal): Promise<Mark> {
  const table = Object.entries({ ...question.cands, ...BUILTIN_CANDIDATES }).map(([id, does]) => ({ id, does }));
  const asked = { ...evidenceOf(question), table, tried: [], onceSpent: false, mayBeDone: true };
  const { id, confidence } = await judge.pick(asked, signal);
  const answer = `${id}, confidence ${confidence.toFixed(2)}`;
  const halts = confidence < LEAST_CONFIDENCE || id === "abstain" || !table.some((row) => row.id === id);
  if (question.right!.includes(halts ? "abstain" : id)) return { answer };
  // A step whose action is left out is not done, and so halts too.
  return { answer, mistake: halts || isBuiltin(id) ? "false-halt" : "wrong-pick" };
}

function evidenceOf({ screen, done, goal = done, cues }: Question): Evidence {
  const states = cues.map((cue) => ({ cue, want: true, seen: screen.split("\n").some((line) => isInText(line, cue)) }));
  return { goal, done, screen, cues: states, cuesHold: states.every(({ seen }) => seen), definition: {}, volatile: [] };
}
