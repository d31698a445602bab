import { createHmac } from "node:crypto";
import { clock, seconds } from "../../base/clock.js";
import { UsageError } from "../../base/errors.js";
import { idFrom, traceOf } from "../../log/trace.js";
import type { Story } from "../story.js";
import { causeOf, isRed } from "../summary.js";
import { clipped } from "../words.js";
import { ServiceError, whyUnanswered } from "./service-error.js";

const TRIES = 4;
const FIRST_PAUSE_MS = 250;
const LONGEST_PAUSE_MS = 10_000;
export const ANSWER_LIMIT_MS = 10_000;

export interface Echt {
  url: URL;
  token: string;
  limitMs: number;
}

export interface EchtEvent {
  /** The same for the same content, so that a repeat is known for one. */
  id: string;
  /** Seconds since the epoch. */
  time: number;
  level: "info" | "error";
  message: string;
  run: string;
  attributes: object;
}

/** echt, if an address for it is given. */
export function echtAt(address: string | undefined, limitMs = ANSWER_LIMIT_MS): Echt | undefined {
  if (!address) return undefined;
  const url = URL.parse(`${address.replace(/(\/ingest\/v1\/events)?\/*$/, "")}/ingest/v1/events`);
  if (!url || !/^https?:$/.test(url.protocol) || url.username || url.password) {
    throw new UsageError("echt's address must be an http or https URL, with no user name or password.");
  }
  const token = process.env.ECHT_TOKEN?.trim();
  if (!token) throw new UsageError("ECHT_TOKEN is not set. It signs what is sent to echt.");
  return { url, token, limitMs };
}

export function shipLog(echt: Echt, story: Story): Promise<void> {
  const { run, name, status, events, start } = story;
  return post(echt, {
    id: idFrom("log", JSON.stringify(events)),
    time: events.at(-1)!.t,
    level: isRed(story) ? "error" : "info",
    message: `${name}: ${status}${isRed(story) ? `. ${causeOf(story).headline}` : ""}`,
    run,
    attributes: { journey: name, status, commit: start?.commit, log: events },
  });
}

/** Posts one log event, and again while the fault may pass. */
export async function post(echt: Echt, { id, time, level, message, run, attributes }: EchtEvent): Promise<void> {
  const timestamp = new Date(time * 1000).toISOString();
  const event = { id, type: "log", timestamp, level, message, trace_id: traceOf(run).traceId };
  const body = JSON.stringify({ events: [{ ...event, attributes: { run, ...attributes } }] });
  for (let tries = 1; ; tries++) {
    const fault = await postOnce(echt, id, body);
    if (!fault) return;
    if (!fault.mayPass || tries === TRIES) {
      const after = tries > 1 ? `, after ${tries} tries` : "";
      throw new ServiceError(`echt at ${echt.url.origin} did not take run ${run}${after}: ${fault.why}.`);
    }
    await clock.sleep(Math.min(LONGEST_PAUSE_MS, fault.pauseMs || FIRST_PAUSE_MS * 2 ** (tries - 1)));
  }
}

interface Fault {
  why: string;
  mayPass: boolean;
  pauseMs?: number;
}

async function postOnce({ url, token, limitMs }: Echt, id: string, body: string): Promise<Fault | undefined> {
  const signal = AbortSignal.timeout(limitMs);
  const headers = { "content-type": "application/json", "idempotency-key": id, ...signature(token, body) };
  try {
    // A redirect would turn the POST into a GET, whose success would mean nothing.
    const response = await fetch(url, { method: "POST", headers, body, signal, redirect: "manual" });
    const { ok, status } = response;
    const said = clipped((await response.text()).replaceAll(token, "[secret]"), 200);
    // 409: it has this id already.
    if (ok || status === 409) return undefined;
    const advice = status === 401 || status === 403 ? ". Check ECHT_TOKEN" : "";
    return {
      why: `HTTP ${status}${said && ` (${said})`}${advice}`,
      mayPass: status === 408 || status === 429 || status >= 500,
      pauseMs: Number(response.headers.get("retry-after")) * 1000,
    };
  } catch (error) {
    return { why: signal.aborted ? `no answer in ${seconds(limitMs)}` : whyUnanswered(error), mayPass: true };
  }
}

/** Assumed, since echt publishes no specification of it. If a real echt refuses it, this is the one place to change. */
function signature(token: string, body: string): Record<string, string> {
  const now = String(Math.floor(Date.now() / 1000));
  const digest = createHmac("sha256", token).update(`${now}.${body}`).digest("hex");
  return { "x-echt-timestamp": now, "x-echt-signature": `sha256=${digest}` };
}
