import { readFileSync } from "node:fs";
import path from "node:path";
import { NodeClient, Scope, defaultStackParser, makeNodeTransport, type Breadcrumb, type Event } from "@sentry/node";
import { seconds, within } from "../../base/clock.js";
import { idFrom, traceOf } from "../../log/trace.js";
import { artefact, haltedStep, lastCues, type Story } from "../story.js";
import { causeOf } from "../summary.js";
import { actionsText, clipped, unmetCues } from "../words.js";
import { ServiceError, whyUnanswered } from "./service-error.js";

const LIMIT_MS = 10_000;
const MOST_BREADCRUMBS = 100;
const DSN = /^https?:\/\/\w+(:\w*)?@[^/\s]+\/(\S+\/)?\d+$/;

export interface Sentry {
  dsn: string;
  limitMs?: number;
}

/** Sends a run's halt as one event. Its id comes from the run's, so Sentry drops a second copy. */
export async function sendHalt(sentry: Sentry, story: Story): Promise<void> {
  const { halt, start, name, run, status } = story;
  const step = haltedStep(story);
  if (!halt || !step) return;
  const event: Event = {
    event_id: idFrom("halt", run),
    timestamp: halt.t,
    level: status === "failed" ? "error" : "warning",
    message: `${name}: ${clipped(causeOf(story).headline, 300)}`,
    fingerprint: ["cuestep", name, String(halt.step), halt.reason],
    release: start?.commit,
    tags: { journey: name, step: halt.step, reason: halt.reason, status, judge: story.judge, commit: start?.commit },
    extra: { goal: step.goal, detail: halt.detail, cues: unmetCues(lastCues(step)), screen: halt.screen },
    breadcrumbs: breadcrumbsOf(story).slice(-MOST_BREADCRUMBS),
  };
  await sendEvent(sentry, event, run, artefact(story, halt.shot));
}

function breadcrumbsOf({ steps }: Story): Breadcrumb[] {
  return steps.flatMap(({ number, goal, tries }) =>
    tries.map(({ choice, act, verify }) => ({
      timestamp: choice.t,
      category: "step",
      level: verify?.ok ? "info" : "warning",
      message: `Step ${number}: ${goal}`,
      data: { try: choice.try, pick: choice.id, actions: actionsText(act?.actions ?? []), score: verify?.p },
    })),
  );
}

/** Sends an event as part of a run's trace, and throws a ServiceError unless Sentry took it. */
export async function sendEvent(sentry: Sentry, event: Event, run: string, screenshot?: string): Promise<void> {
  const { dsn, limitMs = LIMIT_MS } = sentry;
  if (!DSN.test(dsn.trim())) throw new ServiceError("The Sentry DSN is not of the form https://KEY@HOST/PROJECT.");
  let answer!: (fault?: string) => void;
  const answered = new Promise<string | undefined>((resolve) => (answer = resolve));
  // A client of its own, with no integrations, reads nothing of this process and hooks nothing in it.
  const client = new NodeClient({
    dsn: dsn.trim(),
    environment: process.env.SENTRY_ENVIRONMENT,
    integrations: [],
    stackParser: defaultStackParser,
    sendClientReports: false,
    includeServerName: false,
    enableRuntimeChannelInjection: false,
    // The client itself swallows a failure.
    transport(options) {
      const transport = makeNodeTransport(options);
      const send: typeof transport.send = (envelope) => {
        const sent = transport.send(envelope);
        sent.then(
          ({ statusCode = 0 }) => answer(Math.floor(statusCode / 100) === 2 ? undefined : `HTTP ${statusCode}`),
          (error) => answer(whyUnanswered(error)),
        );
        return sent;
      };
      return { ...transport, send };
    },
  });
  const scope = new Scope().setTag("run", run);
  const { traceId, spanId } = traceOf(run);
  scope.setPropagationContext({ traceId, propagationSpanId: spanId, sampleRand: 0 });
  if (screenshot) {
    // Sentry shows an attachment of this name beside the event.
    const filename = `screenshot${path.extname(screenshot)}`;
    scope.addAttachment({ filename, data: readFileSync(screenshot), contentType: "image/png" });
  }
  client.captureEvent({ ...event, logger: "cuestep" }, { event_id: event.event_id }, scope);
  const fault = await within(limitMs, answered, () => `no answer in ${seconds(limitMs)}`);
  await client.close(1);
  if (fault) throw new ServiceError(`Sentry did not take the event of run ${run}: ${fault}.`);
}
