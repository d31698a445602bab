import { constants } from "node:os";
import { messageOf } from "../base/errors.js";
import { Halt } from "../base/halt.js";
import type { Interrupts } from "../suite/settings.js";

const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;
/** One Ctrl-C can arrive twice: from the terminal, and passed on by npx. */
const ECHO_MS = 500;
const LAUNCHER_POLL_MS = 250;

/** The first signal aborts `signal`, and a second one `forceQuitSignal`. `exitCode` is then the first one's. */
export function listenForInterrupts(): Interrupts & { exitCode?: number } {
  const first = new AbortController();
  const second = new AbortController();
  const interrupts: Interrupts & { exitCode?: number } = { signal: first.signal, forceQuitSignal: second.signal };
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
    if (!interrupts.signal.aborted) throw error;
    process.stderr.write(`${messageOf(interrupts.signal.reason)}\n`);
  }
  process.exitCode = interrupts.exitCode ?? process.exitCode;
}
