import { isDeepStrictEqual } from "node:util";
import { UsageError } from "../../base/errors.js";
import { Halt } from "../../base/halt.js";
import type { Choice, Evidence, Judge, PickQuestion, Usage } from "../judge.js";
import { fingerprint, type Fingerprint } from "./fingerprint.js";
import { writeLockfile, type Answer, type LockedStep } from "./lockfile.js";

const CHANGES_SHOWN = 6;

export interface LockOptions {
  file: string;
  /** The judge that gave the stored answers, and that is asked for new ones. */
  name: string;
  model?: string;
  stored: LockedStep[];
  /** Makes that judge, when it is first needed. Without this the lock is frozen. */
  live?: () => Promise<Judge>;
  mask: (text: string) => string;
}

/** Replays a judge's stored answer while the step, the cue states and the screen's text are unchanged. */
export class LockedJudge implements Judge {
  readonly name: string;
  readonly #used: LockedStep[] = [];
  #live?: Judge;

  constructor(private readonly options: LockOptions) {
    this.name = options.name;
  }

  get usage(): Usage | undefined {
    return this.#live?.usage;
  }

  async pick(question: PickQuestion, signal: AbortSignal): Promise<Choice> {
    const asked = { ask: "pick" as const, table: question.table.map(({ id }) => id), tried: [...question.tried] };
    const { id, confidence } = await this.#answer(question, asked, (judge) => judge.pick(question, signal));
    return { id, confidence };
  }

  async score(evidence: Evidence, signal: AbortSignal): Promise<number | null> {
    return (
      await this.#answer(evidence, { ask: "score" }, async (judge) => ({ p: await judge.score(evidence, signal) }))
    ).p;
  }

  /** Stores the answers that this run used. After a resume, the steps that it left out keep theirs. */
  save(keepOthers: boolean): void {
    const { file, stored, live, model } = this.options;
    const others = keepOthers ? stored.filter(({ hash }) => !this.#used.some((step) => step.hash === hash)) : [];
    if (live) writeLockfile(file, this.name, [...others, ...this.#used], model);
  }

  async #answer<Result>(
    evidence: Evidence,
    asked: Pick<Answer, "ask">,
    ask: (judge: Judge) => Promise<Result>,
  ): Promise<Result> {
    const print = fingerprint(evidence, this.options.mask);
    const { goal, hash, cues, screen } = print;
    const question = { ...asked, cues, screen };
    const known = this.options.stored.find((step) => step.hash === hash)?.answers;
    const fits = (answer: Answer): boolean => isDeepStrictEqual(answer, { ...answer, ...question });
    let answer = known?.find(fits);
    if (!answer && !this.options.live)
      throw this.#stale(
        print,
        known?.filter((each) => each.ask === asked.ask),
      );
    answer ??= { ...question, ...(await ask(await this.#judge())) } as unknown as Answer;

    let step = this.#used.find((each) => each.hash === hash);
    if (!step) this.#used.push((step = { goal, hash, answers: [] }));
    if (!step.answers.some(fits)) step.answers.push(answer);
    return answer as Result;
  }

  async #judge(): Promise<Judge> {
    try {
      return (this.#live ??= await this.options.live!());
    } catch (error) {
      if (!(error instanceof UsageError)) throw error;
      throw new Halt("judge-error", `The lockfile has no answer for this screen. ${error.message}`);
    }
  }

  #stale(now: Fingerprint, known: Answer[] | undefined): Halt {
    const { file, stored } = this.options;
    const changesFrom = (answer: Answer): string[] => {
      const [was, is] = [answer, now].map(({ cues, screen }) => [...cues, ...screen]) as [string[], string[]];
      const only = (sign: string, lines: string[], other: string[]): string[] =>
        lines.filter((line) => !other.includes(line)).map((line) => `\n${sign} ${line}`);
      return [...only("-", was, is), ...only("+", is, was)];
    };
    const [closest] = (known ?? []).map(changesFrom).sort((a, b) => a.length - b.length);
    const cause = closest
      ? `The screen is not as ${file} has it:${closest.slice(0, CHANGES_SHOWN).join("") || "\nthe order of its lines, or the try, differs"}\n`
      : stored.length > 0
        ? `This step is new, or has changed since ${file} was written. `
        : `There is no lockfile ${file}. `;
    return new Halt("stale-lock", `${cause}If that is intended, run with --lock.`);
  }
}
