import { constants } from "node:os";
import { messageOf } from "../../errors.js";
import { Halt } from "../../halt.js";

const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;
/** One Ctrl-C can arrive twice: from the terminal, and passed on by npx. */
const ECHO_MS = 500;
const LAUNCHER_POLL_MS = 250;

export interface Interrupts {
  /** Aborts at the first signal. */
  first: AbortSignal;
  /** Aborts at a second one. */
  second: AbortSignal;
  exitCode?: number;
}

export function listenForInterrupts(): Interrupts {
  const [first, second] = [new AbortController(), new AbortController()];
  const interrupts: Interrupts = { first: first.signal, second: second.signal };
  let firstAt = Infinity;
  const interrupt = (name: (typeof SIGNALS)[number], detail = `Interrupted by ${name}.`): void => {
    interrupts.exitCode ??= 128 + constants.signals[name];
    (performance.now() - firstAt > ECHO_MS ? second : first).abort(new Halt("interrupted", detail));
    firstAt = Math.min(firstAt, performance.now());
  };
  for (const name of SIGNALS) process.on(name, () => interrupt(name));

  // `tsx agent.ts` is two processes, and the one that a user can see to kill is the parent of this one.
  if (process.execArgv.some((arg) => /tsx.dist.preflight/.test(arg))) {
    const launcher = process.ppid;
    const timer = setInterval(() => {
      if (process.ppid === launcher) return;
      clearInterval(timer);
      interrupt("SIGHUP", "The tsx process that started this run has gone.");
    }, LAUNCHER_POLL_MS).unref();
  }
  return interrupts;
}

/** Carries out a command that ends, with the signal's exit code, when it is interrupted. */
export async function interruptible(work: (interrupts: Interrupts) => Promise<void>): Promise<void> {
  const interrupts = listenForInterrupts();
  try {
    await work(interrupts);
  } catch (error) {
    if (!interrupts.first.aborted) throw error;
    process.stderr.write(`${messageOf(interrupts.first.reason)}\n`);
  }
  process.exitCode = interrupts.exitCode ?? process.exitCode;
}
