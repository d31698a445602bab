import { messageOf } from "../base/errors.js";
import { idFrom } from "../log/trace.js";
import { post, shipLog, type Echt } from "../outputs/services/echt.js";
import { readStory } from "../outputs/story.js";
import type { Chain, Round } from "./chain.js";

/** Sends a finished cycle's rounds to Sentry and echt, and its logs to echt. Gives what went wrong. */
export async function sendChain(chain: Chain, journey: string, to: { dsn?: string; echt?: Echt }): Promise<string[]> {
  const { dsn, echt } = to;
  const toEcht = async (): Promise<void> => {
    if (!echt) return;
    for (const { log } of chain.runs) await shipLog(echt, readStory(log));
    for (const round of chain.rounds) {
      const { id, message, level, facts } = describe(chain, round, journey);
      await post(echt, { id, time: Date.now() / 1000, level, message, run: round.run, attributes: facts });
    }
  };
  const toSentry = async (): Promise<void> => {
    if (!dsn || chain.rounds.length === 0) return;
    const { sendEvent } = await import("../outputs/services/sentry.js");
    for (const round of chain.rounds) {
      const { id, message, level, facts } = describe(chain, round, journey);
      const { commit, rerun, outcome } = facts;
      const event = { event_id: id, message, level, release: commit, fingerprint: ["cuestep-cycle", journey, outcome] };
      await sendEvent({ dsn }, { ...event, tags: { journey, commit, rerun, outcome }, extra: { ...facts } }, round.run);
    }
  };
  const sent = await Promise.allSettled([toEcht(), toSentry()]);
  return sent.flatMap((each) => (each.status === "rejected" ? messageOf(each.reason) : []));
}

interface Described {
  id: string;
  message: string;
  level: "info" | "error";
  facts: Round & { journey: string; outcome: string };
}

function describe({ rounds, reason }: Chain, round: Round, journey: string): Described {
  const outcome = round === rounds.at(-1) ? reason! : round.tests === "failed" ? "tests-failed" : "halted-again";
  return {
    id: idFrom("round", rounds[0]!.run, String(round.round)),
    message: `${journey}: cycle round ${round.round}: ${outcome}`,
    level: outcome === "fixed" ? "info" : "error",
    facts: { ...round, journey, outcome },
  };
}
